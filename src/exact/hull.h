#ifndef OV2_EXACT_HULL_H
#define OV2_EXACT_HULL_H

#include "overlap2d/base.h"

/* Sorts the points, at least one, and writes the corners of their convex hull counter-clockwise,
 * from the first in the order of comes_before. `hull` needs room for one more than the count.
 * Returns how many corners there are, and sets *last to the place of the last in that order. */
uint32_t ov2_hull(ov2_vec2 *points, size_t count, ov2_vec2 *hull, uint32_t *last);

/* For qsort, on anything that starts with a point. */
int ov2_compare_points(const void *a, const void *b);

#endif
