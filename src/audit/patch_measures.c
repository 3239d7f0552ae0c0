/* Sizes each patch. Regions overlap where three layers do, so those that might are flattened
 * together, and each spot counted once. */
#include "audit/patches.h"

#include "base/union_find.h"

enum {
    PATCHES_IN_A_TASK = 64
};

typedef struct measuring {
    const audit *run;
    const patch_map *map;
    const aabb *boxes;
    uint8_t *views;   /* by region outside heaps */
    uint32_t *groups; /* by the same; regions of one view may overlap only if they have one group */
    bool *failed;     /* by task */
} measuring;

/* Scratch space of one task. */
typedef struct patch_task {
    const measuring *work;
    meter *meter;
    key_list groups; /* (group, region) */
    coverage covers;
    /* Of the patch in hand. */
    patch *own;
    double largest_area;
    bool is_wide;
} patch_task;

/* Regions that lie on one another are connected by their triangles. Taking one view at a time keeps
 * the two sides of a solid apart. */
static bool group_regions(const measuring *work) {
    const audit *run = work->run;
    const patch_map *map = work->map;
    const placed_triangle *triangles = map->placed->triangles;
    size_t counts[3] = {0, 0, 0};
    FOR_EACH_METERED (i, map->first_outlined, run->meter, MEDIUM_WORK) {
        item_pair pair = pair_from(map->pairs.items[i]);
        const placed_triangle *a = &triangles[pair.a], *b = &triangles[pair.b];
        counts[work->views[i] = (uint8_t)view_of(a->area >= b->area ? a : b)]++;
    }
    for (int view = 0; view < 3 && !has_stopped(run->meter); view++) {
        if (counts[view] == 0) {
            continue;
        }
        uint32_t *sets = sets_create(run->allocator, map->placed->count);
        if (!sets) {
            return false;
        }
        FOR_EACH_METERED (i, map->first_outlined, run->meter, MEDIUM_WORK / 2) {
            if (work->views[i] == view) {
                sets_join(sets, key_group(map->pairs.items[i]), key_member(map->pairs.items[i]));
            }
        }
        FOR_EACH_METERED (i, map->first_outlined, run->meter, MEDIUM_WORK / 2) {
            if (work->views[i] == view) {
                work->groups[i] = sets_root(sets, key_group(map->pairs.items[i]));
            }
        }
        ov2_release(run->allocator, sets);
    }
    return !has_stopped(run->meter);
}

/* Finds a region, and notes in the patch all that it shows but its area. */
static bool visit_region(patch_task *state, uint32_t region, contest *found) {
    patch *own = state->own;
    own->has_contest |= find_region(state->work->map, region, found);
    state->is_wide |= found->wide;
    if (found->area > state->largest_area) {
        state->largest_area = found->area;
        own->largest = region;
    }
    for (size_t c = 0; c < found->region.count; c++) {
        vec3 corner = corner_in_space(found, c);
        for (int axis = 0; axis < 3; axis++) {
            own->low.at[axis] = lesser(own->low.at[axis], corner.at[axis]);
            own->high.at[axis] = greater(own->high.at[axis], corner.at[axis]);
        }
    }
    return keep_going(state->meter, HEAVY_WORK);
}

/* Adds the area of those regions of a group that have one view. */
static bool measure_view(patch_task *state, const uint64_t *regions, size_t count, int view) {
    double area = 0, flattened = 0; /* of all, added up */
    FOR_EACH_METERED (i, count, state->meter, LIGHT_WORK) {
        uint32_t region = key_member(regions[i]);
        contest found;
        if (state->work->views[region] != view) {
            continue;
        }
        if (!visit_region(state, region, &found)) {
            return false;
        }
        area += found.area;
        flattened += found.area * fabs(found.larger->normal.at[view]);
        ov2_vec2 corners[CONVEX_CORNERS];
        for (size_t c = 0; count > 1 && c < found.region.count; c++) {
            corners[c] = drop_axis(corner_in_space(&found, c), view);
        }
        if (count > 1 && !ov2_add_cover(&state->covers, corners, found.region.count, region)) {
            return false;
        }
    }
    covered flat = {.area = flattened};
    bool ok = count == 1 || ov2_measure_coverage(&state->covers, 1, &flat);
    state->own->area += flattened > 0 ? area * lesser(flat.area / flattened, 1) : 0;
    return ok && !has_stopped(state->meter);
}

static bool measure_patch(patch_task *state, patch *own) {
    const measuring *work = state->work;
    const ov2_allocator *allocator = work->run->allocator;
    state->own = own;
    state->largest_area = -1;
    state->is_wide = false;
    own->low = (vec3){{INFINITY, INFINITY, INFINITY}};
    own->high = (vec3){{-INFINITY, -INFINITY, -INFINITY}};
    key_list *groups = &state->groups;
    groups->count = 0;
    bool ok = RESERVE_METERED(allocator, state->meter, groups, own->count);
    for (size_t i = 0; ok && i < own->count; i++) {
        uint32_t region = key_member(own->regions[i]);
        contest found;
        if (region < work->map->first_outlined) {
            groups->items[groups->count++] = make_key(work->groups[region], region);
            ok = keep_going(state->meter, LIGHT_WORK);
        } else {
            ok = visit_region(state, region, &found);
        }
    }
    ok = ok && ov2_sort_keys_metered(allocator, state->meter, groups);
    for (size_t start = 0, end; ok && start < groups->count; start = end) {
        end = group_end(groups, start);
        for (int view = 0; ok && view < 3; view++) {
            ok = measure_view(state, groups->items + start, end - start, view);
        }
    }
    own->is_narrow =
        ok && !state->is_wide && ov2_is_narrow(work->map, work->boxes, own, state->meter);
    return ok;
}

static void measure_some(void *context, size_t start, size_t end, meter *counter) {
    const measuring *work = context;
    patch_task state = {work, counter, .covers = {work->run->allocator, .meter = counter}};
    bool ok = true;
    for (size_t i = start; ok && i < end; i++) {
        ok = measure_patch(&state, &work->map->patches.items[i]);
    }
    work->failed[start / PATCHES_IN_A_TASK] = !ok;
    ov2_release(work->run->allocator, state.groups.items);
    ov2_free_coverage(&state.covers);
}

bool ov2_measure_patches(const audit *run, patch_map *map, const aabb *boxes) {
    size_t tasks = chunks_in(map->patches.count, PATCHES_IN_A_TASK);
    measuring work = {run,
                      map,
                      boxes,
                      ALLOCATE(run->allocator, uint8_t, map->first_outlined),
                      ALLOCATE(run->allocator, uint32_t, map->first_outlined),
                      ALLOCATE(run->allocator, bool, tasks)};
    bool ok = work.views && work.groups && work.failed && group_regions(&work) &&
              parallel_for(&run->lent, map->patches.count, PATCHES_IN_A_TASK, measure_some, &work);
    for (size_t i = 0; ok && i < tasks; i++) {
        ok = !work.failed[i];
    }
    ov2_release(run->allocator, work.views);
    ov2_release(run->allocator, work.groups);
    ov2_release(run->allocator, work.failed);
    return ok;
}
