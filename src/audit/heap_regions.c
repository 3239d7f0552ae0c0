/* Finds what a heap covers twice from its triangles, since its pairs are too many to list. */
#include "audit/patches.h"
#include "audit/sheet_outlines.h"

/* A heap that is fewer layers deep than this, on average, is likely to be a few finely cut sheets.
 * In a deeper one, two triangles soon cover any cell. */
static const double SHALLOW = 16;

typedef struct heap_task {
    const audit *run;
    const overlap_graph *graph;
    patch_map *map;
    coverage covers;
    sheet_outlines outlines;
    const heap *own;
} heap_task;

static const placed_triangle *member_of(const heap_task *state, size_t place) {
    const overlap_graph *graph = state->graph;
    return &graph->placed
                ->triangles[graph->heap_triangles.items[state->own->first_triangle + place]];
}

static void flatten(const placed_triangle *one, int view, ov2_vec2 corners[3]) {
    for (int c = 0; c < 3; c++) {
        corners[c] = drop_axis(one->corners[c], view);
    }
}

/* Opposed triangles make two layers, by their facing. Otherwise each is a layer. */
static bool add_to_covers(heap_task *state, size_t place, int view) {
    const placed_triangle *one = member_of(state, place);
    ov2_vec2 corners[3];
    flatten(one, view, corners);
    return ov2_add_cover(&state->covers, corners, 3,
                         state->graph->same_facing ? (uint32_t)place : one->normal.at[view] < 0);
}

/* The pair that stands for all: the largest of those that are drawn from most sides. */
static uint64_t choose_pair(const heap_task *state) {
    const surface *placed = state->graph->placed;
    const uint64_t *pairs = state->graph->heap_pairs.items + state->own->first_pair;
    uint64_t best = pairs[0];
    double best_area = 0;
    bool best_has_backs = false;
    FOR_EACH_METERED (i, state->own->pair_count, state->run->meter, MEDIUM_WORK) {
        item_pair pair = pair_from(pairs[i]);
        double area = lesser(placed->triangles[pair.a].area, placed->triangles[pair.b].area);
        bool has_backs = are_double_sided(placed, pair);
        if (has_backs != best_has_backs ? has_backs : area > best_area) {
            best = pairs[i];
            best_area = area;
            best_has_backs = has_backs;
        }
    }
    return best;
}

/* Adds the pieces to the map's outlines, as seen in the view. */
static bool cut_into_pieces(heap_task *state, int view, covered *flat) {
    meter *own = state->run->meter;
    size_t count = state->own->triangle_count;
    rect box = EMPTY_RECT;
    double area = 0;
    FOR_EACH_METERED (i, count, own, MEDIUM_WORK) {
        ov2_vec2 corners[3];
        flatten(member_of(state, i), view, corners);
        box = rect_union(box, rect_around(corners, 3));
        area += fabs(ring_area(corners, 3));
    }
    bool ok = !has_stopped(own), is_done = false;
    if (ok && area < SHALLOW * (box.high.x - box.low.x) * (box.high.y - box.low.y)) {
        ov2_start_outlines(&state->outlines, box, state->graph->same_facing);
        for (size_t i = 0; ok && i < count; i++) {
            ov2_vec2 corners[3];
            flatten(member_of(state, i), view, corners);
            ok = ov2_add_to_outlines(&state->outlines, corners);
        }
        ok = ok && ov2_cut_outlines(&state->outlines, &state->map->outlines, &flat->area, &is_done);
    }
    for (size_t i = 0; ok && !is_done && i < count; i++) {
        ok = add_to_covers(state, i, view);
    }
    state->covers.pieces = &state->map->outlines;
    return ok && (is_done || ov2_measure_coverage(&state->covers, 2, flat));
}

static bool add_flat_heap(heap_task *state, heap_extent *extent) {
    const audit *run = state->run;
    patch_map *map = state->map;
    uint64_t key = choose_pair(state);
    contest found;
    ov2_find_contest(map->placed, pair_from(key), &found);
    int view = view_of(found.larger);
    size_t first_corner = map->outlines.corners.count;
    covered flat = {0};
    if (!cut_into_pieces(state, view, &flat)) {
        return false;
    }
    vec3 normal = found.larger->normal, origin = found.axes.origin;
    extent->area = flat.area / fabs(normal.at[view]);
    extent->is_sampled = flat.is_sampled;
    FOR_EACH_METERED (i, map->outlines.corners.count - first_corner, run->meter, MEDIUM_WORK) {
        ov2_vec2 *corner = &map->outlines.corners.items[first_corner + i];
        ov2_vec2 offset = minus(*corner, drop_axis(origin, view));
        vec3 lifted;
        lifted.at[view] = -dot(offset, drop_axis(normal, view)) / normal.at[view];
        lifted.at[(view + 1) % 3] = offset.x;
        lifted.at[(view + 2) % 3] = offset.y;
        *corner = (ov2_vec2){dot3(lifted, found.axes.across), dot3(lifted, found.axes.up)};
    }
    bool ok = !has_stopped(run->meter);
    while (ok && map->pairs.count < map->first_outlined + map->outlines.ends.count) {
        ok = PUSH_METERED(run->allocator, run->meter, &map->pairs, key) &&
             keep_going(run->meter, LIGHT_WORK);
    }
    return ok;
}

/* An estimate: what two layers cover in each view, however far apart they are. */
static bool measure_curved_heap(heap_task *state, heap_extent *extent) {
    bool same_facing = state->graph->same_facing;
    extent->is_sampled = true;
    state->covers.pieces = NULL;
    for (int way = 0; way < (same_facing ? 6 : 3); way++) {
        int view = way % 3;
        double area = 0, flattened = 0;
        FOR_EACH_METERED (i, state->own->triangle_count, state->run->meter, MEDIUM_WORK) {
            const placed_triangle *one = member_of(state, i);
            if (view_of(one) != view || (same_facing && (one->normal.at[view] < 0) != (way >= 3))) {
                continue;
            }
            area += one->area;
            flattened += one->area * fabs(one->normal.at[view]);
            if (!add_to_covers(state, i, view)) {
                return false;
            }
        }
        covered flat;
        if (!ov2_measure_coverage(&state->covers, 2, &flat)) {
            return false;
        }
        extent->area += flattened > 0 ? flat.area * (area / flattened) : 0;
    }
    return true;
}

/* Where its pieces are not all known, the pairs that connect a heap are its regions. */
static bool add_own_pairs(heap_task *state) {
    const audit *run = state->run;
    patch_map *map = state->map;
    FOR_EACH_METERED (i, state->own->pair_count, run->meter, HEAVY_WORK) {
        uint64_t key = state->graph->heap_pairs.items[state->own->first_pair + i];
        contest found;
        ov2_find_contest(map->placed, pair_from(key), &found);
        if (!add_piece(run->allocator, run->meter, &map->outlines, &found.region) ||
            !PUSH_METERED(run->allocator, run->meter, &map->pairs, key)) {
            return false;
        }
    }
    return !has_stopped(run->meter);
}

bool ov2_add_heap_regions(const audit *run, const overlap_graph *graph, patch_map *map,
                          heap_extent *extents) {
    heap_task state = {run, graph, map, .covers = {run->allocator, .meter = run->meter},
                       .outlines = {run->allocator, .meter = run->meter}};
    bool ok = true;
    for (size_t i = 0; ok && i < graph->heaps.count; i++) {
        heap_extent *extent = &extents[i];
        state.own = &graph->heaps.items[i];
        *extent = (heap_extent){.first_region = map->pairs.count};
        ok = state.own->is_flat ? add_flat_heap(&state, extent)
                                : measure_curved_heap(&state, extent);
        bool has_all = !extent->is_sampled && map->pairs.count > extent->first_region;
        ok = ok && (has_all || add_own_pairs(&state));
    }
    ov2_free_coverage(&state.covers);
    ov2_free_outlines(&state.outlines);
    return ok;
}
