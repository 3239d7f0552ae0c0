/* Exact answers on shapes with straight edges, from samples of every cell that the edges make. */
#ifndef TESTS_POLYGON_ORACLE_H
#define TESTS_POLYGON_ORACLE_H

#include "overlap2d/geometry.h"
#include "tests/support/rings.h"

/* One corner is a point and two are a segment. More must enclose an area. */
ov2_relation oracle_relate_rings(const rings *a, const rings *b);

/* Whether every ring has an area, and together they make a polygon. */
bool oracle_encloses_area(const rings *outline);

bool oracle_is_flat(const ov2_vec2 *corners, size_t count);

/* One flat ring will also do. */
bool oracle_is_polygon(const rings *outline);

/* The sign of a ring's area: 1 for counter-clockwise. */
int oracle_winding(const ov2_vec2 *corners, size_t count);

void bounds_of_rings(const rings *outline, ov2_vec2 *low, ov2_vec2 *high);

#endif
