/* Exact tests on capsules and rounded boxes. docs/exactness.md derives them. */
#ifndef OV2_SHAPES_ROUNDED_H
#define OV2_SHAPES_ROUNDED_H

#include "shapes/oval.h"
#include "shapes/simplex.h"

/* All the points within the radius of a convex core. In a figure the radius is above 0 and the core
 * is more than a point, since the other cases have forms of their own. */
typedef struct rounded_simplex {
    simplex core;
    double radius;
} rounded_simplex;

/* A segment has two edges, there and back. */
static inline span core_edge(const simplex *core, int corner) {
    return (span){core->corners[corner], core->corners[corner + 1 < core->count ? corner + 1 : 0]};
}

static inline oval corner_disc(const rounded_simplex *shape, int corner) {
    return make_oval(shape->core.corners[corner], (ov2_vec2){shape->radius, shape->radius},
                     (ov2_vec2){1, 0});
}

/* These give 1 for inside, 0 for just on the rim, and -1 for outside. */
int ov2_rounded_reach_of_point(const rounded_simplex *shape, ov2_vec2 point);
int ov2_rounded_reach_of_edge(const rounded_simplex *shape, ov2_vec2 from, ov2_vec2 to);

/* Unless the relation itself is asked for, these give any that has the right yes or no. In the
 * first, B may have a radius of 0 or a point for a core. */
ov2_relation ov2_rounded_relation(const rounded_simplex *a, const rounded_simplex *b,
                                  question asked);
ov2_relation ov2_rounded_ellipse_relation(const rounded_simplex *a, const oval *b, question asked);

#endif
