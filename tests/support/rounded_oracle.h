/* Exact answers on capsules and rounded boxes, from nearest points constructed in whole numbers. */
#ifndef TESTS_ROUNDED_ORACLE_H
#define TESTS_ROUNDED_ORACLE_H

#include "overlap2d/geometry.h"
#include "tests/support/rings.h"

/* All within the radius of the core, which is as for oracle_relate_rings, and convex unless the
 * radius is 0. */
typedef struct widened {
    const rings *core;
    double radius;
} widened;

/* At least one radius is above 0. */
ov2_relation oracle_relate_widened(widened a, widened b);

#endif
