/* Quick measures of common pairs of convex shapes. Each returns false, with nothing written, for a
 * pair that is not of its kinds, is not valid, or is too near touching for its error bound. */
#ifndef OV2_MEASURES_PAIRS_PAIRS_H
#define OV2_MEASURES_PAIRS_PAIRS_H

#include "measures/pairs/kernel.h"
#include "shapes/figure.h"

/* Whether each is a box or a circle, with no branch on which. */
static inline bool is_box_pair(const ov2_shape *a, const ov2_shape *b) {
    _Static_assert(OV2_CIRCLE == OV2_BOX + 1, "one comparison covers both kinds");
    return (((unsigned)a->kind - OV2_BOX) | ((unsigned)b->kind - OV2_BOX)) <= 1;
}

static inline box_pairing box_pairing_of(const ov2_shape *a, const ov2_shape *b) {
    return (box_pairing)(2 * (a->kind - OV2_BOX) + (b->kind - OV2_BOX));
}

/* These two must be given boxes and circles. */
bool ov2_box_penetration(const ov2_shape *a, const ov2_shape *b, ov2_penetration *penetration);
bool ov2_box_distance(const ov2_shape *a, const ov2_shape *b, ov2_distance *distance);

/* For all but ellipses, and polygons that are concave or have many corners. */
bool ov2_core_penetration(const pair_kernel *chosen, const ov2_shape *a, const ov2_shape *b,
                          ov2_penetration *penetration);
bool ov2_core_distance(const pair_kernel *chosen, const ov2_shape *a, const ov2_shape *b,
                       ov2_distance *distance);
/* True only if they surely have no common point. */
bool ov2_cores_are_apart(const ov2_shape *a, const ov2_shape *b);

/* The edges of two cores that face each other best. An edge may be a point. */
typedef struct facing_edges {
    span a, b;
    double a_radius, b_radius;
    double tolerance;
} facing_edges;

/* Given the way out for A. */
bool ov2_core_facing_edges(const ov2_shape *a, const ov2_shape *b, const ov2_penetration *way_out,
                           facing_edges *found);

/* For figures, with no margin. The depth is 0 exactly when the interiors do not meet. */
bool ov2_core_contact(const figure *a, const figure *b, ov2_vec2 *normal, double *depth);
bool ov2_core_figure_distance(const figure *a, const figure *b, ov2_distance *distance);

static inline const pair_kernel *fastest_pair_kernel(void) {
    return pair_kernel_like(ov2_usable_kernel(0));
}

#endif
