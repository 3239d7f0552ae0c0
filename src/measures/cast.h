#ifndef OV2_MEASURES_CAST_H
#define OV2_MEASURES_CAST_H

#include "overlap2d/measures.h"
#include "shapes/figure.h"

/* A segment's direction runs from its start to its end; a ray's, from (0, 0). */
typedef struct ray {
    ov2_vec2 from;
    span direction;
    bool endless;
} ray;

/* For a measurable figure. */
ov2_hit ov2_cast(const figure *shape, const ray *path);

/* The same for an oval that the path reaches from outside, along this unit vector. */
ov2_hit ov2_enter_oval(const oval *round, const ray *path, ov2_vec2 heading);

#endif
