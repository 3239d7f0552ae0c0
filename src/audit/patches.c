#include "audit/patches.h"

#include "base/union_find.h"

typedef struct patch_builder {
    const audit *run;
    const overlap_graph *graph;
    patch_map *map;
    heap_extent *extents; /* by heap */
    uint32_t *patch_of;   /* by region; at first, sets */
    aabb *boxes;          /* by region */
} patch_builder;

/* A heap is one finding, however many pieces it covers twice. */
static bool join_heaps(const patch_builder *state) {
    size_t heaps = state->graph->heaps.count;
    for (size_t i = 0; i < heaps; i++) {
        size_t first = state->extents[i].first_region;
        size_t end = i + 1 < heaps ? state->extents[i + 1].first_region : state->map->pairs.count;
        assert(first < end);
        FOR_EACH_METERED (k, end - first, state->run->meter, LIGHT_WORK) {
            state->patch_of[first + k] = (uint32_t)first;
        }
    }
    return !has_stopped(state->run->meter);
}

static bool list_members(const patch_builder *state) {
    const audit *run = state->run;
    const overlap_graph *graph = state->graph;
    patch_map *map = state->map;
    key_list *triangles = &map->triangles;
    if (!RESERVE_METERED(run->allocator, run->meter, &map->regions, map->pairs.count) ||
        !RESERVE_METERED(run->allocator, run->meter, triangles,
                         2 * map->first_outlined + graph->heap_triangles.count)) {
        return false;
    }
    FOR_EACH_METERED (i, map->pairs.count, run->meter, 3 * LIGHT_WORK) {
        uint32_t own = state->patch_of[i];
        map->regions.items[map->regions.count++] = make_key(own, (uint32_t)i);
        if (i < map->first_outlined) {
            triangles->items[triangles->count++] = make_key(own, key_group(map->pairs.items[i]));
            triangles->items[triangles->count++] = make_key(own, key_member(map->pairs.items[i]));
        }
    }
    for (size_t i = 0; i < graph->heaps.count; i++) {
        const heap *one = &graph->heaps.items[i];
        uint32_t own = state->patch_of[state->extents[i].first_region];
        FOR_EACH_METERED (k, one->triangle_count, run->meter, LIGHT_WORK) {
            triangles->items[triangles->count++] =
                make_key(own, graph->heap_triangles.items[one->first_triangle + k]);
        }
    }
    return sort_keys(run, &map->regions) && sort_keys(run, triangles);
}

static bool start_patches(const patch_builder *state) {
    const audit *run = state->run;
    patch_map *map = state->map;
    size_t count = sets_number(state->patch_of, map->pairs.count);
    if (!list_members(state) ||
        !RESERVE_METERED(run->allocator, run->meter, &map->patches, count)) {
        return false;
    }
    for (size_t start = 0, end, first = 0, last; start < map->regions.count;
         start = end, first = last) {
        end = group_end(&map->regions, start);
        last = group_end(&map->triangles, first);
        map->patches.items[map->patches.count++] =
            (patch){map->regions.items + start, end - start, map->triangles.items + first,
                    .triangle_count = last - first};
        if (!keep_going(run->meter, MEDIUM_WORK)) {
            return false;
        }
    }
    FOR_EACH_METERED (i, map->triangles.count, run->meter, LIGHT_WORK) {
        uint64_t key = map->triangles.items[i];
        map->patches.items[key_group(key)].lacks_pairs |=
            state->graph->lacks_twins[key_member(key)];
    }
    for (size_t i = 0; i < state->graph->heaps.count; i++) {
        patch *own = &map->patches.items[state->patch_of[state->extents[i].first_region]];
        own->area += state->extents[i].area;
        own->lacks_pairs = true;
        own->is_sampled |= state->extents[i].is_sampled;
        own->has_contest |= state->graph->heaps.items[i].has_contest;
    }
    return count_pass(run->meter, state->graph->heaps.count, MEDIUM_WORK);
}

/* Parts that only graze are everywhere, and are no finding. */
static bool drop_hairlines(const audit *run, patch_map *map) {
    size_t kept = 0;
    FOR_EACH_METERED (i, map->patches.count, run->meter, MEDIUM_WORK / 2) {
        patch own = map->patches.items[kept] = map->patches.items[i];
        kept += own.has_contest || (!own.is_narrow && map->placed->min_width > 0);
    }
    map->patches.count = kept;
    return !has_stopped(run->meter);
}

bool ov2_map_patches(const audit *run, overlap_graph *graph, patch_map *map) {
    *map = (patch_map){graph->placed, graph->same_facing, graph->pairs,
                       .first_outlined = graph->pairs.count};
    graph->pairs = (key_list){0};
    if (map->pairs.count + graph->heaps.count == 0) {
        return true;
    }
    patch_builder state = {run, graph, map,
                           .extents = ALLOCATE(run->allocator, heap_extent, graph->heaps.count)};
    bool ok = state.extents && ov2_add_heap_regions(run, graph, map, state.extents) &&
              map->pairs.count <= MOST_FACES &&
              (state.patch_of = sets_create(run->allocator, map->pairs.count)) &&
              (state.boxes = ALLOCATE(run->allocator, aabb, map->pairs.count)) &&
              join_heaps(&state) && ov2_join_regions(run, map, state.boxes, state.patch_of) &&
              start_patches(&state) && ov2_measure_patches(run, map, state.boxes) &&
              drop_hairlines(run, map);
    ov2_release(run->allocator, state.extents);
    ov2_release(run->allocator, state.patch_of);
    ov2_release(run->allocator, state.boxes);
    return ok;
}

void ov2_free_patch_map(const audit *run, patch_map *map) {
    ov2_release(run->allocator, map->pairs.items);
    free_pieces(run->allocator, &map->outlines);
    ov2_release(run->allocator, map->regions.items);
    ov2_release(run->allocator, map->triangles.items);
    ov2_release(run->allocator, map->patches.items);
}
