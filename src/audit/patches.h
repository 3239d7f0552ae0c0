/* Contested regions, gathered for people. */
#ifndef OV2_AUDIT_PATCHES_H
#define OV2_AUDIT_PATCHES_H

#include "audit/facet_tree.h"

/* A heap is facets joined by contests; it is deep if some of it lies three or more thick. The
 * search gives only some pairs of such a heap, so nothing may rely on having them all. A patch is
 * regions that adjoin, and takes in all of any deep heap. */
typedef struct patch_map {
    const surface *placed;
    key_list pairs;    /* a region is named by its place in these */
    uint32_t *heap_of; /* by facet */
    bool *deep;        /* by heap */
    key_list patches;  /* sorted (patch, region) */
} patch_map;

/* From sorted keys of contesting facets. Free the map whether or not this succeeds. */
bool ov2_map_patches(const audit *run, const surface *placed, const key_list *pairs,
                     patch_map *map);
void ov2_free_patch_map(const audit *run, patch_map *map);

/* Around the region, and this far beyond. */
search_box ov2_box_of_region(const contest *found, double reach);

/* Makes a finding of each patch. Builds the tree if it needs it. */
bool ov2_report_patches(audit *run, const patch_map *map, ov2_finding_kind kind, facet_tree *tree);

static inline item_pair pair_from(uint64_t key) {
    return (item_pair){key_group(key), key_member(key)};
}

static inline void find_region(const patch_map *map, uint32_t region, contest *found) {
    ov2_find_contest(map->placed, pair_from(map->pairs.items[region]), found);
}

static inline uint32_t heap_of_region(const patch_map *map, uint32_t region) {
    return map->heap_of[key_group(map->pairs.items[region])];
}

static inline vec3 corner_in_space(const contest *found, size_t corner) {
    return out_of_frame(&found->axes, found->region.corners[corner]);
}

#endif
