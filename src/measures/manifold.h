/* Contact points. */
#ifndef OV2_MEASURES_MANIFOLD_H
#define OV2_MEASURES_MANIFOLD_H

#include "measures/minkowski.h"
#include "overlap2d/measures.h"

/* The points of a convex pair, with A shifted, along its normal of least depth. There is at least
 * one, and a second only if it is no shallower than `least_depth`. */
ov2_manifold ov2_convex_manifold(const convex_pair *pair, ov2_vec2 normal, double least_depth);

/* The same for the pieces of two figures that are nearest, when the figures just touch. */
ov2_manifold ov2_touching_manifold(const figure *a, const figure *b);

/* For measurable figures, given their way out, whose depth is 0 unless their interiors meet. */
ov2_manifold ov2_figure_manifold(const figure *a, const figure *b, ov2_vec2 normal, double depth);

#endif
