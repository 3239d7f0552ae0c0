#ifndef OV2_MEASURES_DISTANCE_H
#define OV2_MEASURES_DISTANCE_H

#include "overlap2d/measures.h"
#include "shapes/figure.h"

/* For measurable figures. */
ov2_distance ov2_figure_distance(const figure *a, const figure *b);

#endif
