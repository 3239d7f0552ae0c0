/* The islands of a UV group, and which of them are copies of one another. */
#ifndef OV2_AUDIT_ISLANDS_H
#define OV2_AUDIT_ISLANDS_H

#include "audit/uv_group.h"

/* An island is triangles joined by edges that match in position and UV. A subisland is as much of
 * an island as is connected with one winding, so mirrored halves are two subislands. */
typedef struct uv_islands {
    uint32_t *island_of, *subisland_of; /* by triangle */
    size_t island_count, subisland_count;
    /* The edges that outline each subisland, as sorted keys of (subisland, 3 * triangle +
     * corner). */
    key_list boundary;
    rect *boxes; /* by island, in UV */
} uv_islands;

/* Subislands whose outlines coincide have one footprint. Islands made of the same footprints are
 * one family: copies of one another. With evidence, a copy of a part of an island takes the family
 * and footprints of the whole. Only islands that overlap something get either. */
typedef struct uv_stacks {
    uint32_t *footprint_of; /* by subisland: the first subisland of that footprint */
    uint32_t *rank_of;      /* by subisland: an order from its UVs, not from its faces' order */
    uint32_t *family_of;    /* by island */
    size_t family_count;
} uv_stacks;

/* Free each result whether or not the call succeeds. */
bool ov2_find_islands(const audit *run, const uv_group *group, uv_islands *found);
void ov2_free_islands(const audit *run, uv_islands *found);

/* The items that overlap are the members of keys. */
bool ov2_find_stacks(const audit *run, const uv_group *group, const uv_islands *islands,
                     const key_list *overlapping, uv_stacks *found);
void ov2_free_stacks(const audit *run, uv_stacks *found);

/* Rounding can flip a subisland of fewer texels than this. */
#define SLIVER_TEXELS 0.5

/* A bit that is above every rank. */
#define LAST_RANKS 0x80000000u

/* uv_subsets.c. The areas are those of the subislands, in texels. */
bool ov2_join_subsets(const audit *run, const uv_group *group, const uv_islands *islands,
                      const key_list *overlapping, const double *areas, uv_stacks *stacks);

/* How far over a tile's border UVs may reach without leaving it: half a texel of 2048. */
#define BORDER_SLACK 0x1p-12

static inline ov2_vec2 first_tile(rect box) {
    return (ov2_vec2){floor(box.low.x + BORDER_SLACK), floor(box.low.y + BORDER_SLACK)};
}

static inline bool spans_tiles(rect box) {
    return !(largest_part(minus(box.high, first_tile(box))) <= 1 + BORDER_SLACK);
}

static inline bool is_in_unit_square(rect box) {
    return lesser(box.low.x, box.low.y) >= -BORDER_SLACK &&
           greater(box.high.x, box.high.y) <= 1 + BORDER_SLACK;
}

#endif
