/* What rounding does to a polygon that is moved and turned. */
#ifndef TESTS_SHAPES_PLACING_H
#define TESTS_SHAPES_PLACING_H

#include "tests/support/figure.h"

/* As polygon_figure, for any small polygon: an edge that a ring touches gains a corner there before
 * it is rounded, so that they still touch. False if rounding carries a corner onto or over another
 * edge, for which no exact answer is promised. */
bool place_polygon(const rings *outline, ov2_vec2 position, double degrees, figure *placed);

#endif
