/* The minimum translation vector (MTV) of two figures, which may be concave. */
#ifndef OV2_MEASURES_MTV_H
#define OV2_MEASURES_MTV_H

#include "measures/blocker.h"

typedef struct mtv_query {
    clearance room;
    ov2_vec2 shift;      /* of A, to start with */
    ov2_vec2 only_along; /* (1, 0) or (0, 1); zero for any direction */
    size_t
        effort; /* pairs of pieces to try before settling for a move that may not be the shortest */
} mtv_query;

/* The shortest move of A that parts it from B, for measurable figures of any form. */
ov2_vec2 ov2_minimum_translation(const figure *a, const figure *b, const mtv_query *query);

#endif
