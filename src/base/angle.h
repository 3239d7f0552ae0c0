#ifndef OV2_BASE_ANGLE_H
#define OV2_BASE_ANGLE_H

#include "overlap2d/base.h"

/* (cosine, sine) of a finite angle in degrees: exact at multiples of 90, within 2^-52 elsewhere,
 * and unlike the C library's the same on every platform. */
ov2_vec2 ov2_direction(double degrees);

#endif
