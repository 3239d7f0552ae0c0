/* Exact answers on circles and ellipses. An affine map, which keeps the relation, makes one shape a
 * disc. Then it is a matter of distances, or of a quartic's roots, counted by Sturm's theorem. */
#ifndef TESTS_OVAL_ORACLE_H
#define TESTS_OVAL_ORACLE_H

#include "overlap2d/geometry.h"
#include "tests/support/rings.h"

/* center + u cos t + v sin t, and its inside. It has an area. */
typedef struct oval {
    ov2_vec2 center, u, v;
} oval;

/* The rings are as for oracle_relate_rings. */
ov2_relation oracle_relate_oval_to_rings(const oval *a, const rings *b);

ov2_relation oracle_relate_ovals(const oval *a, const oval *b);

#endif
