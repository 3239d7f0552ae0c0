/* Groups contested regions into patches, each of which is one finding. */
#ifndef OV2_AUDIT_PATCHES_H
#define OV2_AUDIT_PATCHES_H

#include "audit/bvh.h"

/* A connected piece of what is covered twice. Its regions are convex and together cover it, but
 * they may overlap, and how it is cut into them means nothing. A region's two triangles contest in
 * its plane, but in a heap they need not cover all of it, and other layers may lie there too. */
typedef struct patch {
    const uint64_t *regions; /* keys, whose members are for find_region */
    size_t count;
    const uint64_t *triangles; /* keys, whose members are all that lie on it, ascending */
    size_t triangle_count;
    uint32_t largest; /* region */
    double area;      /* each spot counts once */
    vec3 low, high;
    bool is_narrow; /* the whole of it, than the least width */
} patch;

/* A component is triangles that contests connect; it is deep if some of it lies three or more
 * thick. The search gives only some pairs of a deep component, so nothing may rely on having them
 * all. A patch is regions that adjoin, and takes in all of any deep component. */
typedef struct patch_map {
    const surface *placed;
    key_list pairs;              /* a region is named by its place in these */
    uint32_t *component_of;      /* by triangle */
    bool *deep;                  /* by component */
    key_list regions, triangles; /* sorted (patch, region) and (patch, triangle) */
    bool same_facing;
    LIST(patch) patches;
} patch_map;

/* From sorted keys of contesting triangles. Free the map whether or not this succeeds. */
bool ov2_map_patches(const audit *run, const surface *placed, const key_list *pairs,
                     bool same_facing, patch_map *map);
void ov2_free_patch_map(const audit *run, patch_map *map);

bool ov2_measure_patches(const audit *run, patch_map *map);

/* Around the region, and this far beyond. */
aabb ov2_box_of_region(const contest *found, double reach);

/* Makes a finding of each patch. Builds the BVH if it needs it. */
bool ov2_report_patches(audit *run, const patch_map *map, bvh *tree);

static inline item_pair pair_from(uint64_t key) {
    return (item_pair){key_group(key), key_member(key)};
}

static inline void find_region(const patch_map *map, uint32_t region, contest *found) {
    assert(region < map->pairs.count);
    ov2_find_contest(map->placed, pair_from(map->pairs.items[region]), found);
}

static inline uint32_t component_of_region(const patch_map *map, uint32_t region) {
    return map->component_of[key_group(map->pairs.items[region])];
}

static inline vec3 corner_in_space(const contest *found, size_t corner) {
    return out_of_frame(&found->axes, found->region.corners[corner]);
}

#endif
