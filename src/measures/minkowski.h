/* The distance or penetration depth of two convex sets, from their support functions alone. */
#ifndef OV2_MEASURES_MINKOWSKI_H
#define OV2_MEASURES_MINKOWSKI_H

#include "shapes/figure.h"

/* A core, widened all round by a radius. An oval's radius is that of the largest circle that rolls
 * inside it, so a circle's core is a point. It refers to the figure that it was made from. */
typedef struct convex_set {
    const ov2_vec2 *corners;
    uint32_t count, last;   /* as from ov2_hull; `last` is used only above a few corners */
    const placement *place; /* may be NULL */
    const oval *round;      /* in place of corners */
    double radius;
} convex_set;

convex_set ov2_convex_hull_of(const figure *shape);

/* Convex pieces that together are the figure. */
uint32_t ov2_piece_count(const figure *shape);
convex_set ov2_piece(const figure *shape, uint32_t index);
placed_tree ov2_piece_tree(const figure *shape);

/* For a set with corners. They run clockwise if the placement mirrors. */
static inline ov2_vec2 core_corner(const convex_set *set, uint32_t index) {
    return set->place ? placed_point(set->place, set->corners[index]) : set->corners[index];
}

/* A point of the core that is farthest along a unit vector. */
ov2_vec2 ov2_core_support(const convex_set *set, ov2_vec2 direction);

typedef struct convex_pair {
    convex_set a, b;
    ov2_vec2 shift;   /* of A */
    double tolerance; /* of a depth or distance */
    double gap;       /* counts as part of both depth and move */
} convex_pair;

/* The move of A that takes it just clear of B, with this unit vector as the normal between them. */
ov2_vec2 ov2_clearing_move(const convex_pair *pair, ov2_vec2 normal);

typedef struct separation {
    ov2_vec2 normal;     /* a unit vector from B towards A */
    double depth;        /* how far A must move along it; minus the distance if they are apart */
    ov2_vec2 on_a, on_b; /* closest points, if they are apart */
} separation;

/* The normal of least depth; or any whose depth is below `enough`. */
separation ov2_separation(const convex_pair *pair, double enough);

static inline double pair_magnitude(const figure *a, const figure *b) {
    return rect_magnitude(rect_union(a->box, b->box));
}

/* The least tolerance that rounding allows. */
static inline double finest_tolerance(const figure *a, const figure *b) {
    return 0x1p-50 * pair_magnitude(a, b);
}

static inline convex_pair hulls_of(const figure *a, const figure *b, double tolerance) {
    return (convex_pair){ov2_convex_hull_of(a), ov2_convex_hull_of(b), .tolerance = tolerance};
}

/* Whether shapes with coordinates of this size can be measured. */
static inline bool is_measurable(const figure *shape, double magnitude) {
    return magnitude <= LARGEST_MEASURED && (magnitude >= 1 / LARGEST_MEASURED || magnitude == 0) &&
           ov2_piece_count(shape) > 0;
}

static inline ov2_status measurable_pair(const ov2_shape *a, const ov2_shape *b, figure pair[2]) {
    ov2_status status = figure_pair(a, b, pair);
    if (status != OV2_OK) {
        return status;
    }
    double magnitude = pair_magnitude(&pair[0], &pair[1]);
    return is_measurable(&pair[0], magnitude) && is_measurable(&pair[1], magnitude)
               ? OV2_OK
               : OV2_ERROR_LIMIT;
}

#endif
