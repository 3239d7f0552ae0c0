/* Finds the facets along a ray or in a box. */
#ifndef OV2_AUDIT_FACET_TREE_H
#define OV2_AUDIT_FACET_TREE_H

#include "audit/surface.h"
#include "base/quad.h"

enum {
    BRANCHES = 4,
    IN_A_LEAF = 8,
    DEEPEST_TREE = 64
};

/* The fourth numbers only fill a vector, so the facet's number takes the place of one. */
typedef struct boxed_facet {
    float low[4], high[3];
    uint32_t facet;
} boxed_facet;

ALWAYS_INLINE quad high_side(const boxed_facet *box) {
    return (quad)((whole_quad)load_quad((const char *)box + offsetof(boxed_facet, high)) &
                  (whole_quad){-1, -1, -1, 0});
}

/* A branch with a count is a leaf, of the facets from `start` on. Any other leads to the node that
 * is `start` places after this one; an unused one has an empty box. */
typedef struct facet_node {
    float sides[2][3][BRANCHES]; /* low and high, by axis */
    uint32_t start[BRANCHES], count[BRANCHES];
} facet_node;

typedef LIST(facet_node) node_list;

/* Zeroed, it is not yet built. */
typedef struct facet_tree {
    node_list nodes;
    boxed_facet *facets;
} facet_tree;

/* For a surface with at least one facet that is not thin. False after a failure. */
bool ov2_build_facet_tree(const host *lent, const surface *placed, facet_tree *tree);
void ov2_free_facet_tree(const ov2_allocator *allocator, facet_tree *tree);

typedef struct facet_visitor {
    /* Gets at least the facets sought; along a ray, nearer ones sooner. False ends the search. */
    bool (*visit)(struct facet_visitor *self, uint32_t facet);
    double reach; /* along a ray; a visit may lessen it */
    meter *meter; /* a cancel ends the search too */
} facet_visitor;

/* facet_walk.c */
void ov2_facets_along(const facet_tree *tree, vec3 from, vec3 direction, facet_visitor *visitor);
void ov2_facets_in(const facet_tree *tree, const search_box *box, facet_visitor *visitor);

#endif
