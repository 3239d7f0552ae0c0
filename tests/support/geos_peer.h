/* Shapes for GEOS, which tests and benchmarks compare with. */
#ifndef TESTS_GEOS_PEER_H
#define TESTS_GEOS_PEER_H

#include "tests/support/rings.h"

#include <geos_c.h>

/* One corner is a point and two are a segment. initGEOS comes first. */
GEOSGeometry *geos_of(const rings *outline);

#endif
