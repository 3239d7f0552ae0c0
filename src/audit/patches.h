/* Groups what is covered twice into patches, each of which is one finding. */
#ifndef OV2_AUDIT_PATCHES_H
#define OV2_AUDIT_PATCHES_H

#include "audit/bvh.h"
#include "audit/coverage.h"
#include "audit/overlap_graph.h"

/* A connected piece of what is covered twice, with all of any heap that it meets. Its regions are
 * convex and together cover it, but they may overlap, and how it is cut into them means nothing. A
 * region's two triangles overlap in its plane, but in a heap they need not cover it, and other
 * layers may lie there too. */
typedef struct patch {
    const uint64_t *regions; /* keys, whose members are for find_region */
    size_t count;
    const uint64_t *triangles; /* keys, whose members are all that lie on it, ascending */
    size_t triangle_count;
    uint32_t largest; /* region */
    double area;      /* each spot counts once */
    vec3 low, high;
    bool is_narrow;   /* the whole of it, than the least width */
    bool is_sampled;  /* its regions cover only some of it, and its area is an estimate */
    bool lacks_pairs; /* some of its overlaps are not among its regions */
    bool has_contest; /* some two of its triangles do */
} patch;

/* The first regions are where a pair overlaps. Those of heaps follow, and have outlines. */
typedef struct patch_map {
    const surface *placed;
    bool same_facing;
    key_list pairs; /* by region */
    size_t first_outlined;
    piece_list outlines;         /* in their pairs' axes */
    key_list regions, triangles; /* sorted (patch, region) and (patch, triangle) */
    LIST(patch) patches;
} patch_map;

/* Takes over the graph's pairs. Free the map whether or not this succeeds. */
bool ov2_map_patches(const audit *run, overlap_graph *graph, patch_map *map);
void ov2_free_patch_map(const audit *run, patch_map *map);

/* Around the region, and this far beyond. */
aabb ov2_box_of_region(const contest *found, double reach);

/* Makes a finding of each patch. Builds the BVH if it needs it. */
bool ov2_report_patches(audit *run, const patch_map *map, bvh *tree);

/* Says whether the region is a contest of its two triangles. */
static inline bool find_region(const patch_map *map, uint32_t region, contest *found) {
    assert(region < map->pairs.count);
    item_pair pair = pair_from(map->pairs.items[region]);
    if (region < map->first_outlined) {
        return ov2_find_contest(map->placed, pair, found);
    }
    size_t outline = region - map->first_outlined, start = start_of_piece(&map->outlines, outline);
    ov2_describe_region(map->placed, pair, map->outlines.corners.items + start,
                        map->outlines.ends.items[outline] - start, found);
    return false;
}

/* The axis along which a triangle is best flattened. The weights keep a tie, which rounding would
 * decide, away from the slopes that people build. */
static inline int view_of(const placed_triangle *one) {
    const double *normal = one->normal.at;
    return longest_axis((vec3){{normal[0], 1.0137 * normal[1], 0.9871 * normal[2]}});
}

/* The steps of ov2_map_patches follow. */

/* A heap's regions run from the first to the next heap's first. */
typedef struct heap_extent {
    size_t first_region;
    double area;
    bool is_sampled;
} heap_extent;

/* heap_regions.c. Adds the regions of each heap. */
bool ov2_add_heap_regions(const audit *run, const overlap_graph *graph, patch_map *map,
                          heap_extent *extents);

/* region_adjacency.c. Sets each region's box, and joins the sets of those that adjoin. */
bool ov2_join_regions(const audit *run, const patch_map *map, aabb *boxes, uint32_t *sets);

/* patch_measures.c. Adds to each patch's area that of its regions outside heaps, and sets the rest
 * of its measures. */
bool ov2_measure_patches(const audit *run, patch_map *map, const aabb *boxes);

/* patch_width.c. For a patch with no wide region. */
bool ov2_is_narrow(const patch_map *map, const aabb *boxes, const patch *own, meter *counter);

#endif
