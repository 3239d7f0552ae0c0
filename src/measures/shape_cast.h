/* Where a figure that moves along a line first runs into another, in floating point. */
#ifndef OV2_MEASURES_SHAPE_CAST_H
#define OV2_MEASURES_SHAPE_CAST_H

#include "measures/minkowski.h"

/* One cast may be tried against many figures, and keeps the first hit. */
typedef struct shape_cast {
    ov2_vec2 heading; /* a unit vector */
    double length;    /* each hit shortens it to where the overlap is as deep as the slop */
    /* An overlap no deeper is a graze, and not a hit. It is raised to what rounding needs. A figure
     * with no area has none: it is stopped by any touch. */
    double slop;

    bool found;
    double touch;    /* the distance at which the hit began; not below 0 */
    ov2_vec2 normal; /* out of the figure that was hit; (0, 0) if one with no area started on it */
    ov2_vec2 point;
} shape_cast;

/* Casts A against B. A pair that starts deeper than the slop is hit only by going deeper. True if
 * this is the first hit so far. */
bool ov2_cast_figure(const figure *a, const figure *b, shape_cast *cast);

#endif
