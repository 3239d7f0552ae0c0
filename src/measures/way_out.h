#ifndef OV2_MEASURES_WAY_OUT_H
#define OV2_MEASURES_WAY_OUT_H

#include "measures/convex.h"

typedef struct way_out_query {
    /* The clearance wanted, which must be well above rounding. If negative, that much overlap is
     * let through, and so a slot that fits exactly is found. */
    double margin;
    size_t
        effort; /* pairs of pieces to try before settling for a move that may not be the shortest */
} way_out_query;

/* The shortest move of A that parts it from B, for measurable figures of any form. */
ov2_vec2 ov2_way_out(const figure *a, const figure *b, way_out_query query);

#endif
