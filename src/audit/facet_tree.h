/* Finds the facets along a ray or in a box. */
#ifndef OV2_AUDIT_FACET_TREE_H
#define OV2_AUDIT_FACET_TREE_H

#include "audit/surface.h"

/* A leaf has facets; any other node's children are the next node and node `start`. */
typedef struct facet_node {
    search_box box;
    uint32_t start, count;
} facet_node;

/* Zeroed, it is not yet built. */
typedef struct facet_tree {
    LIST(facet_node) nodes;
    key_list order; /* (place on a space-filling curve, facet) */
} facet_tree;

/* For a surface with at least one facet. False when out of memory. */
bool ov2_build_facet_tree(const ov2_allocator *allocator, const surface *placed, facet_tree *tree);
void ov2_free_facet_tree(const ov2_allocator *allocator, facet_tree *tree);

typedef struct facet_visitor {
    /* Gets at least the facets sought; along a ray, nearer ones sooner. False ends the search. */
    bool (*visit)(struct facet_visitor *self, uint32_t facet);
    double reach; /* along a ray; a visit may lessen it */
} facet_visitor;

void ov2_facets_along(const facet_tree *tree, vec3 from, vec3 direction, facet_visitor *visitor);
void ov2_facets_in(const facet_tree *tree, const search_box *box, facet_visitor *visitor);

#endif
