/* Joins contested regions that adjoin into patches, and makes a finding of each. */
#include "audit/coverage.h"
#include "audit/surface.h"
#include "base/sets.h"

typedef struct patcher {
    audit *run;
    const surface *placed;
    const key_list *pairs; /* a region is named by its place in these */
    uint32_t *heaps;       /* sets of facets, joined by contests */
    key_list faces, sheets;
    coverage layers;
} patcher;

/* What is known of a patch after a look at each of its regions. */
typedef struct patch {
    contest largest;
    bool wide, double_sided;
} patch;

static item_pair pair_of(const patcher *state, uint32_t region) {
    return (item_pair){key_group(state->pairs->items[region]), key_member(state->pairs->items[region])};
}

static void find_region(const patcher *state, uint32_t region, contest *found) {
    ov2_find_contest(state->placed, pair_of(state, region), found);
}

static vec3 corner_in_space(const contest *found, size_t corner) {
    return out_of_frame(&found->axes, found->region.corners[corner]);
}

static search_box box_of_region(const contest *found) {
    search_box box;
    vec3 low = corner_in_space(found, 0), high = low;
    for (size_t c = 1; c < found->region.count; c++) {
        vec3 corner = corner_in_space(found, c);
        for (int axis = 0; axis < 3; axis++) {
            low.at[axis] = lesser(low.at[axis], corner.at[axis]);
            high.at[axis] = greater(high.at[axis], corner.at[axis]);
        }
    }
    double reach = found->gap + 0x1p-20 * sqrt(found->larger->area);
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = round_down(low.at[axis] - reach);
        box.high[axis] = round_up(high.at[axis] + reach);
    }
    return box;
}

/* Fills `patches` with sorted keys of (patch, region). */
static bool join_regions(const patcher *state, key_list *patches) {
    const audit *run = state->run;
    size_t count = state->pairs->count;
    search_box *boxes = ALLOCATE(run->allocator, search_box, count);
    uint32_t *sets = sets_create(run->allocator, count);
    bool ok = boxes && sets && count <= MOST_FACES;
    for (uint32_t region = 0; ok && region < count; region++) {
        contest found;
        find_region(state, region, &found);
        boxes[region] = box_of_region(&found);
    }
    ok = ok &&
         ov2_search(&run->lent, &(search_items){.boxes = boxes}, &(search_query){.count = count}, patches) &&
         RESERVE(run->allocator, patches, count);
    for (size_t i = 0; ok && i < patches->count; i++) {
        sets_join(sets, key_group(patches->items[i]), key_member(patches->items[i]));
    }
    for (patches->count = 0; ok && patches->count < count; patches->count++) {
        uint32_t region = (uint32_t)patches->count;
        patches->items[region] = make_key(sets_root(sets, region), region);
    }
    ov2_release(run->allocator, boxes);
    ov2_release(run->allocator, sets);
    return ok && ov2_sort_keys(run->allocator, patches);
}

static bool is_double_sided(const audit *run, const facet *one) {
    const scene_mesh *mesh = &run->scene.meshes[run->scene.instances[key_group(one->face)].mesh];
    uint32_t material = material_of(mesh, key_member(one->face));
    return material != OV2_NONE && run->scene.materials[material].double_sided;
}

/* Also gathers the patch's faces, and keys of (heap, region) in `sheets`. */
static bool survey_patch(patcher *state, const uint64_t *regions, size_t count, patch *seen) {
    const audit *run = state->run;
    state->sheets.count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t region = key_member(regions[i]);
        contest found;
        find_region(state, region, &found);
        if (i == 0 || found.area > seen->largest.area) {
            seen->largest = found;
        }
        seen->wide |= found.wide;
        seen->double_sided |= is_double_sided(run, found.larger) || is_double_sided(run, found.smaller);
        uint32_t heap = sets_root(state->heaps, pair_of(state, region).a);
        if (!PUSH(run->allocator, &state->faces, found.larger->face) ||
            !PUSH(run->allocator, &state->faces, found.smaller->face) ||
            !PUSH(run->allocator, &state->sheets, make_key(heap, region))) {
            return false;
        }
    }
    return ov2_sort_keys(run->allocator, &state->sheets);
}

/* The regions of one heap lie on one another where it is three deep, so they are flattened down the
 * axes and each spot is counted once. */
static bool measure_heap(patcher *state, const uint64_t *regions, size_t count, double *area) {
    unsigned views = 1; /* a bit for each axis and way along it that some region faces */
    for (int view = 0; view < 6; view++) {
        double whole = 0, flattened = 0;
        for (size_t i = 0; i < count && (views >> view & 1); i++) {
            contest found;
            find_region(state, key_member(regions[i]), &found);
            /* The earlier facet's, so that opposed ones do not split the heap by their sizes. */
            vec3 normal = state->placed->facets[pair_of(state, key_member(regions[i])).a].normal;
            int axis = longest_axis(normal), own_view = 2 * axis + (normal.at[axis] < 0);
            views |= 1u << own_view;
            if (own_view != view) {
                continue;
            }
            ov2_vec2 corners[CONVEX_CORNERS];
            for (size_t c = 0; c < found.region.count; c++) {
                corners[c] = drop_axis(corner_in_space(&found, c), axis);
            }
            whole += found.area;
            flattened += found.area * fabs(found.larger->normal.at[axis]);
            if (!ov2_add_cover(&state->layers, corners, found.region.count, 0)) {
                return false;
            }
        }
        covered flat;
        if (!ov2_measure_coverage(&state->layers, 1, &flat)) {
            return false;
        }
        *area += flattened > 0 ? flat.area * whole / flattened : 0;
    }
    return true;
}

/* Whether the whole patch fits in a strip of the least width, laid along its longest reach or along
 * an edge of its largest region. */
static bool check_narrow(patcher *state, const uint64_t *regions, size_t count,
                         const contest *largest, bool *narrow) {
    const ov2_allocator *allocator = state->run->allocator;
    double min_width = min_width_at(state->placed, largest->gap), rise = 0;
    LIST(ov2_vec2) points = {0};
    ov2_vec2 longest = {0, 0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        contest found;
        find_region(state, key_member(regions[i]), &found);
        for (size_t c = 0; ok && c < found.region.count; c++) {
            vec3 corner = corner_in_space(&found, c);
            ov2_vec2 point = into_frame(&largest->axes, corner);
            ov2_vec2 reach = minus(point, largest->region.corners[0]);
            longest = dot(reach, reach) > dot(longest, longest) ? reach : longest;
            rise = greater(rise, fabs(dot3(minus3(corner, largest->axes.origin), largest->larger->normal)));
            ok = PUSH(allocator, &points, point);
        }
    }
    const convex *rim = &largest->region;
    *narrow = false;
    for (size_t i = 0; ok && rise <= min_width && i <= rim->count; i++) {
        ov2_vec2 along = i == rim->count ? longest : minus(rim->corners[(i + 1) % rim->count], rim->corners[i]);
        *narrow |= dot(along, along) > 0 && width_across(points.items, points.count, along) < min_width;
    }
    ov2_release(allocator, points.items);
    return ok;
}

static bool report_patch(patcher *state, ov2_finding_kind kind, const uint64_t *regions,
                         size_t count) {
    patch seen = {0};
    bool narrow = false;
    if (!survey_patch(state, regions, count, &seen) ||
        (!seen.wide && !check_narrow(state, regions, count, &seen.largest, &narrow))) {
        return false;
    }
    ov2_vec2 middle = middle_of(seen.largest.region.corners, seen.largest.region.count);
    ov2_finding finding = {kind, .uv_set = OV2_NONE,
                           .distance = fabs(ramp_at(&seen.largest.height, middle))};
    memcpy(finding.place, out_of_frame(&seen.largest.axes, middle).at, sizeof finding.place);
    for (size_t start = 0, end; start < state->sheets.count; start = end) {
        end = group_end(&state->sheets, start);
        if (!measure_heap(state, state->sheets.items + start, end - start, &finding.area)) {
            return false;
        }
    }
    if (kind == OV2_FINDING_ZFIGHT || seen.double_sided) {
        finding.severity = narrow ? OV2_SEVERITY_NOTE : OV2_SEVERITY_ERROR;
        finding.reason = narrow                       ? OV2_REASON_TINY
                         : kind == OV2_FINDING_ZFIGHT ? OV2_REASON_NONE
                                                      : OV2_REASON_DOUBLE_SIDED;
    }
    return ov2_add_finding(state->run, finding, &state->faces);
}

bool ov2_report_patches(audit *run, const surface *placed, ov2_finding_kind kind,
                        const key_list *pairs) {
    if (pairs->count == 0) {
        return true;
    }
    patcher state = {run, placed, pairs, sets_create(run->allocator, placed->count),
                     .layers = {.allocator = run->allocator}};
    key_list patches = {0};
    bool ok = state.heaps && join_regions(&state, &patches);
    for (size_t i = 0; ok && i < pairs->count; i++) {
        sets_join(state.heaps, key_group(pairs->items[i]), key_member(pairs->items[i]));
    }
    for (size_t start = 0, end; ok && start < patches.count; start = end) {
        end = group_end(&patches, start);
        ok = report_patch(&state, kind, patches.items + start, end - start);
    }
    ov2_release(run->allocator, patches.items);
    ov2_release(run->allocator, state.heaps);
    ov2_release(run->allocator, state.faces.items);
    ov2_release(run->allocator, state.sheets.items);
    ov2_free_coverage(&state.layers);
    return ok;
}
