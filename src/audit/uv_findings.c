/* Sorts overlapping triangles into findings. Two that overlap are of different families (an
 * overlap), of different pieces with one shape (a stack), or else a fold. Each kind has a search of
 * its own, because a search through a heap does not return every pair. */
#include "audit/coverage.h"
#include "audit/islands.h"
#include "base/sets.h"
#include "index/triangles.h"

typedef struct sorter {
    audit *run;
    const uv_group *group;
    uv_islands islands;
    uv_stacks stacks;
    rect *island_boxes;
    uint32_t *clusters;   /* sets of families that overlap one another */
    uint32_t *labels;     /* by triangle, for the search in hand */
    uint32_t *counted_in; /* by island: the last finding that counted it */
    index_list items;
    key_list pairs, faces;
    coverage layers;
} sorter;

static uint32_t family_of(const sorter *state, uint32_t triangle) {
    return state->stacks.family_of[state->islands.island_of[triangle]];
}

static uint32_t cluster_of(const sorter *state, uint32_t triangle) {
    return sets_root(state->clusters, family_of(state, triangle));
}

static uint32_t piece_of(const sorter *state, uint32_t triangle) {
    return state->islands.piece_of[triangle];
}

static uint32_t shape_of(const sorter *state, uint32_t triangle) {
    return state->stacks.shape_of[piece_of(state, triangle)];
}

static uint32_t face_of(const sorter *state, uint32_t triangle) {
    return state->group->faces[triangle];
}

typedef uint32_t property(const sorter *state, uint32_t triangle);

/* The triangles are the members of keys. Leaves in `pairs` those that differ in the property. */
static bool search_unlike(sorter *state, const uint64_t *triangles, size_t count, property *label) {
    if (!RESERVE(state->run->allocator, &state->items, count)) {
        return false;
    }
    bool all_alike = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t triangle = state->items.items[i] = key_member(triangles[i]);
        state->labels[triangle] = label(state, triangle);
        all_alike &= state->labels[triangle] == state->labels[state->items.items[0]];
    }
    state->pairs.count = 0;
    search_items items = ov2_triangle_items(state->group->corners, state->group->boxes);
    search_query query = {state->items.items, count, state->labels, false};
    return all_alike || ov2_search(&state->run->lent, &items, &query, &state->pairs);
}

/* Fills `grouped`, which may be where the triangles are, with sorted keys of (property, triangle).
 */
static bool group_by(const sorter *state, const uint64_t *triangles, size_t count, property *label,
                     key_list *grouped) {
    if (!RESERVE(state->run->allocator, grouped, count)) {
        return false;
    }
    for (grouped->count = 0; grouped->count < count; grouped->count++) {
        uint32_t triangle = key_member(triangles[grouped->count]);
        grouped->items[grouped->count] = make_key(label(state, triangle), triangle);
    }
    return ov2_sort_keys(state->run->allocator, grouped);
}

/* Adds both triangles of each pair found. */
static bool collect_pairs(sorter *state, key_list *triangles) {
    if (!RESERVE(state->run->allocator, triangles, triangles->count + 2 * state->pairs.count)) {
        return false;
    }
    for (size_t i = 0; i < 2 * state->pairs.count; i++) {
        uint64_t pair = state->pairs.items[i / 2];
        uint32_t triangle = i % 2 ? key_member(pair) : key_group(pair);
        /* The search is over, so its labels can serve to skip repeats. */
        if (state->labels[triangle] != OV2_NONE) {
            state->labels[triangle] = OV2_NONE;
            triangles->items[triangles->count++] = triangle;
        }
    }
    return true;
}

static bool spans_tiles(const sorter *state, uint32_t island) {
    rect box = state->island_boxes[island];
    double slack = 0.5 / state->run->options.resolution;
    return floor(box.high.x - slack) > floor(box.low.x + slack) ||
           floor(box.high.y - slack) > floor(box.low.y + slack);
}

static void grade(const sorter *state, ov2_finding *finding, bool tiled, bool untextured) {
    if (finding->kind == OV2_FINDING_UV_STACK) {
        finding->severity = OV2_SEVERITY_NOTE;
    } else if (finding->area < state->run->options.min_area) {
        finding->severity = OV2_SEVERITY_NOTE;
        finding->reason = OV2_REASON_TINY;
    } else if (finding->uv_set == 0 && (tiled || untextured)) {
        finding->severity = OV2_SEVERITY_WARNING;
        finding->reason = untextured ? OV2_REASON_UNTEXTURED : OV2_REASON_TILED;
    } else {
        finding->severity = OV2_SEVERITY_ERROR;
    }
}

static bool add_finding(sorter *state, ov2_finding_kind kind, covered size,
                        const uint64_t *triangles, size_t count) {
    audit *run = state->run;
    ov2_finding finding = {kind, .uv_set = state->group->set,
                           .area = size.area * texels_per_tile(run),
                           .place = {size.place.x, size.place.y}};
    uint32_t number = (uint32_t)run->report->findings.count;
    bool tiled = false, untextured = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t triangle = key_member(triangles[i]), island = state->islands.island_of[triangle];
        uint64_t face = face_key(run, state->group, triangle);
        uint32_t material = material_of(&run->scene.meshes[key_group(face)], key_member(face));
        untextured &= material != OV2_NONE && run->scene.materials[material].untextured;
        if (state->counted_in[island] != number) {
            state->counted_in[island] = number;
            finding.island_count++;
            tiled |= spans_tiles(state, island);
        }
        if (!PUSH(run->allocator, &state->faces, face)) {
            return false;
        }
    }
    grade(state, &finding, tiled, untextured);
    return ov2_add_finding(run, finding, &state->faces);
}

static bool add_cover(sorter *state, uint32_t triangle, uint32_t layer) {
    const uv_group *group = state->group;
    ov2_vec2 corners[3] = {uv_of(group, triangle, 0), uv_of(group, triangle, 1),
                           uv_of(group, triangle, 2)};
    return ov2_add_cover(&state->layers, corners, 3, layer);
}

/* Joins families into clusters, and makes a finding of each that has more than one. */
static bool report_overlaps(sorter *state, const key_list *overlapping) {
    const ov2_allocator *allocator = state->run->allocator;
    key_list found = {0};
    bool ok = search_unlike(state, overlapping->items, overlapping->count, family_of) &&
              collect_pairs(state, &found);
    for (size_t i = 0; ok && i < state->pairs.count; i++) {
        uint64_t pair = state->pairs.items[i];
        sets_join(state->clusters, family_of(state, key_group(pair)),
                  family_of(state, key_member(pair)));
    }
    ok = ok && group_by(state, found.items, found.count, cluster_of, &found);
    for (size_t start = 0, end; ok && start < found.count; start = end) {
        end = group_end(&found, start);
        for (size_t i = start; ok && i < end; i++) {
            uint32_t triangle = key_member(found.items[i]);
            ok = add_cover(state, triangle, family_of(state, triangle));
        }
        covered size;
        ok = ok && ov2_measure_coverage(&state->layers, 2, &size) &&
             add_finding(state, OV2_FINDING_UV_OVERLAP, size, found.items + start, end - start);
    }
    ov2_release(allocator, found.items);
    return ok;
}

/* Whether a triangle is of the piece that stands for all of its shape. The triangles come grouped
 * by shape; `chosen` starts as OV2_NONE and carries the choice from one to the next. */
static bool stands_for_shape(const sorter *state, uint32_t triangle, uint32_t *chosen) {
    if (*chosen == OV2_NONE || shape_of(state, *chosen) != shape_of(state, triangle)) {
        *chosen = triangle;
    }
    return piece_of(state, *chosen) == piece_of(state, triangle);
}

static bool report_fold(sorter *state, const uint64_t *family, size_t count) {
    key_list found = {0}, grouped = {0};
    bool ok = search_unlike(state, family, count, shape_of) && collect_pairs(state, &found) &&
              group_by(state, family, count, piece_of, &grouped);
    for (size_t start = 0, end; ok && start < grouped.count; start = end) {
        end = group_end(&grouped, start);
        ok = search_unlike(state, grouped.items + start, end - start, face_of) &&
             collect_pairs(state, &found);
    }
    if (ok && found.count > 0) {
        ok = group_by(state, found.items, found.count, shape_of, &grouped);
        uint32_t chosen = OV2_NONE;
        for (size_t i = 0; ok && i < grouped.count; i++) {
            uint32_t triangle = key_member(grouped.items[i]);
            ok = !stands_for_shape(state, triangle, &chosen) ||
                 add_cover(state, triangle, face_of(state, triangle));
        }
        covered size;
        ok = ok && ov2_measure_coverage(&state->layers, 2, &size) &&
             add_finding(state, OV2_FINDING_UV_FOLD, size, grouped.items, grouped.count);
    }
    ov2_release(state->run->allocator, found.items);
    ov2_release(state->run->allocator, grouped.items);
    return ok;
}

/* Copies coincide, so the size of a stack is that of one copy. */
static covered measure_stack(const sorter *state, const key_list *by_shape) {
    covered size = {0};
    double largest = -1;
    uint32_t chosen = OV2_NONE;
    for (size_t i = 0; i < by_shape->count; i++) {
        uint32_t triangle = key_member(by_shape->items[i]);
        if (stands_for_shape(state, triangle, &chosen)) {
            double area = texels_in(state->run, state->group, triangle);
            size.area += area / texels_per_tile(state->run);
            if (area > largest) {
                largest = area;
                size.place =
                    transformed(&state->group->to_uv,
                                middle_of(state->group->corners + 3 * (size_t)triangle, 3));
            }
        }
    }
    return size;
}

static bool report_stack(sorter *state, const uint64_t *cluster, size_t count) {
    key_list grouped = {0};
    bool ok = group_by(state, cluster, count, shape_of, &grouped);
    size_t kept = 0;
    for (size_t start = 0, end; ok && start < grouped.count; start = end) {
        end = group_end(&grouped, start);
        bool copied = false;
        for (size_t i = start + 1; i < end; i++) {
            copied |= piece_of(state, key_member(grouped.items[i])) !=
                      piece_of(state, key_member(grouped.items[start]));
        }
        for (size_t i = start; copied && i < end; i++) {
            grouped.items[kept++] = grouped.items[i];
        }
    }
    grouped.count = kept;
    ok = ok && (kept == 0 || add_finding(state, OV2_FINDING_UV_STACK,
                                         measure_stack(state, &grouped), grouped.items, kept));
    ov2_release(state->run->allocator, grouped.items);
    return ok;
}

static bool prepare(sorter *state, const index_list *overlapping) {
    const audit *run = state->run;
    const uv_group *group = state->group;
    if (!ov2_find_islands(run, group, &state->islands) ||
        !ov2_find_stacks(run, group, &state->islands, overlapping, &state->stacks) ||
        !(state->clusters = sets_create(run->allocator, state->stacks.family_count)) ||
        !(state->labels = ALLOCATE(run->allocator, uint32_t, group->count)) ||
        !(state->counted_in = ALLOCATE_NONES(run->allocator, state->islands.island_count)) ||
        !(state->island_boxes = ALLOCATE(run->allocator, rect, state->islands.island_count))) {
        return false;
    }
    for (size_t island = 0; island < state->islands.island_count; island++) {
        state->island_boxes[island] = EMPTY_RECT;
    }
    for (size_t corner = 0; corner < 3 * group->count; corner++) {
        rect *box = &state->island_boxes[state->islands.island_of[corner / 3]];
        *box = rect_with(*box, uv_of(group, corner / 3, corner % 3));
    }
    return true;
}

static bool report_each(sorter *state, key_list *triangles, property *grouping,
                        bool (*report)(sorter *state, const uint64_t *triangles, size_t count)) {
    bool ok = group_by(state, triangles->items, triangles->count, grouping, triangles);
    for (size_t start = 0, end; ok && start < triangles->count; start = end) {
        end = group_end(triangles, start);
        ok = report(state, triangles->items + start, end - start);
    }
    return ok;
}

bool ov2_explain_overlaps(audit *run, const uv_group *group, const index_list *overlapping) {
    sorter state = {run, group, .layers = {.allocator = run->allocator}};
    key_list triangles = {0};
    bool ok = prepare(&state, overlapping);
    for (size_t i = 0; ok && i < overlapping->count; i++) {
        ok = PUSH(run->allocator, &triangles, overlapping->items[i]);
    }
    ok = ok && report_overlaps(&state, &triangles) &&
         report_each(&state, &triangles, family_of, report_fold) &&
         report_each(&state, &triangles, cluster_of, report_stack);
    ov2_free_islands(run, &state.islands);
    ov2_free_stacks(run, &state.stacks);
    ov2_free_coverage(&state.layers);
    void *blocks[] = {triangles.items,  state.island_boxes, state.clusters,    state.labels,
                      state.counted_in, state.items.items,  state.pairs.items, state.faces.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(run->allocator, blocks[i]);
    }
    return ok;
}
