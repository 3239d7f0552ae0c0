/* A bounding volume hierarchy of oriented boxes (OBBs) over a row of items, each node a run of them
 * (Ballard's strip tree, 1981). AABBs would not do: those of long slanting edges all overlap. */
#ifndef OV2_POLYGON_OBB_TREE_H
#define OV2_POLYGON_OBB_TREE_H

#include "base/memory.h"
#include "base/placement.h"

typedef struct obb {
    ov2_vec2 center, axis, half;
} obb;

typedef struct item_run {
    uint32_t begin, end;
} item_run;

/* Node i has children 2i + 1 and 2i + 2, which halve its run. */
typedef struct obb_tree {
    obb *nodes;
    uint32_t item_count, leaf_size;
} obb_tree;

/* Each item is a run of the points, which begins where the last one ends or within it. The box
 * holds them all. False when out of memory. */
bool ov2_build_obb_tree(const ov2_allocator *allocator, obb_tree *built, const ov2_vec2 *points,
                        const item_run *items, rect box);

obb ov2_obb_around(const ov2_vec2 *points, size_t count);

/* The point's place along a Z-order curve through the box, on which near points tend to be near. */
uint32_t ov2_morton_code(ov2_vec2 point, rect box);

/* A tree with its placement in the plane; or, with no nodes, a few items under one OBB. */
typedef struct placed_tree {
    obb_tree items;
    const placement *place;
    obb root;
    double padding; /* around every OBB; covers rounding too */
} placed_tree;

/* More than the rounding in placing and comparing OBBs, among coordinates of this size. */
static inline double rounding_slack(double magnitude) {
    return magnitude < 0x1p1000 ? 0x1p-46 * magnitude + 0x1p-1020 : INFINITY;
}

obb ov2_placed_obb(const obb *local, const placement *place);

/* A traversal of two trees together. */
typedef struct walk {
    /* Gets each pair of leaves that may be within reach, nearer ones sooner. False ends the walk.
     */
    bool (*visit)(struct walk *self, item_run a, item_run b);
    double reach;   /* a visit may lessen it */
    ov2_vec2 shift; /* of A */
    /* Passes over a run of A's items if it returns false. May be NULL. */
    bool (*wants)(const struct walk *self, item_run a);
} walk;

void ov2_walk(walk *self, const placed_tree *a, const placed_tree *b);

#endif
