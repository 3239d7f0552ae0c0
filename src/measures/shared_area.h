#ifndef OV2_MEASURES_SHARED_AREA_H
#define OV2_MEASURES_SHARED_AREA_H

#include "shapes/figure.h"

/* For measurable figures. */
double ov2_figure_shared_area(const figure *a, const figure *b);

#endif
