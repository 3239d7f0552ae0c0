/* The sign of a cross product, exact for all finite doubles. docs/exactness.md derives the bounds.
 */
#ifndef OV2_EXACT_ORIENT_H
#define OV2_EXACT_ORIENT_H

#include "base/vector.h"

/* cross_sign, for what its filter leaves undecided. */
int ov2_cross_sign_closely(ov2_vec2 a, ov2_vec2 b, ov2_vec2 c, ov2_vec2 d);

/* The sign of (b - a) x (d - c). It adds 1 to the tally if the filter fails. An overflow makes the
 * bound infinite or NaN, so the test fails; the constant term covers products that underflow. */
ALWAYS_INLINE int tallied_cross_sign(ov2_vec2 a, ov2_vec2 b, ov2_vec2 c, ov2_vec2 d, size_t *slow) {
    double left = (b.x - a.x) * (d.y - c.y), right = (b.y - a.y) * (d.x - c.x);
    double determinant = left - right;
    if (fabs(determinant) > 0x1p-51 * (fabs(left) + fabs(right)) + 0x1p-1000) {
        return determinant > 0 ? 1 : -1;
    }
    ++*slow;
    return ov2_cross_sign_closely(a, b, c, d);
}

ALWAYS_INLINE int cross_sign(ov2_vec2 a, ov2_vec2 b, ov2_vec2 c, ov2_vec2 d) {
    return tallied_cross_sign(a, b, c, d, &(size_t){0});
}

/* 1 if the point is left of the line, -1 if right of it, 0 if on it. */
ALWAYS_INLINE int orient(ov2_vec2 from, ov2_vec2 to, ov2_vec2 point) {
    return cross_sign(point, from, point, to);
}

ALWAYS_INLINE int tallied_orient(ov2_vec2 from, ov2_vec2 to, ov2_vec2 point, size_t *slow) {
    return tallied_cross_sign(point, from, point, to, slow);
}

/* Where line ab meets line cd, each coordinate rounded. The point must exist and be in range. */
ov2_vec2 ov2_line_crossing(ov2_vec2 a, ov2_vec2 b, ov2_vec2 c, ov2_vec2 d);

#endif
