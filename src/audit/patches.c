#include "audit/patches.h"

#include "base/union_find.h"

static bool find_components(const audit *run, const key_list *pairs, patch_map *map) {
    if (!(map->component_of = sets_create(run->allocator, map->placed->count))) {
        return false;
    }
    FOR_EACH_METERED (i, pairs->count, run->meter, MEDIUM_WORK / 2) {
        sets_join(map->component_of, key_group(pairs->items[i]), key_member(pairs->items[i]));
    }
    map->deep = PAGED_ZEROED(run->allocator, run->meter, bool,
                             sets_number(map->component_of, map->placed->count));
    return map->deep && !has_stopped(run->meter);
}

/* A triangle whose regions add up to well over its own area has some of them on one another. */
static bool find_deep_components(const audit *run, const key_list *pairs, patch_map *map) {
    const placed_triangle *triangles = map->placed->triangles;
    float *shares = PAGED_ZEROED(run->allocator, run->meter, float, map->placed->count);
    for (size_t i = 0; shares && i < pairs->count && keep_going(run->meter, LIGHT_WORK); i++) {
        item_pair pair = pair_from(pairs->items[i]);
        bool *deep = &map->deep[map->component_of[pair.a]];
        if (!*deep && keep_going(run->meter, HEAVY_WORK)) {
            contest found;
            ov2_find_contest(map->placed, pair, &found);
            shares[pair.a] += (float)(found.area / triangles[pair.a].area);
            shares[pair.b] += (float)(found.area / triangles[pair.b].area);
            *deep = shares[pair.a] > 1.5f || shares[pair.b] > 1.5f;
        }
    }
    ov2_release(run->allocator, shares);
    return shares && !has_stopped(run->meter);
}

/* Of a deep component's pairs, keeps only enough to connect it. */
static bool keep_regions(const audit *run, const key_list *pairs, patch_map *map) {
    uint32_t *joined = sets_create(run->allocator, map->placed->count);
    bool ok = joined != NULL;
    for (size_t i = 0; ok && i < pairs->count; i++) {
        item_pair pair = pair_from(pairs->items[i]);
        if (!map->deep[map->component_of[pair.a]] ||
            sets_root(joined, pair.a) != sets_root(joined, pair.b)) {
            sets_join(joined, pair.a, pair.b);
            ok = PUSH_METERED(run->allocator, run->meter, &map->pairs, pairs->items[i]);
        }
        ok = ok && keep_going(run->meter, MEDIUM_WORK / 2);
    }
    ov2_release(run->allocator, joined);
    return ok && map->pairs.count <= MOST_FACES;
}

aabb ov2_box_of_region(const contest *found, double reach) {
    assert(found->region.count >= 3);
    aabb box;
    vec3 low = corner_in_space(found, 0), high = low;
    for (size_t c = 1; c < found->region.count; c++) {
        vec3 corner = corner_in_space(found, c);
        for (int axis = 0; axis < 3; axis++) {
            low.at[axis] = lesser(low.at[axis], corner.at[axis]);
            high.at[axis] = greater(high.at[axis], corner.at[axis]);
        }
    }
    reach += 0x1p-20 * sqrt(found->larger->area);
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = round_down(low.at[axis] - reach);
        box.high[axis] = round_up(high.at[axis] + reach);
    }
    return box;
}

/* Gives all regions of a deep component one set and one box, and lists the regions that have a
 * box. */
static bool box_regions(const audit *run, const patch_map *map, aabb *boxes, uint32_t *sets,
                        index_list *boxed) {
    uint32_t *leaders = PAGED_NONES(run->allocator, run->meter, map->placed->count);
    bool ok = leaders != NULL;
    for (uint32_t region = 0; ok && region < map->pairs.count && keep_going(run->meter, HEAVY_WORK);
         region++) {
        contest found;
        find_region(map, region, &found);
        boxes[region] = ov2_box_of_region(&found, found.gap);
        uint32_t component = component_of_region(map, region), leader = leaders[component];
        if (leader == OV2_NONE) {
            leaders[component] = map->deep[component] ? region : OV2_NONE;
            ok = PUSH(run->allocator, boxed, region);
            continue;
        }
        sets_join(sets, leader, region);
        for (int axis = 0; axis < 3; axis++) {
            boxes[leader].low[axis] = fminf(boxes[leader].low[axis], boxes[region].low[axis]);
            boxes[leader].high[axis] = fmaxf(boxes[leader].high[axis], boxes[region].high[axis]);
        }
    }
    ov2_release(run->allocator, leaders);
    return ok && !has_stopped(run->meter);
}

static bool join_regions(const audit *run, patch_map *map) {
    key_list *patches = &map->regions;
    size_t count = map->pairs.count;
    aabb *boxes = ALLOCATE(run->allocator, aabb, count);
    uint32_t *sets = sets_create(run->allocator, count);
    index_list boxed = {0};
    bool ok = boxes && sets && box_regions(run, map, boxes, sets, &boxed) &&
              ov2_search(&run->lent, &(search_items){.boxes = boxes},
                         &(search_query){boxed.items, .count = boxed.count}, patches) &&
              RESERVE_METERED(run->allocator, run->meter, patches, count);
    for (size_t i = 0; ok && i < patches->count; i++) {
        sets_join(sets, key_group(patches->items[i]), key_member(patches->items[i]));
        ok = keep_going(run->meter, MEDIUM_WORK / 2);
    }
    for (patches->count = 0; ok && patches->count < count; patches->count++) {
        uint32_t region = (uint32_t)patches->count;
        patches->items[region] = make_key(sets_root(sets, region), region);
        ok = keep_going(run->meter, 2 * LIGHT_WORK);
    }
    ov2_release(run->allocator, boxes);
    ov2_release(run->allocator, sets);
    ov2_release(run->allocator, boxed.items);
    return ok && sort_keys(run, patches);
}

bool ov2_map_patches(const audit *run, const surface *placed, const key_list *pairs,
                     bool same_facing, patch_map *map) {
    *map = (patch_map){.placed = placed, .same_facing = same_facing};
    return pairs->count == 0 ||
           (find_components(run, pairs, map) && find_deep_components(run, pairs, map) &&
            keep_regions(run, pairs, map) && join_regions(run, map) &&
            ov2_measure_patches(run, map));
}

void ov2_free_patch_map(const audit *run, patch_map *map) {
    ov2_release(run->allocator, map->pairs.items);
    ov2_release(run->allocator, map->component_of);
    ov2_release(run->allocator, map->deep);
    ov2_release(run->allocator, map->regions.items);
    ov2_release(run->allocator, map->triangles.items);
    ov2_release(run->allocator, map->patches.items);
}
