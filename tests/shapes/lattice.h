/* Small polygons on whole numbers, grown at random. The lattice is so tight that they are full of
 * repeated and collinear corners, and of rings that touch. */
#ifndef TESTS_SHAPES_LATTICE_H
#define TESTS_SHAPES_LATTICE_H

#include "tests/support/rings.h"

ov2_vec2 lattice_point(rng *random, int reach);

/* A copy with one more corner or ring, or one corner moved. It is seldom a polygon still. */
rings mutated(rng *random, const rings *outline, int reach);

/* Has an area, and no coordinate beyond the reach. */
rings grown_polygon(rng *random, int reach, int attempts);

/* One of a stock of grown polygons, with a reach of 1 to 4. */
const rings *stock_polygon(rng *random);

#endif
