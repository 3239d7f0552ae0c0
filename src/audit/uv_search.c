/* The pair search within a group, where levels of one object never meet. */
#include "audit/uv_reading.h"
#include "index/triangles.h"

typedef struct variant_filter {
    const audit *run;
    const uv_group *group;
    const search_items *inner;
    uint32_t (*triangle_in)(const void *context, uint32_t item);
    const void *context;
} variant_filter;

static ov2_variant variant_of(const variant_filter *filter, uint32_t item) {
    return variant_at(filter->run, filter->group, filter->triangle_in(filter->context, item));
}

static size_t test_together(const void *context, const item_pair *pairs, size_t count,
                            uint8_t *meets) {
    const variant_filter *filter = context;
    size_t work = filter->inner->test(filter->inner->context, pairs, count, meets);
    for (size_t i = 0; i < count; i++) {
        meets[i] &= !never_together(variant_of(filter, pairs[i].a), variant_of(filter, pairs[i].b));
    }
    return work;
}

/* Half the cuts part the model's level of detail from its object's other levels. No line parts two
 * heaps that lie on each other and never meet, and trying all their pairs would cost n squared. */
static size_t cut_together(const void *context, uint32_t model, size_t choice,
                           const uint32_t *items, size_t count, uint8_t *sides) {
    const variant_filter *filter = context;
    ov2_variant own = variant_of(filter, model);
    if (own.object == 0 || choice % 2) {
        return filter->inner->cut(filter->inner->context, model, choice / 2, items, count, sides);
    }
    for (size_t i = 0; i < count; i++) {
        ov2_variant other = variant_of(filter, items[i]);
        sides[i] = other.object != own.object ? SIDE_LEFT | SIDE_RIGHT
                   : other.level == own.level ? SIDE_LEFT
                                              : SIDE_RIGHT;
    }
    return 0;
}

static bool search_filtered(const variant_filter *filter, const search_query *query,
                            key_list *pairs) {
    search_items filtered = {filter->inner->boxes, filter, test_together, cut_together};
    return ov2_search(&filter->run->lent, filter->group->has_variants ? &filtered : filter->inner,
                      query, pairs);
}

bool ov2_search_together(const audit *run, const uv_group *group, const search_items *items,
                         uint32_t (*triangle_in)(const void *context, uint32_t item),
                         const search_query *query, key_list *pairs) {
    return search_filtered(&(variant_filter){run, group, items, triangle_in, items->context}, query,
                           pairs);
}

static uint32_t triangle_in_group(const void *group, uint32_t item) {
    return triangle_of(group, item);
}

bool ov2_search_group(const audit *run, const uv_group *group, const search_query *query,
                      key_list *pairs) {
    search_items items =
        group->copies ? ov2_wrapped_items(group) : ov2_triangle_items(group->corners, group->boxes);
    return search_filtered(&(variant_filter){run, group, &items, triangle_in_group, group}, query,
                           pairs);
}

/* The candidates alone, side by side. */
typedef struct packed_candidates {
    const audit *run;
    const uv_group *group;
    const uint32_t *triangles;
    ov2_vec2 *corners;
    aabb *boxes;
    uint32_t *faces; /* NULL in a plain group, where no two share one */
} packed_candidates;

static void pack_candidates(void *context, size_t start, size_t end, meter *own) {
    const packed_candidates *packed = context;
    const uint32_t *triangles = packed->triangles;
    for (size_t first = start, stop; first < end; first = stop) {
        for (stop = first + 1; stop < end && triangles[stop] == triangles[stop - 1] + 1;) {
            stop++;
        }
        ov2_vec2 *room = packed->corners + 3 * first;
        uv_batch batch = {.end = triangles[first]};
        while (next_uv_batch(packed->group, triangles[stop - 1] + 1, &batch)) {
            size_t count = 3 * (batch.end - batch.first);
            const ov2_vec2 *corners = ov2_read_uv_batch(packed->run, packed->group, &batch, room);
            if (corners != room) {
                memcpy(room, corners, count * sizeof *room);
            }
            room += count;
        }
        for (size_t i = first; i < stop; i++) {
            packed->boxes[i] = aabb_of_rect(box_of_corners(packed->corners + 3 * i, 1));
            if (packed->faces) {
                packed->faces[i] = packed->group->faces[triangles[i]];
            }
        }
    }
    count_pass(own, end - start, MEDIUM_WORK);
}

static uint32_t triangle_in_list(const void *triangles, uint32_t item) {
    return ((const uint32_t *)triangles)[item];
}

bool ov2_search_candidates(const audit *run, const uv_group *group, const index_list *candidates,
                           key_list *pairs) {
    const uint32_t *triangles = candidates->items;
    size_t count = candidates->count;
    packed_candidates packed = {run,
                                group,
                                triangles,
                                ALLOCATE(run->allocator, ov2_vec2, 3 * count),
                                ALLOCATE(run->allocator, aabb, count),
                                group->is_plain ? NULL : ALLOCATE(run->allocator, uint32_t, count)};
    search_items items = ov2_triangle_items(packed.corners, packed.boxes);
    bool ok = packed.corners && packed.boxes && (group->is_plain || packed.faces) &&
              parallel_for(&run->lent, count, UV_CHUNK, pack_candidates, &packed) &&
              search_filtered(&(variant_filter){run, group, &items, triangle_in_list, triangles},
                              &(search_query){NULL, count, packed.faces, false}, pairs);
    FOR_EACH_METERED (i, ok ? pairs->count : 0, run->meter, LIGHT_WORK) {
        uint64_t pair = pairs->items[i];
        pairs->items[i] = make_key(triangles[key_group(pair)], triangles[key_member(pair)]);
    }
    ov2_release(run->allocator, packed.corners);
    ov2_release(run->allocator, packed.boxes);
    ov2_release(run->allocator, packed.faces);
    return ok && !has_stopped(run->meter);
}
