/* A bounding volume hierarchy (BVH) of AABBs, four to a node, over the placed triangles. */
#ifndef OV2_AUDIT_BVH_H
#define OV2_AUDIT_BVH_H

#include "audit/surface.h"
#include "base/float4.h"

enum {
    BRANCHES = 4,
    IN_A_LEAF = 8,
    DEEPEST_BVH = 64
};

/* A triangle's AABB. Each side is loaded as four floats, and the triangle's number fills the
 * last. */
typedef struct bvh_primitive {
    float low[4], high[3];
    uint32_t triangle;
} bvh_primitive;

ALWAYS_INLINE float4 high_side(const bvh_primitive *box) {
    return (float4)((int4)load_float4((const char *)box + offsetof(bvh_primitive, high)) &
                    (int4){-1, -1, -1, 0});
}

/* A branch with a count is a leaf, of the triangles from `start` on. Any other leads to the node
 * that is `start` places after this one; an unused one has an empty box. */
typedef struct bvh_node {
    float sides[2][3][BRANCHES]; /* low and high, by axis */
    uint32_t start[BRANCHES], count[BRANCHES];
} bvh_node;

typedef LIST(bvh_node) node_list;

/* Zeroed, it is not yet built. */
typedef struct bvh {
    node_list nodes;
    bvh_primitive *primitives;
} bvh;

/* For a surface with at least one triangle that is not thin. False after a failure. */
bool ov2_build_bvh(const host *lent, const surface *placed, bvh *tree);
void ov2_free_bvh(const ov2_allocator *allocator, bvh *tree);

typedef struct bvh_visitor {
    /* Gets at least the triangles sought; along a ray, nearer ones sooner. False ends the
     * search. */
    bool (*visit)(struct bvh_visitor *self, uint32_t triangle);
    double reach; /* along a ray; a visit may lessen it */
    meter *meter; /* a cancel ends the search too */
} bvh_visitor;

/* bvh_query.c */
void ov2_bvh_cast_ray(const bvh *tree, vec3 from, vec3 direction, bvh_visitor *visitor);
void ov2_bvh_query_aabb(const bvh *tree, const aabb *box, bvh_visitor *visitor);

#endif
