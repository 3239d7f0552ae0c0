/* Exact relations between points, segments, triangles and boxes. */
#ifndef OV2_SHAPES_SIMPLEX_H
#define OV2_SHAPES_SIMPLEX_H

#include "overlap2d/geometry.h"

/* A point, a segment with length (ends in the order of comes_before), or a triangle or convex
 * quadrilateral with area (counter-clockwise). */
typedef struct simplex {
    int count;
    ov2_vec2 corners[4];
} simplex;

/* The set that one to four finite corners span. */
simplex ov2_simplex(const ov2_vec2 *corners, int count);

ov2_relation ov2_simplex_relation(const simplex *a, const simplex *b);

/* The relation of shapes whose interiors meet. */
static inline ov2_relation relation_from_cover(bool a_covers_b, bool b_covers_a) {
    return (ov2_relation)(OV2_OVERLAPPING + a_covers_b + 2 * b_covers_a);
}

static inline ov2_relation converse(ov2_relation relation) {
    return relation == OV2_CONTAINS ? OV2_WITHIN : relation == OV2_WITHIN ? OV2_CONTAINS : relation;
}

typedef enum question {
    ASK_RELATION,
    ASK_INTERSECTS,
    ASK_INTERIORS_MEET
} question;

static inline uint8_t answer_from(ov2_relation relation, question asked) {
    if (asked == ASK_RELATION) {
        return (uint8_t)relation;
    }
    return relation >= (asked == ASK_INTERSECTS ? OV2_TOUCHING : OV2_OVERLAPPING);
}

#endif
