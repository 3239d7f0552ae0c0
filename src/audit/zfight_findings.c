/* Sizes and grades each patch of contested surface. */
#include "audit/burial.h"
#include "audit/camera.h"
#include "audit/coverage.h"

enum {
    POINTS_ON_LARGEST = 16,
    MOST_REGIONS_TRIED = 2048,
    PATCHES_IN_A_TASK = 32
};

/* What is known of a patch, step by step. */
typedef struct patch {
    const uint64_t *regions;
    size_t count;
    uint32_t largest; /* region */
    bool measured;    /* false after a failure */
    bool may_flicker; /* unless it is buried */
    ov2_finding finding;
} patch;

typedef struct patch_work {
    const audit *run;
    const patch_map *map;
    const bvh *tree;
    LIST(patch) patches;
} patch_work;

/* Scratch space of one task that measures patches. */
typedef struct patch_task {
    const audit *run;
    const patch_map *map;
    meter *meter;
    key_list components; /* (component, region) of the patch in hand */
    key_list layers;     /* (view, region or triangle) of the component in hand */
    coverage covers;
} patch_task;

static bool is_same_facing(ov2_finding_kind kind) {
    switch (kind) {
    case OV2_FINDING_ZFIGHT:
        return true;
    case OV2_FINDING_BACK_TO_BACK:
        break;
    case OV2_FINDING_UV_OVERLAP:
    case OV2_FINDING_UV_FOLD:
    case OV2_FINDING_UV_STACK:
    case OV2_FINDING_UV_DEGENERATE:
    case OV2_FINDING_UV_MISSING:
    case OV2_FINDING_UV_PADDING:
    case OV2_FINDING_UV_RANGE:
    case OV2_FINDING_UV_FLIPPED:
        assert(false && "a patch is not a UV finding");
    }
    return false;
}

/* The axis direction along which a triangle is best projected. Back-to-back triangles share one. */
static uint32_t view_of(const placed_triangle *one, ov2_finding_kind kind) {
    int axis = longest_axis(one->normal);
    return (uint32_t)(2 * axis + (is_same_facing(kind) && one->normal.at[axis] < 0));
}

/* Adds a triangle of a deep component, or a region of another, flattened. Adds its area to sizes.x,
 * and what flattening leaves of that to sizes.y. */
static bool add_flattened(patch_task *state, bool deep, uint32_t item, int axis, ov2_vec2 *sizes) {
    const placed_triangle *one = &state->map->placed->triangles[deep ? item : 0];
    convex_polygon flat = {.count = 3};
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
    return (deep || keep_going(state->meter, HEAVY_WORK)) &&
           ov2_add_cover(&state->covers, flat.corners, flat.count, item);
}

/* Counts each spot of a component once: what its regions cover, or if it is deep, what two of its
 * triangles do. */
static bool measure_component(patch_task *state, ov2_finding_kind kind, const uint64_t *regions,
                              size_t count, double *area) {
    const ov2_allocator *allocator = state->run->allocator;
    const patch_map *map = state->map;
    key_list *layers = &state->layers;
    bool deep = map->deep[key_group(regions[0])], ok = RESERVE(allocator, layers, 2 * count);
    layers->count = 0;
    FOR_EACH_METERED (i, ok ? count : 0, state->meter, MEDIUM_WORK) {
        item_pair pair = pair_from(map->pairs.items[key_member(regions[i])]);
        uint32_t view = view_of(&map->placed->triangles[pair.a], kind);
        layers->items[layers->count++] = make_key(view, deep ? pair.a : key_member(regions[i]));
        layers->items[layers->count++] = make_key(view, deep ? pair.b : key_member(regions[i]));
    }
    ok = ok && ov2_sort_keys_metered(allocator, state->meter, layers);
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
static bool check_narrow(patch_task *state, const uint64_t *regions, size_t count,
                         const contest *largest, bool *narrow) {
    const ov2_allocator *allocator = state->run->allocator;
    double min_width = min_width_at(state->map->placed, largest->gap), rise = 0;
    LIST(ov2_vec2) points = {0};
    ov2_vec2 longest = {0, 0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        contest found;
        find_region(state->map, key_member(regions[i]), &found);
        ok = keep_going(state->meter, HEAVY_WORK);
        for (size_t c = 0; ok && c < found.region.count; c++) {
            vec3 corner = corner_in_space(&found, c);
            ov2_vec2 point = into_frame(&largest->axes, corner);
            ov2_vec2 reach = minus(point, largest->region.corners[0]);
            longest = dot(reach, reach) > dot(longest, longest) ? reach : longest;
            rise = greater(
                rise, fabs(dot3(minus3(corner, largest->axes.origin), largest->larger->normal)));
            ok = PUSH_METERED(allocator, state->meter, &points, point);
        }
    }
    const convex_polygon *rim = &largest->region;
    *narrow = false;
    for (size_t i = 0; ok && rise <= min_width && i <= rim->count; i++) {
        ov2_vec2 along =
            i == rim->count ? longest : minus(rim->corners[(i + 1) % rim->count], rim->corners[i]);
        *narrow |=
            dot(along, along) > 0 && width_across(points.items, points.count, along) < min_width;
        ok = count_pass(state->meter, points.count, LIGHT_WORK);
    }
    ov2_release(allocator, points.items);
    return ok;
}

static void add_to_box(const contest *found, ov2_finding *finding) {
    for (size_t c = 0; c < found->region.count; c++) {
        vec3 corner = corner_in_space(found, c);
        for (int axis = 0; axis < 3; axis++) {
            finding->low[axis] = lesser(finding->low[axis], corner.at[axis]);
            finding->high[axis] = greater(finding->high[axis], corner.at[axis]);
        }
    }
}

static bool measure_patch(patch_task *state, patch *own) {
    const surface *placed = state->map->placed;
    contest largest;
    find_region(state->map, own->largest = key_member(own->regions[0]), &largest);
    bool wide = false, drawn = false, narrow = false;
    bool ok = true;
    state->components.count = 0;
    for (size_t i = 0; ok && i < own->count; i++) {
        uint32_t region = key_member(own->regions[i]);
        contest found = largest;
        if (i > 0) {
            find_region(state->map, region, &found);
        }
        if (found.area > largest.area) {
            largest = found;
            own->largest = region;
        }
        wide |= found.wide;
        drawn |= ov2_is_drawn_from(placed, &found, 1) || ov2_is_drawn_from(placed, &found, -1);
        add_to_box(&found, &own->finding);
        ok = keep_going(state->meter, HEAVY_WORK) &&
             PUSH(state->run->allocator, &state->components,
                  make_key(component_of_region(state->map, region), region));
    }
    ok = ok && ov2_sort_keys_metered(state->run->allocator, state->meter, &state->components);
    for (size_t start = 0, end; ok && start < state->components.count; start = end) {
        end = group_end(&state->components, start);
        ok = measure_component(state, own->finding.kind, state->components.items + start,
                               end - start, &own->finding.area);
    }
    ok = ok && (!drawn || wide || check_narrow(state, own->regions, own->count, &largest, &narrow));
    own->may_flicker = drawn && !narrow;
    own->finding.reason = narrow ? OV2_REASON_TINY : OV2_REASON_NONE;
    return ok;
}

static void measure_patches(void *context, size_t start, size_t end, meter *own) {
    const patch_work *work = context;
    patch_task state = {work->run, work->map, own, .covers = {work->run->allocator, .meter = own}};
    for (size_t i = start; i < end; i++) {
        work->patches.items[i].measured = measure_patch(&state, &work->patches.items[i]);
    }
    ov2_release(work->run->allocator, state.components.items);
    ov2_release(work->run->allocator, state.layers.items);
    ov2_free_coverage(&state.covers);
}

/* Casts many rays from the largest region, and then a few from each other, or from a sample if
 * there are very many. */
static bool find_exposure(const patch_work *work, const patch *own, contest *found, exposure *seen,
                          meter *counter) {
    const ray_scene scene = {work->map->placed, work->tree, counter};
    if (ov2_find_exposure(&scene, found, POINTS_ON_LARGEST, seen)) {
        return true;
    }
    for (size_t i = 0; i < own->count && own->count > 1; i += 1 + own->count / MOST_REGIONS_TRIED) {
        contest other;
        find_region(work->map, key_member(own->regions[i]), &other);
        if (ov2_find_exposure(&scene, &other, own->count > 32 ? 0 : 6, seen)) {
            *found = other;
            return true;
        }
    }
    return false;
}

static void describe_place(const patch_work *state, const contest *found, exposure seen,
                           ov2_finding *finding) {
    vec3 place = out_of_frame(&found->axes, seen.place);
    memcpy(finding->place, place.at, sizeof finding->place);
    memcpy(finding->normal, seen.normal.at, sizeof finding->normal);
    finding->distance = fabs(value_at(&found->height, seen.place));
    const ov2_camera *camera = &state->run->options.camera;
    if (has_camera(camera)) {
        /* Twice the step, since each depth is also rounded on its way to the buffer. */
        double noise = NOISE * fabs(place.at[longest_axis(place)]);
        finding->flickers_from = distance_of_step(camera, greater(finding->distance - noise, 0));
        finding->cure = 2 * greater(state->map->placed->camera_step, noise);
    }
}

static void grade_patches(void *context, size_t start, size_t end, meter *counter) {
    const patch_work *work = context;
    for (patch *own = work->patches.items + start;
         own < work->patches.items + end && keep_going(counter, HEAVY_WORK); own++) {
        ov2_finding *finding = &own->finding;
        contest found;
        find_region(work->map, own->largest, &found);
        exposure seen = {middle_of(found.region.corners, found.region.count), found.larger->normal};
        if (own->may_flicker) {
            bool exposed = find_exposure(work, own, &found, &seen, counter);
            finding->severity = exposed ? OV2_SEVERITY_ERROR : OV2_SEVERITY_NOTE;
            finding->reason = !exposed                        ? OV2_REASON_BURIED
                              : is_same_facing(finding->kind) ? OV2_REASON_NONE
                                                              : OV2_REASON_DOUBLE_SIDED;
        }
        describe_place(work, &found, seen, finding);
    }
}

static bool keep_region(audit *run, const patch_map *map, uint32_t region, ov2_finding *finding) {
    contest found;
    find_region(map, region, &found);
    bool ok = keep_going(run->meter, HEAVY_WORK);
    for (size_t c = 2; ok && c < found.region.count; c++) {
        ok = PUSH_METERED(run->allocator, run->meter, &run->report->corners,
                          corner_in_space(&found, 0)) &&
             PUSH_METERED(run->allocator, run->meter, &run->report->corners,
                          corner_in_space(&found, c - 1)) &&
             PUSH_METERED(run->allocator, run->meter, &run->report->corners,
                          corner_in_space(&found, c));
        finding->triangle_count++;
    }
    return ok;
}

static bool report_patch(audit *run, const patch_map *map, patch *own, key_list *faces) {
    bool ok = true;
    for (size_t i = 0; ok && i < own->count; i++) {
        uint32_t region = key_member(own->regions[i]);
        item_pair pair = pair_from(map->pairs.items[region]);
        ok = keep_going(run->meter, MEDIUM_WORK) &&
             PUSH_METERED(run->allocator, run->meter, faces, map->placed->triangles[pair.a].face) &&
             PUSH_METERED(run->allocator, run->meter, faces, map->placed->triangles[pair.b].face) &&
             (!run->options.keep_regions || keep_region(run, map, region, &own->finding));
    }
    return ok && ov2_add_finding(run, own->finding, faces);
}

bool ov2_report_patches(audit *run, const patch_map *map, ov2_finding_kind kind, bvh *tree) {
    patch_work work = {run, map, .tree = tree};
    ov2_finding blank = {kind, .uv_set = OV2_NONE, .low = {INFINITY, INFINITY, INFINITY},
                         .high = {-INFINITY, -INFINITY, -INFINITY}, .uv_group = OV2_NONE};
    bool ok = true, needs_bvh = false;
    for (size_t start = 0, end; ok && start < map->patches.count; start = end) {
        end = group_end(&map->patches, start);
        ok = keep_going(run->meter, 2 * MEDIUM_WORK) &&
             PUSH_METERED(run->allocator, run->meter, &work.patches,
                          (patch){map->patches.items + start, end - start, .finding = blank});
    }
    begin_stage(run, 0.07, 8 * map->pairs.count);
    ok = ok &&
         parallel_for(&run->lent, work.patches.count, PATCHES_IN_A_TASK, measure_patches, &work);
    for (size_t i = 0; ok && i < work.patches.count; i++) {
        ok = keep_going(run->meter, MEDIUM_WORK / 2) && work.patches.items[i].measured;
        needs_bvh |= work.patches.items[i].may_flicker;
    }
    begin_stage(run, 0.1, map->placed->count + 32 * work.patches.count);
    ok = ok && (!needs_bvh || tree->primitives || ov2_build_bvh(&run->lent, map->placed, tree));
    ok =
        ok && parallel_for(&run->lent, work.patches.count, PATCHES_IN_A_TASK, grade_patches, &work);
    key_list faces = {0};
    for (size_t i = 0; ok && i < work.patches.count; i++) {
        ok = report_patch(run, map, &work.patches.items[i], &faces);
    }
    ov2_release(run->allocator, faces.items);
    ov2_release(run->allocator, work.patches.items);
    return ok;
}
