/* Makes a finding of each patch of contested surface. */
#include "audit/advice.h"
#include "audit/camera.h"
#include "audit/causes.h"
#include "audit/zfight_verdict.h"

enum {
    PATCHES_IN_A_TASK = 32,
    INSTANCES_IN_A_TASK = 4
};

typedef struct graded_patch {
    patch_verdict verdict;
    ov2_contest_cause cause;
    size_t first_side;
    bool is_drawn;
    bool is_graded; /* false after a failure */
} graded_patch;

typedef struct patch_work {
    judge blank;             /* which each task copies */
    graded_patch *graded;    /* by patch */
    uint8_t *sides;          /* by triangle, for each patch in turn */
    instance_bounds *bounds; /* by instance */
    double *specks;          /* by instance: the area of those on it */
    index_list samples;      /* a triangle of each instance that lies on a patch */
} patch_work;

static void bound_instances(void *context, size_t start, size_t end, meter *own) {
    const patch_work *work = context;
    const surface *placed = work->blank.placed;
    for (size_t i = start; i < end; i++) {
        size_t at = work->samples.items[i];
        uint32_t instance = key_group(placed->triangles[at].face);
        instance_bounds box = {placed->triangles[at].corners[0], placed->triangles[at].corners[0],
                               0};
        while (at > 0 && key_group(placed->triangles[at - 1].face) == instance &&
               keep_going(own, LIGHT_WORK)) {
            at--;
        }
        for (; at < placed->count && key_group(placed->triangles[at].face) == instance &&
               keep_going(own, MEDIUM_WORK / 2);
             at++, box.triangle_count++) {
            for (int axis = 0; axis < 3; axis++) {
                ov2_vec2 span = span_of_triangle(&placed->triangles[at], axis);
                box.low.at[axis] = lesser(box.low.at[axis], span.x);
                box.high.at[axis] = greater(box.high.at[axis], span.y);
            }
        }
        work->bounds[instance] = box;
    }
}

/* Lists the instances that are new. A triangle count marks those that are not. */
static bool list_instances(patch_work *work, const judge *state) {
    FOR_EACH_METERED (i, state->own->triangle_count, state->meter, MEDIUM_WORK) {
        const placed_triangle *one = triangle_of(state, i);
        if (!is_ground(one) && work->bounds[key_group(one->face)].triangle_count++ == 0 &&
            !PUSH(state->run->allocator, &work->samples, key_member(state->own->triangles[i]))) {
            return false;
        }
    }
    return !has_stopped(state->meter);
}

static bool prepare(patch_work *work, bvh *tree) {
    judge state = work->blank;
    const audit *run = state.run;
    bool needs_bvh = false;
    size_t side_count = 0;
    for (size_t i = 0; i < state.map->patches.count; i++) {
        state.own = &state.map->patches.items[i];
        graded_patch *graded = &work->graded[i];
        graded->first_side = side_count;
        graded->is_drawn = ov2_may_be_drawn(&state);
        side_count += state.own->triangle_count;
        needs_bvh = needs_bvh || (graded->is_drawn && !state.own->is_narrow) ||
                    (!state.map->same_facing && ov2_layers_coincide(&state));
        if (!list_instances(work, &state)) {
            return false;
        }
    }
    return (work->sides = ALLOCATE(run->allocator, uint8_t, side_count)) &&
           parallel_for(&run->lent, work->samples.count, INSTANCES_IN_A_TASK, bound_instances,
                        work) &&
           (!needs_bvh || tree->primitives || ov2_build_bvh(&run->lent, state.placed, tree));
}

static exposure middle_of_patch(const judge *state) {
    contest found;
    find_region(state->map, state->own->largest, &found);
    ov2_vec2 middle = middle_of(found.region.corners, found.region.count);
    return (exposure){out_of_frame(&found.axes, middle), found.larger->normal,
                      .distance = fabs(value_at(&found.height, middle))};
}

static void grade_patches(void *context, size_t start, size_t end, meter *counter) {
    const patch_work *work = context;
    judge state = work->blank;
    state.meter = counter;
    for (size_t i = start; i < end && !state.failed && keep_going(counter, 4 * HEAVY_WORK); i++) {
        state.own = &state.map->patches.items[i];
        graded_patch *graded = &work->graded[i];
        graded->verdict.place = middle_of_patch(&state);
        if (graded->is_drawn && state.own->is_narrow) {
            graded->verdict.reason = OV2_REASON_TINY;
        } else if (graded->is_drawn) {
            ov2_judge_patch(&state, &graded->verdict);
        }
        uint8_t *sides = work->sides + graded->first_side;
        bool are_twins = false;
        if (ov2_choose_sides(&state, sides, &are_twins)) {
            graded->cause = ov2_find_cause(&state, sides, are_twins);
            graded->is_graded = !state.failed;
        }
    }
}

static bool judge_with_images(const patch_work *work) {
    judge state = work->blank;
    image_cache images = {.run = state.run};
    state.images = &images;
    state.access = LOAD_IMAGES;
    bool ok = true;
    for (size_t i = 0; ok && i < state.map->patches.count; i++) {
        state.own = &state.map->patches.items[i];
        if (work->graded[i].is_graded && work->graded[i].verdict.needs_images) {
            ov2_judge_patch(&state, &work->graded[i].verdict);
        }
        ok = work->graded[i].is_graded && !state.failed && !images.failed &&
             keep_going(state.meter, MEDIUM_WORK);
    }
    ov2_free_image_cache(&images);
    return ok;
}

/* Adds `area` to each object that the patch lies on. Tells whether any then has too much. */
static bool add_to_objects(const patch_work *work, const patch *own, double area) {
    bool is_crowded = false;
    uint32_t last = OV2_NONE;
    FOR_EACH_METERED (i, own->triangle_count, work->blank.meter, MEDIUM_WORK) {
        const placed_triangle *one = &work->blank.placed->triangles[key_member(own->triangles[i])];
        if (!is_ground(one) && key_group(one->face) != last) {
            last = key_group(one->face);
            work->specks[last] += area;
            is_crowded |= work->specks[last] > ov2_area_for_specks(&work->bounds[last]);
        }
    }
    return is_crowded;
}

/* Specks that add up on one object are errors. Without `is_final`, this only asks for the images
 * of those that may. */
static bool add_up_specks(const patch_work *work, bool is_final) {
    const patch_map *map = work->blank.map;
    memset(work->specks, 0, work->blank.run->scene.instance_count * sizeof *work->specks);
    FOR_EACH_METERED (i, map->patches.count, work->blank.meter, LIGHT_WORK) {
        const patch_verdict *verdict = &work->graded[i].verdict;
        if (verdict->reason == OV2_REASON_SPECK) {
            add_to_objects(work, &map->patches.items[i], verdict->speck_area);
        }
    }
    FOR_EACH_METERED (i, map->patches.count, work->blank.meter, LIGHT_WORK) {
        patch_verdict *verdict = &work->graded[i].verdict;
        if (verdict->reason != OV2_REASON_SPECK ||
            !add_to_objects(work, &map->patches.items[i], 0)) {
            continue;
        }
        verdict->needs_images = verdict->is_guess;
        if (is_final) {
            verdict->severity = OV2_SEVERITY_ERROR;
            verdict->reason = map->same_facing ? OV2_REASON_NONE : OV2_REASON_DOUBLE_SIDED;
        }
    }
    return !has_stopped(work->blank.meter);
}

static ov2_finding finding_for(const audit *run, const patch_map *map, const patch *own,
                               const graded_patch *graded) {
    const exposure *seen = &graded->verdict.place;
    ov2_finding finding = {map->same_facing ? OV2_FINDING_ZFIGHT : OV2_FINDING_BACK_TO_BACK,
                           graded->verdict.severity,
                           graded->verdict.reason,
                           .uv_set = OV2_NONE,
                           .area = own->area,
                           .distance = seen->distance,
                           .uv_group = OV2_NONE,
                           .cause = graded->cause,
                           .visibility = graded->verdict.visibility};
    memcpy(finding.low, own->low.at, sizeof finding.low);
    memcpy(finding.high, own->high.at, sizeof finding.high);
    memcpy(finding.place, seen->place.at, sizeof finding.place);
    memcpy(finding.normal, seen->normal.at, sizeof finding.normal);
    if (finding.severity != OV2_SEVERITY_NOTE) {
        finding.advice = ov2_advice_on_contest(&finding, graded->verdict.is_unsure);
    }
    const ov2_camera *camera = &run->options.camera;
    if (has_camera(camera)) {
        /* Twice the step, since each depth is also rounded on its way to the buffer. */
        double noise = NOISE * greater(fabs(own->low.at[longest_axis(own->low)]),
                                       fabs(own->high.at[longest_axis(own->high)]));
        finding.flickers_from = distance_of_step(camera, greater(finding.distance - noise, 0));
        finding.cure = 2 * greater(map->placed->camera_step, noise);
    }
    return finding;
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

static bool report_patch(audit *run, const patch_work *work, size_t index, key_list *faces,
                         key_list *moved) {
    const patch_map *map = work->blank.map;
    const patch *own = &map->patches.items[index];
    const uint8_t *sides = work->sides + work->graded[index].first_side;
    ov2_finding finding = finding_for(run, map, own, &work->graded[index]);
    bool ok = true;
    for (size_t i = 0; ok && i < own->triangle_count; i++) {
        const placed_triangle *one = &map->placed->triangles[key_member(own->triangles[i])];
        ok = keep_going(run->meter, MEDIUM_WORK) &&
             (is_ground(one) ||
              (PUSH_METERED(run->allocator, run->meter, faces, one->face) &&
               (!sides[i] || PUSH_METERED(run->allocator, run->meter, moved, one->face))));
    }
    for (size_t i = 0; ok && run->options.keep_regions && i < own->count; i++) {
        ok = keep_region(run, map, key_member(own->regions[i]), &finding);
    }
    return ok && ov2_add_contest(run, finding, faces, moved);
}

bool ov2_report_patches(audit *run, const patch_map *map, bvh *tree) {
    size_t count = map->patches.count;
    begin_stage(run, 0.1, map->placed->count + 32 * count);
    if (count == 0) {
        return !has_stopped(run->meter);
    }
    patch_work work = {.graded = PAGED_ZEROED(run->allocator, run->meter, graded_patch, count),
                       .bounds = PAGED_ZEROED(run->allocator, run->meter, instance_bounds,
                                              run->scene.instance_count),
                       .specks = ALLOCATE(run->allocator, double, run->scene.instance_count)};
    work.blank = (judge){run, map, map->placed, tree, work.bounds, .meter = run->meter};
    bool ok = work.graded && work.bounds && work.specks && prepare(&work, tree) &&
              parallel_for(&run->lent, count, PATCHES_IN_A_TASK, grade_patches, &work) &&
              judge_with_images(&work) && add_up_specks(&work, false) && judge_with_images(&work) &&
              add_up_specks(&work, true);
    key_list faces = {0}, moved = {0};
    for (size_t i = 0; ok && i < count; i++) {
        ok = report_patch(run, &work, i, &faces, &moved);
    }
    ov2_release(run->allocator, faces.items);
    ov2_release(run->allocator, moved.items);
    ov2_release(run->allocator, work.graded);
    ov2_release(run->allocator, work.sides);
    ov2_release(run->allocator, work.bounds);
    ov2_release(run->allocator, work.specks);
    ov2_release(run->allocator, work.samples.items);
    return ok;
}
