/* Finds islands that are nearer than the padding, from the edges of their outlines. One packing
 * margin is the cause of all of them, so a group has one finding. */
#include "audit/uv_review.h"
#include "audit/uv_sampling.h"
#include "base/union_find.h"

/* Lets a layout pass that was packed to the very margin and then rounded to float32. */
static const double LENIENCE = 1 - 0x1p-12;

/* In texels, as are all lengths here. */
typedef struct boundary_edge {
    ov2_vec2 from, to;
    uint32_t triangle;
} boundary_edge;

typedef struct boundary_edges {
    const uv_review *review;
    double reach; /* edges meet if they are nearer than this */
    LIST(boundary_edge) edges;
    LIST(aabb) boxes;
    index_list island_sets;
} boundary_edges;

typedef struct gap {
    double width;
    ov2_vec2 middle;
} gap;

static double height_over(const boundary_edge *edge, ov2_vec2 point) {
    return cross(minus(edge->to, edge->from), minus(point, edge->from));
}

static gap gap_between(const boundary_edge *a, const boundary_edge *b) {
    double from = height_over(a, b->from), to = height_over(a, b->to);
    if (from * to < 0 && height_over(b, a->from) * height_over(b, a->to) < 0) {
        return (gap){0, between(b->from, b->to, from / (from - to))};
    }
    gap least = {.width = INFINITY};
    for (int i = 0; i < 4; i++) {
        const boundary_edge *own = i < 2 ? a : b, *other = i < 2 ? b : a;
        ov2_vec2 end = i % 2 ? own->to : own->from;
        ov2_vec2 nearest = nearest_on_segment(end, other->from, other->to);
        double width = length_of(minus(end, nearest));
        least = width < least.width ? (gap){width, between(end, nearest, 0.5)} : least;
    }
    return least;
}

static size_t test_edges(const void *context, const item_pair *pairs, size_t count,
                         uint8_t *meets) {
    const boundary_edges *all = context;
    for (size_t i = 0; i < count; i++) {
        meets[i] = gap_between(&all->edges.items[pairs[i].a], &all->edges.items[pairs[i].b]).width <
                   all->reach;
    }
    return 0;
}

/* Cuts along the model edge, or across it. An edge is on each side that it comes within half the
 * reach of. */
static size_t cut_edges(const void *context, uint32_t model, size_t choice, const uint32_t *items,
                        size_t count, uint8_t *sides) {
    const boundary_edges *all = context;
    const boundary_edge *line = &all->edges.items[model];
    ov2_vec2 along = unit(minus(line->to, line->from));
    ov2_vec2 normal = choice % 4 ? perpendicular(along) : along;
    double margin = 0.501 * all->reach + 0x1p-46 * largest_part(line->from);
    for (size_t i = 0; i < count; i++) {
        const boundary_edge *edge = &all->edges.items[items[i]];
        double from = dot(minus(edge->from, line->from), normal);
        double to = dot(minus(edge->to, line->from), normal);
        sides[i] = (greater(from, to) >= -margin ? SIDE_LEFT : 0) |
                   (lesser(from, to) <= margin ? SIDE_RIGHT : 0);
    }
    return 0;
}

static uint32_t triangle_of_edge(const void *context, uint32_t edge) {
    return ((const boundary_edges *)context)->edges.items[edge].triangle;
}

static bool add_edge(boundary_edges *all, boundary_edge edge, aabb box) {
    const uv_review *review = all->review;
    const ov2_allocator *allocator = review->run->allocator;
    uint32_t island_set = sets_root(review->island_sets, review->islands.island_of[edge.triangle]);
    return keep_going(review->run->meter, 2 * MEDIUM_WORK) && all->edges.count < MOST_FACES &&
           PUSH_METERED(allocator, review->run->meter, &all->edges, edge) &&
           PUSH_METERED(allocator, review->run->meter, &all->boxes, box) &&
           PUSH_METERED(allocator, review->run->meter, &all->island_sets, island_set);
}

/* Neighbouring tiles are different images, so their islands get boxes at different heights. */
static bool add_unwrapped(boundary_edges *all, boundary_edge edge) {
    const uv_islands *islands = &all->review->islands;
    rect island = islands->boxes[islands->island_of[edge.triangle]];
    aabb box = aabb_of_rect(rect_grown(rect_of_ends(edge.from, edge.to), all->reach / 2));
    ov2_vec2 tile = first_tile(island);
    float height = (float)(fabs(fmod(tile.x, 2)) + 2 * fabs(fmod(tile.y, 2)));
    box.low[2] = spans_tiles(island) ? 0 : height;
    box.high[2] = spans_tiles(island) ? 4 : height + 0.125f;
    return add_edge(all, edge, box);
}

/* An edge near one border of a repeating texture is near the opposite one too. */
static bool add_wrapped(boundary_edges *all, boundary_edge edge) {
    const uv_group *group = &all->review->group;
    rect tile = wrapped_window(group, group->resolution);
    int columns = group->wraps[0] == OV2_WRAP_REPEAT, rows = group->wraps[1] == OV2_WRAP_REPEAT;
    rect part = rect_common(rect_of_ends(edge.from, edge.to), rect_grown(tile, all->reach / 2));
    bool ok = true;
    for (int row = -rows; row <= rows && !is_empty_rect(part); row++) {
        for (int column = -columns; ok && column <= columns; column++) {
            ov2_vec2 move = in_texels(group, (ov2_vec2){column, row});
            rect box = rect_common(rect_grown(rect_moved(part, move), all->reach / 2), tile);
            boundary_edge moved = {plus(edge.from, move), plus(edge.to, move), edge.triangle};
            ok = is_empty_rect(box) || add_edge(all, moved, aabb_of_rect(box));
        }
    }
    return ok;
}

static bool collect_edges(boundary_edges *all) {
    const uv_review *review = all->review;
    const uv_group *group = &review->group;
    uint8_t *on_boundary =
        PAGED_ZEROED(review->run->allocator, review->run->meter, uint8_t, group->count);
    bool ok = on_boundary != NULL;
    for (size_t i = 0; ok && i < review->islands.boundary.count; i++) {
        uint32_t corner = key_member(review->islands.boundary.items[i]);
        on_boundary[corner / 3] |= (uint8_t)(1u << corner % 3);
        ok = keep_going(review->run->meter, LIGHT_WORK);
    }
    for (uint32_t item = 0; ok && item < group->item_count; item++) {
        uint32_t triangle = triangle_of(group, item);
        ok = keep_going(review->run->meter, 2 * LIGHT_WORK);
        for (size_t c = 0; ok && c < 3; c++) {
            if (on_boundary[triangle] >> c & 1) {
                ov2_vec2 tile = tile_of(group, item);
                boundary_edge edge = {
                    in_texels(group, shown_from(group, uv_of(group, triangle, c), tile)),
                    in_texels(group, shown_from(group, uv_of(group, triangle, (c + 1) % 3), tile)),
                    triangle};
                ok = review->run->options.wrap ? add_wrapped(all, edge) : add_unwrapped(all, edge);
            }
        }
    }
    ov2_release(review->run->allocator, on_boundary);
    return ok;
}

/* Narrows the edges to those within reach of another island set's, and the gap to the least
 * seen. */
static bool keep_near(boundary_edges *all, index_list *edges, gap *least) {
    const audit *run = all->review->run;
    search_items items = {all->boxes.items, all, test_edges, cut_edges};
    search_query query = {edges->items, edges->count, all->island_sets.items, false};
    key_list pairs = {0};
    bool *near = PAGED_ZEROED(run->allocator, run->meter, bool, all->edges.count);
    bool ok = near && ov2_search_together(run, &all->review->group, &items, triangle_of_edge,
                                          &query, &pairs);
    for (size_t i = 0; ok && i < pairs.count; i++) {
        uint32_t a = key_group(pairs.items[i]), b = key_member(pairs.items[i]);
        gap found = gap_between(&all->edges.items[a], &all->edges.items[b]);
        *least = found.width < least->width ? found : *least;
        near[a] = near[b] = true;
        ok = keep_going(run->meter, 2 * MEDIUM_WORK);
    }
    size_t kept = 0;
    FOR_EACH_METERED (i, ok ? edges->count : 0, run->meter, LIGHT_WORK) {
        edges->items[kept] = edges->items[i];
        kept += near[edges->items[i]];
    }
    edges->count = kept;
    ov2_release(run->allocator, pairs.items);
    ov2_release(run->allocator, near);
    return ok && !has_stopped(run->meter);
}

static bool is_any_baked(const uv_review *review, const key_list *triangles) {
    FOR_EACH_METERED (i, triangles->count, review->run->meter, MEDIUM_WORK) {
        const ov2_material *material =
            material_at(review->run, &review->group, (size_t)triangles->items[i]);
        if (texture_on(material, review->group.set, OV2_TEXTURE_BAKED)) {
            return true;
        }
    }
    return false;
}

static ov2_finding describe(const uv_review *review, gap least, const key_list *triangles) {
    ov2_vec2 size = review->group.resolution;
    double exact = largest_part(size) * padding_wanted(review->run) / least.width;
    /* The lenience is for rounding: it should not turn 4096 into 4095. */
    double passing = greater(round(exact), ceil(exact * LENIENCE));
    ov2_finding finding = {
        OV2_FINDING_UV_PADDING, usual_severity(review->run, OV2_FINDING_UV_PADDING),
        .place = {least.middle.x / size.x, least.middle.y / size.y}, .distance = least.width,
        .passing_resolution = passing <= UINT32_MAX ? (uint32_t)passing : 0};
    if (review->run->options.profile == OV2_PROFILE_RENDER && is_any_baked(review, triangles)) {
        finding.severity = OV2_SEVERITY_ERROR;
        finding.reason = OV2_REASON_BAKED;
    }
    return finding;
}

bool ov2_check_padding(const uv_review *review) {
    const ov2_allocator *allocator = review->run->allocator;
    boundary_edges all = {review, .reach = padding_wanted(review->run) * LENIENCE};
    if (all.reach == 0 || review->islands.island_count < 2) {
        return true;
    }
    index_list near = {0};
    key_list triangles = {0};
    gap least = {.width = INFINITY};
    bool ok = collect_edges(&all);
    for (uint32_t i = 0; ok && i < all.edges.count; i++) {
        ok = keep_going(review->run->meter, LIGHT_WORK) && PUSH(allocator, &near, i);
    }
    ok = ok && keep_near(&all, &near, &least);
    for (size_t i = 0; ok && i < near.count; i++) {
        ok = keep_going(review->run->meter, LIGHT_WORK) &&
             PUSH(allocator, &triangles, triangle_of_edge(&all, near.items[i]));
    }
    /* The search leaves out some pairs of a heap, so the least gap may have been missed. Each round
     * keeps the edges that beat the best so far. */
    while (ok && near.count > 0 && least.width > 0) {
        all.reach = least.width;
        ok = keep_near(&all, &near, &least);
    }
    ok = ok && ov2_add_uv_finding(review, describe(review, least, &triangles), &triangles);
    void *blocks[] = {all.edges.items, all.boxes.items, all.island_sets.items, near.items,
                      triangles.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(allocator, blocks[i]);
    }
    return ok;
}
