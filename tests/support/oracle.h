/* Answers in GMP's rationals, by clipping: a method and a number type that the library does not
 * use. */
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include "overlap2d/geometry.h"

int oracle_orient(ov2_vec2 from, ov2_vec2 to, ov2_vec2 point);

/* For points, segments and triangles. */
ov2_relation oracle_relate(const ov2_shape *a, const ov2_shape *b);

/* The corners, in no set direction, and the area, all rounded towards zero. */
ov2_intersection oracle_intersection(const ov2_shape *a, const ov2_shape *b);

#endif
