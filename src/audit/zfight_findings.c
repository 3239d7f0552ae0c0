/* Grades each patch of contested surface. */
#include "audit/burial.h"
#include "audit/camera.h"

enum {
    POINTS_ON_LARGEST = 16,
    MOST_REGIONS_TRIED = 2048,
    PATCHES_IN_A_TASK = 32
};

typedef struct graded_patch {
    bool may_flicker; /* unless it is buried */
    ov2_finding finding;
} graded_patch;

typedef struct patch_work {
    const audit *run;
    const patch_map *map;
    const bvh *tree;
    graded_patch *graded; /* by patch */
} patch_work;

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
    for (size_t i = start; i < end && keep_going(counter, HEAVY_WORK); i++) {
        const patch *own = &work->map->patches.items[i];
        ov2_finding *finding = &work->graded[i].finding;
        contest found;
        find_region(work->map, own->largest, &found);
        exposure seen = {middle_of(found.region.corners, found.region.count), found.larger->normal};
        if (work->graded[i].may_flicker) {
            bool exposed = find_exposure(work, own, &found, &seen, counter);
            finding->severity = exposed ? OV2_SEVERITY_ERROR : OV2_SEVERITY_NOTE;
            finding->reason = !exposed                 ? OV2_REASON_BURIED
                              : work->map->same_facing ? OV2_REASON_NONE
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

static bool report_patch(audit *run, const patch_map *map, const patch *own, ov2_finding finding,
                         key_list *faces) {
    bool ok = true;
    for (size_t i = 0; ok && i < own->triangle_count; i++) {
        const placed_triangle *one = &map->placed->triangles[key_member(own->triangles[i])];
        ok = keep_going(run->meter, MEDIUM_WORK) &&
             (is_ground(one) || PUSH_METERED(run->allocator, run->meter, faces, one->face));
    }
    for (size_t i = 0; ok && run->options.keep_regions && i < own->count; i++) {
        ok = keep_region(run, map, key_member(own->regions[i]), &finding);
    }
    return ok && ov2_add_finding(run, finding, faces);
}

static graded_patch ungraded(const patch_map *map, const patch *own, meter *counter) {
    graded_patch blank = {
        .finding = {map->same_facing ? OV2_FINDING_ZFIGHT : OV2_FINDING_BACK_TO_BACK,
                    .uv_set = OV2_NONE, .area = own->area, .uv_group = OV2_NONE}};
    memcpy(blank.finding.low, own->low.at, sizeof own->low.at);
    memcpy(blank.finding.high, own->high.at, sizeof own->high.at);
    bool drawn = false;
    for (size_t i = 0; !drawn && i < own->count && keep_going(counter, HEAVY_WORK); i++) {
        contest found;
        find_region(map, key_member(own->regions[i]), &found);
        drawn =
            ov2_is_drawn_from(map->placed, &found, 1) || ov2_is_drawn_from(map->placed, &found, -1);
    }
    blank.may_flicker = drawn && !own->is_narrow;
    blank.finding.reason = drawn && own->is_narrow ? OV2_REASON_TINY : OV2_REASON_NONE;
    return blank;
}

bool ov2_report_patches(audit *run, const patch_map *map, bvh *tree) {
    size_t count = map->patches.count;
    patch_work work = {run, map, tree, ALLOCATE(run->allocator, graded_patch, count)};
    bool ok = work.graded != NULL, needs_bvh = false;
    for (size_t i = 0; ok && i < count; i++) {
        work.graded[i] = ungraded(map, &map->patches.items[i], run->meter);
        needs_bvh |= work.graded[i].may_flicker;
        ok = !has_stopped(run->meter);
    }
    begin_stage(run, 0.1, map->placed->count + 32 * count);
    ok = ok && (!needs_bvh || tree->primitives || ov2_build_bvh(&run->lent, map->placed, tree));
    ok = ok && parallel_for(&run->lent, count, PATCHES_IN_A_TASK, grade_patches, &work);
    key_list faces = {0};
    for (size_t i = 0; ok && i < count; i++) {
        ok = report_patch(run, map, &map->patches.items[i], work.graded[i].finding, &faces);
    }
    ov2_release(run->allocator, faces.items);
    ov2_release(run->allocator, work.graded);
    return ok;
}
