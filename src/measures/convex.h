/* How convex sets stand to each other, from their support functions alone. */
#ifndef OV2_MEASURES_CONVEX_H
#define OV2_MEASURES_CONVEX_H

#include "shapes/figure.h"

/* A core, widened all round by a radius. An oval's is the largest that rolls inside it, which
 * leaves a circle with a point for a core. It refers to the figure that it was made from. */
typedef struct convex {
    const ov2_vec2 *corners;
    uint32_t count, last;   /* as from ov2_hull; `last` is used only above a few corners */
    const placement *place; /* may be NULL */
    const oval *round;      /* in place of corners */
    double radius;
} convex;

convex ov2_convex_hull_of(const figure *shape);

/* Convex pieces that together are the figure. */
uint32_t ov2_piece_count(const figure *shape);
convex ov2_piece(const figure *shape, uint32_t index);
placed_tree ov2_piece_tree(const figure *shape);

/* A point of the core that is farthest along a unit vector. */
ov2_vec2 ov2_core_support(const convex *set, ov2_vec2 direction);

typedef struct convex_pair {
    convex a, b;
    ov2_vec2 shift;   /* of A */
    double tolerance; /* of a depth or distance */
    double gap;       /* counts as part of both depth and move */
} convex_pair;

/* The move of A that takes it just clear of B, with this unit vector as the normal between them. */
ov2_vec2 ov2_clearing_move(const convex_pair *pair, ov2_vec2 normal);

typedef struct parting {
    ov2_vec2 normal;     /* a unit vector from B towards A */
    double depth;        /* how far A must move along it; minus the distance if they are apart */
    ov2_vec2 on_a, on_b; /* closest points, if they are apart */
} parting;

/* The normal of least depth; or any whose depth is below `enough`. */
parting ov2_part(const convex_pair *pair, double enough);

static inline double pair_magnitude(const figure *a, const figure *b) {
    return rect_magnitude(rect_union(a->box, b->box));
}

/* The finest that rounding allows. */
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
