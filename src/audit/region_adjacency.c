/* Two regions adjoin if they come within two gaps. Most that do share a corner, so those are welded
 * first, and the pair search is left with few. */
#include "audit/patches.h"

#include "base/union_find.h"

/* A region in space. */
typedef struct placed_region {
    vec3 corners[CONVEX_CORNERS];
    size_t count;
    vec3 normal;
    double reach; /* how far beyond its corners it counts as lying */
} placed_region;

static aabb box_around(const vec3 *corners, size_t count, double reach) {
    vec3 low = corners[0], high = low;
    for (size_t c = 1; c < count; c++) {
        for (int axis = 0; axis < 3; axis++) {
            low.at[axis] = lesser(low.at[axis], corners[c].at[axis]);
            high.at[axis] = greater(high.at[axis], corners[c].at[axis]);
        }
    }
    return aabb_around(low, high, reach);
}

static void place_corners(const contest *found, double reach, placed_region *out) {
    assert(found->region.count >= 3);
    for (out->count = 0; out->count < found->region.count; out->count++) {
        out->corners[out->count] = corner_in_space(found, out->count);
    }
    out->normal = found->larger->normal;
    out->reach = reach + 0x1p-30 * sqrt(found->larger->area);
}

aabb ov2_box_of_region(const contest *found, double reach) {
    placed_region one;
    place_corners(found, reach, &one);
    return box_around(one.corners, one.count, one.reach);
}

/* The reach also bridges the overlaps that were too shallow to keep. */
static void place_region(const patch_map *map, uint32_t region, placed_region *out) {
    contest found;
    find_region(map, region, &found);
    place_corners(&found, greater(found.gap, least_depth_of(map->placed, found.smaller)), out);
}

/* Along a direction of unit length. */
static ov2_vec2 span_along(const placed_region *one, vec3 origin, vec3 direction) {
    ov2_vec2 span = {INFINITY, -INFINITY};
    for (size_t c = 0; c < one->count; c++) {
        double distance = dot3(minus3(one->corners[c], origin), direction);
        span = (ov2_vec2){lesser(span.x, distance), greater(span.y, distance)};
    }
    return (ov2_vec2){span.x - one->reach, span.y + one->reach};
}

static bool are_apart_along(const placed_region *a, const placed_region *b, vec3 direction) {
    if (!(dot3(direction, direction) >= DBL_MIN)) {
        return false;
    }
    direction = unit3(direction);
    ov2_vec2 first = span_along(a, a->corners[0], direction);
    ov2_vec2 second = span_along(b, a->corners[0], direction);
    return first.y < second.x || second.y < first.x;
}

static vec3 edge_of_region(const placed_region *one, size_t corner) {
    return minus3(one->corners[(corner + 1) % one->count], one->corners[corner]);
}

/* Along its edges too, which parts slivers that lie tip to tip. */
static bool has_separating_axis(const placed_region *own, const placed_region *other) {
    bool apart = are_apart_along(own, other, own->normal);
    for (size_t c = 0; !apart && c < own->count; c++) {
        vec3 edge = edge_of_region(own, c);
        apart = are_apart_along(own, other, cross3(edge, own->normal)) ||
                are_apart_along(own, other, edge);
    }
    return apart;
}

/* Where a region was kept when it was first placed. Its corners follow its normal. */
typedef struct kept_region {
    size_t start, count; /* a count of 0 if it is not kept */
    double reach;
} kept_region;

typedef struct region_joiner {
    const audit *run;
    const patch_map *map;
    uint32_t *sets;
    kept_region *kept; /* by region */
    LIST(vec3) points;
    bool failed;
} region_joiner;

/* The search asks for a few regions many times, and for most never. */
static void recall_region(region_joiner *state, uint32_t region, placed_region *out) {
    kept_region *kept = &state->kept[region];
    if (kept->count > 0) {
        out->count = kept->count;
        out->reach = kept->reach;
        out->normal = state->points.items[kept->start];
        for (size_t c = 0; c < kept->count; c++) {
            out->corners[c] = state->points.items[kept->start + 1 + c];
        }
        return;
    }
    place_region(state->map, region, out);
    size_t start = state->points.count;
    state->failed = state->failed || !keep_going(state->run->meter, HEAVY_WORK) ||
                    !RESERVE_METERED(state->run->allocator, state->run->meter, &state->points,
                                     start + 1 + out->count);
    if (!state->failed) {
        state->points.items[start] = out->normal;
        memcpy(state->points.items + start + 1, out->corners, out->count * sizeof(vec3));
        state->points.count += 1 + out->count;
        *kept = (kept_region){start, out->count, out->reach};
    }
}

/* Joins as it goes, so that regions that are connected already need no test. */
static size_t test_adjacency(const void *context, const item_pair *pairs, size_t count,
                             uint8_t *meets) {
    region_joiner *state = *(region_joiner *const *)context;
    size_t tests = 0;
    for (size_t i = 0; i < count; i++) {
        meets[i] = sets_root(state->sets, pairs[i].a) == sets_root(state->sets, pairs[i].b);
        if (meets[i]) {
            continue;
        }
        placed_region a, b;
        recall_region(state, pairs[i].a, &a);
        recall_region(state, pairs[i].b, &b);
        tests++;
        meets[i] = !has_separating_axis(&a, &b) && !has_separating_axis(&b, &a);
        if (meets[i]) {
            sets_join(state->sets, pairs[i].a, pairs[i].b);
        }
    }
    return tests * HEAVY_WORK;
}

/* Cuts just clear of the model, past one of its edges or over its plane. */
static size_t cut_regions(const void *context, uint32_t model, size_t choice, const uint32_t *items,
                          size_t count, uint8_t *sides) {
    region_joiner *state = *(region_joiner *const *)context;
    placed_region one;
    recall_region(state, model, &one);
    size_t corner = choice % (one.count + 1);
    vec3 direction =
        corner < one.count ? cross3(edge_of_region(&one, corner), one.normal) : one.normal;
    direction = dot3(direction, direction) >= DBL_MIN ? unit3(direction) : one.normal;
    vec3 origin = one.corners[0];
    double limit = span_along(&one, origin, direction).y + one.reach / 2;
    for (size_t i = 0; i < count; i++) {
        recall_region(state, items[i], &one);
        ov2_vec2 span = span_along(&one, origin, direction);
        sides[i] =
            (uint8_t)((span.x <= limit ? SIDE_LEFT : 0) | (span.y >= limit ? SIDE_RIGHT : 0));
    }
    return count * MEDIUM_WORK;
}

/* Of the cell that a corner is in. The offset keeps round numbers off the cells' sides. */
static uint32_t hash_of_cell(vec3 corner, double size) {
    uint64_t hash = 1;
    for (int axis = 0; axis < 3; axis++) {
        double place = corner.at[axis];
        hash = hash_number(hash, size > 0 ? floor(place / size + 0.37) : place);
    }
    return key_group(hash);
}

static bool weld_corners(const audit *run, const patch_map *map, aabb *boxes, uint32_t *sets) {
    key_list cells = {0}; /* (hash, region) */
    bool ok = RESERVE_METERED(run->allocator, run->meter, &cells, 3 * map->pairs.count);
    for (uint32_t region = 0; ok && region < map->pairs.count; region++) {
        placed_region one;
        place_region(map, region, &one);
        boxes[region] = box_around(one.corners, one.count, one.reach);
        ok = keep_going(run->meter, HEAVY_WORK) &&
             RESERVE_METERED(run->allocator, run->meter, &cells, cells.count + one.count);
        for (size_t c = 0; ok && c < one.count; c++) {
            cells.items[cells.count++] =
                make_key(hash_of_cell(one.corners[c], map->placed->least_gap), region);
        }
    }
    ok = ok && sort_keys(run, &cells);
    FOR_EACH_METERED (i, ok ? cells.count - 1 : 0, run->meter, MEDIUM_WORK) {
        uint32_t a = key_member(cells.items[i]), b = key_member(cells.items[i + 1]);
        /* Two cells may have one hash, but their regions' boxes then hardly ever meet. */
        if (key_group(cells.items[i]) == key_group(cells.items[i + 1]) &&
            aabbs_overlap(&boxes[a], &boxes[b])) {
            sets_join(sets, a, b);
        }
    }
    ov2_release(run->allocator, cells.items);
    return ok && !has_stopped(run->meter);
}

/* The test and the cut change the state, so the search gets no threads. */
static bool join_sets(region_joiner *state, const aabb *boxes, const uint32_t *labels) {
    const audit *run = state->run;
    size_t count = state->map->pairs.count;
    host alone = {run->lent.allocator, .meter = run->meter};
    search_items items = {boxes, &state, test_adjacency, cut_regions};
    key_list pairs = {0};
    bool ok = (state->kept = PAGED_ZEROED(run->allocator, run->meter, kept_region, count)) &&
              ov2_search(&alone, &items, &(search_query){NULL, count, .labels = labels}, &pairs);
    ov2_release(run->allocator, pairs.items);
    ov2_release(run->allocator, state->kept);
    ov2_release(run->allocator, state->points.items);
    return ok && !state->failed;
}

bool ov2_join_regions(const audit *run, const patch_map *map, aabb *boxes, uint32_t *sets) {
    size_t count = map->pairs.count;
    if (!weld_corners(run, map, boxes, sets)) {
        return false;
    }
    uint32_t *labels = ALLOCATE(run->allocator, uint32_t, count);
    bool is_one_set = true;
    FOR_EACH_METERED (i, labels ? count : 0, run->meter, LIGHT_WORK) {
        labels[i] = sets[i] = sets[sets[i]];
        is_one_set &= sets[i] == 0;
    }
    bool ok = labels && !has_stopped(run->meter) &&
              (is_one_set || join_sets(&(region_joiner){run, map, .sets = sets}, boxes, labels));
    ov2_release(run->allocator, labels);
    return ok;
}
