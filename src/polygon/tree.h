/* A tree of turned boxes over a row of items, each node a run of them (Ballard's strip tree, 1981).
 * Upright boxes would not do: those of long slanting edges all overlap. */
#ifndef OV2_POLYGON_TREE_H
#define OV2_POLYGON_TREE_H

#include "base/memory.h"
#include "base/placement.h"

typedef struct bound {
    ov2_vec2 center, axis, half;
} bound;

typedef struct item_run {
    uint32_t begin, end;
} item_run;

/* Node i has children 2i + 1 and 2i + 2, which halve its run. */
typedef struct tree {
    bound *nodes;
    uint32_t item_count, leaf_size;
} tree;

/* Item i is the points from starts[i] to starts[i + 1]. False when out of memory. */
bool ov2_build_tree(const ov2_allocator *allocator, tree *built, const ov2_vec2 *points,
                    const uint32_t *starts);

bound ov2_bound_around(const ov2_vec2 *points, size_t count);

/* An order in which near points tend to be near, for items that have none of their own. */
uint32_t ov2_curve_order(ov2_vec2 point, rect box);

/* A tree where it stands in the plane; or, with no nodes, a few items under one bound. */
typedef struct placed_tree {
    tree items;
    const placement *place;
    bound root;
    double padding; /* around every bound; covers rounding too */
} placed_tree;

/* More than the rounding in placing and comparing bounds, among coordinates of this size. */
static inline double rounding_slack(double magnitude) {
    return magnitude < 0x1p1000 ? 0x1p-46 * magnitude + 0x1p-1020 : INFINITY;
}

bound ov2_placed_bound(const bound *local, const placement *place);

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
