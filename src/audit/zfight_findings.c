/* Sizes and grades each patch of contested surface. */
#include "audit/burial.h"
#include "audit/camera.h"
#include "audit/coverage.h"

enum {
    POINTS_ON_LARGEST = 16,
    MOST_REGIONS_TRIED = 2048
};

typedef struct patcher {
    audit *run;
    const patch_map *map;
    facet_tree *tree;
    key_list faces;
    key_list heaps;  /* (heap, region) of the patch in hand */
    key_list layers; /* (view, region or facet) of the heap in hand */
    coverage covers;
} patcher;

/* What is known of a patch after a look at each of its regions. */
typedef struct patch {
    contest largest;
    bool wide;
    bool drawn; /* somewhere, both surfaces are drawn from one side */
} patch;

static bool add_outline(audit *run, const contest *found, ov2_finding *finding) {
    bool ok = true;
    for (size_t c = 0; c < found->region.count; c++) {
        vec3 corner = corner_in_space(found, c);
        for (int axis = 0; axis < 3; axis++) {
            finding->low[axis] = lesser(finding->low[axis], corner.at[axis]);
            finding->high[axis] = greater(finding->high[axis], corner.at[axis]);
        }
        if (c >= 2 && run->options.keep_regions) {
            ok = ok && PUSH(run->allocator, &run->report->corners, corner_in_space(found, 0)) &&
                 PUSH(run->allocator, &run->report->corners, corner_in_space(found, c - 1)) &&
                 PUSH(run->allocator, &run->report->corners, corner);
            finding->triangle_count++;
        }
    }
    return ok;
}

/* Also gathers the patch's faces and heaps. */
static bool survey_patch(patcher *state, const uint64_t *regions, size_t count, patch *seen,
                         ov2_finding *finding) {
    audit *run = state->run;
    state->heaps.count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t region = key_member(regions[i]);
        contest found;
        find_region(state->map, region, &found);
        if (found.area > seen->largest.area) {
            seen->largest = found;
        }
        seen->wide |= found.wide;
        seen->drawn |= ov2_is_drawn_from(state->map->placed, &found, 1) ||
                       ov2_is_drawn_from(state->map->placed, &found, -1);
        if (!add_outline(run, &found, finding) ||
            !PUSH(run->allocator, &state->faces, found.larger->face) ||
            !PUSH(run->allocator, &state->faces, found.smaller->face) ||
            !PUSH(run->allocator, &state->heaps,
                  make_key(heap_of_region(state->map, region), region))) {
            return false;
        }
    }
    return ov2_sort_keys(run->allocator, &state->heaps);
}

/* Down which axis, and which way along it, a facet is best seen. Back-to-back facets share a view.
 */
static uint32_t view_of(const facet *one, ov2_finding_kind kind) {
    int axis = longest_axis(one->normal);
    return (uint32_t)(2 * axis + (kind == OV2_FINDING_ZFIGHT && one->normal.at[axis] < 0));
}

/* Adds a facet of a deep heap, or a region of another, flattened. Adds its area to sizes.x, and
 * what flattening leaves of that to sizes.y. */
static bool add_flattened(patcher *state, bool deep, uint32_t item, int axis, ov2_vec2 *sizes) {
    const facet *one = &state->map->placed->facets[deep ? item : 0];
    convex flat = {.count = 3};
    double area = one->area;
    if (deep) {
        for (size_t c = 0; c < 3; c++) {
            flat.corners[c] = drop_axis(one->corners[c], axis);
        }
    } else {
        contest found;
        find_region(state->map, item, &found);
        for (flat.count = 0; flat.count < found.region.count; flat.count++) {
            flat.corners[flat.count] = drop_axis(corner_in_space(&found, flat.count), axis);
        }
        one = found.larger;
        area = found.area;
    }
    *sizes = plus(*sizes, (ov2_vec2){area, area * fabs(one->normal.at[axis])});
    return ov2_add_cover(&state->covers, flat.corners, flat.count, item);
}

/* Counts each spot of a heap once: what its regions cover, or if it is deep, what two of its facets
 * do. */
static bool measure_heap(patcher *state, ov2_finding_kind kind, const uint64_t *regions,
                         size_t count, double *area) {
    const ov2_allocator *allocator = state->run->allocator;
    const patch_map *map = state->map;
    key_list *layers = &state->layers;
    bool deep = map->deep[key_group(regions[0])], ok = RESERVE(allocator, layers, 2 * count);
    layers->count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        item_pair pair = pair_from(map->pairs.items[key_member(regions[i])]);
        uint32_t view = view_of(&map->placed->facets[pair.a], kind);
        layers->items[layers->count++] = make_key(view, deep ? pair.a : key_member(regions[i]));
        layers->items[layers->count++] = make_key(view, deep ? pair.b : key_member(regions[i]));
    }
    ok = ok && ov2_sort_keys(allocator, layers);
    for (size_t start = 0, end; ok && start < layers->count; start = end) {
        end = group_end(layers, start);
        ov2_vec2 sizes = {0, DBL_MIN};
        for (size_t i = start; ok && i < end; i++) {
            uint64_t key = layers->items[i];
            ok = add_flattened(state, deep, key_member(key), (int)key_group(key) / 2, &sizes);
        }
        covered flat = {0};
        ok = ok && ov2_measure_coverage(&state->covers, deep ? 2 : 1, &flat);
        *area += flat.area * (sizes.x / sizes.y);
    }
    return ok;
}

/* Whether the whole patch fits in a strip of the least width, laid along its longest reach or along
 * an edge of its largest region. */
static bool check_narrow(patcher *state, const uint64_t *regions, size_t count,
                         const contest *largest, bool *narrow) {
    const ov2_allocator *allocator = state->run->allocator;
    double min_width = min_width_at(state->map->placed, largest->gap), rise = 0;
    LIST(ov2_vec2) points = {0};
    ov2_vec2 longest = {0, 0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        contest found;
        find_region(state->map, key_member(regions[i]), &found);
        for (size_t c = 0; ok && c < found.region.count; c++) {
            vec3 corner = corner_in_space(&found, c);
            ov2_vec2 point = into_frame(&largest->axes, corner);
            ov2_vec2 reach = minus(point, largest->region.corners[0]);
            longest = dot(reach, reach) > dot(longest, longest) ? reach : longest;
            rise = greater(
                rise, fabs(dot3(minus3(corner, largest->axes.origin), largest->larger->normal)));
            ok = PUSH(allocator, &points, point);
        }
    }
    const convex *rim = &largest->region;
    *narrow = false;
    for (size_t i = 0; ok && rise <= min_width && i <= rim->count; i++) {
        ov2_vec2 along =
            i == rim->count ? longest : minus(rim->corners[(i + 1) % rim->count], rim->corners[i]);
        *narrow |=
            dot(along, along) > 0 && width_across(points.items, points.count, along) < min_width;
    }
    ov2_release(allocator, points.items);
    return ok;
}

/* The largest region is looked at closely, and then the others, or a sample of very many. */
static bool find_sighting(const patcher *state, const uint64_t *regions, size_t count,
                          contest *found, sighting *seen) {
    const surface *placed = state->map->placed;
    if (ov2_find_sighting(placed, state->tree, found, POINTS_ON_LARGEST, seen)) {
        return true;
    }
    for (size_t i = 0; i < count && count > 1; i += 1 + count / MOST_REGIONS_TRIED) {
        contest other;
        find_region(state->map, key_member(regions[i]), &other);
        if (ov2_find_sighting(placed, state->tree, &other, count > 32 ? 0 : 6, seen)) {
            *found = other;
            return true;
        }
    }
    return false;
}

static void describe_place(const patcher *state, const contest *found, sighting seen,
                           ov2_finding *finding) {
    vec3 place = out_of_frame(&found->axes, seen.place);
    memcpy(finding->place, place.at, sizeof finding->place);
    memcpy(finding->normal, seen.normal.at, sizeof finding->normal);
    finding->distance = fabs(ramp_at(&found->height, seen.place));
    const ov2_camera *camera = &state->run->options.camera;
    if (has_camera(camera)) {
        /* Twice the step, since each depth is also rounded on its way to the buffer. */
        double noise = NOISE * fabs(place.at[longest_axis(place)]);
        finding->flickers_from = distance_of_step(camera, greater(finding->distance - noise, 0));
        finding->cure = 2 * greater(state->map->placed->camera_step, noise);
    }
}

static bool grade_patch(patcher *state, const uint64_t *regions, size_t count, patch *surveyed,
                        ov2_finding *finding) {
    contest *found = &surveyed->largest;
    sighting seen = {middle_of(found->region.corners, found->region.count), found->larger->normal};
    bool narrow = false;
    if (surveyed->drawn && !surveyed->wide &&
        !check_narrow(state, regions, count, found, &narrow)) {
        return false;
    }
    if (surveyed->drawn && !narrow) {
        if (state->tree->nodes.count == 0 &&
            !ov2_build_facet_tree(state->run->allocator, state->map->placed, state->tree)) {
            return false;
        }
        bool exposed = find_sighting(state, regions, count, found, &seen);
        finding->severity = exposed ? OV2_SEVERITY_ERROR : OV2_SEVERITY_NOTE;
        finding->reason = !exposed                              ? OV2_REASON_BURIED
                          : finding->kind == OV2_FINDING_ZFIGHT ? OV2_REASON_NONE
                                                                : OV2_REASON_DOUBLE_SIDED;
    } else if (narrow) {
        finding->reason = OV2_REASON_TINY;
    }
    describe_place(state, found, seen, finding);
    return true;
}

static bool report_patch(patcher *state, ov2_finding_kind kind, const uint64_t *regions,
                         size_t count) {
    patch surveyed = {0};
    find_region(state->map, key_member(regions[0]), &surveyed.largest);
    ov2_finding finding = {kind, .uv_set = OV2_NONE, .low = {INFINITY, INFINITY, INFINITY},
                           .high = {-INFINITY, -INFINITY, -INFINITY}, .uv_group = OV2_NONE};
    if (!survey_patch(state, regions, count, &surveyed, &finding)) {
        return false;
    }
    for (size_t start = 0, end; start < state->heaps.count; start = end) {
        end = group_end(&state->heaps, start);
        if (!measure_heap(state, kind, state->heaps.items + start, end - start, &finding.area)) {
            return false;
        }
    }
    return grade_patch(state, regions, count, &surveyed, &finding) &&
           ov2_add_finding(state->run, finding, &state->faces);
}

bool ov2_report_patches(audit *run, const patch_map *map, ov2_finding_kind kind, facet_tree *tree) {
    patcher state = {run, map, tree, .covers = {.allocator = run->allocator}};
    bool ok = true;
    for (size_t start = 0, end; ok && start < map->patches.count; start = end) {
        end = group_end(&map->patches, start);
        ok = report_patch(&state, kind, map->patches.items + start, end - start);
    }
    ov2_release(run->allocator, state.faces.items);
    ov2_release(run->allocator, state.heaps.items);
    ov2_release(run->allocator, state.layers.items);
    ov2_free_coverage(&state.covers);
    return ok;
}
