#ifndef OV2_MEASURES_CAST_H
#define OV2_MEASURES_CAST_H

#include "overlap2d/measures.h"
#include "shapes/quad.h"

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

/* The same to the bit, and quicker, for an endless path along this unit vector. False if rounding
 * leaves it in doubt. */
bool ov2_cast_at_quad(const rounded_quad *quad, const ray *path, ov2_vec2 heading, ov2_hit *hit);

#endif
