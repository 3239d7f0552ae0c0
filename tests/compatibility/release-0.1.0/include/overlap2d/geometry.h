/* Exact tests between shapes. docs/geometry.md has the meanings.
 *
 * Nothing here allocates or keeps state, so any call may be made from any thread. */
#ifndef OVERLAP2D_GEOMETRY_H
#define OVERLAP2D_GEOMETRY_H

#include "shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How a shape A stands to a shape B. From OV2_OVERLAPPING on, the interiors meet. */
typedef enum ov2_relation {
    OV2_DISJOINT = 0,    /* no common point */
    OV2_TOUCHING = 1,    /* common points, but the interiors do not meet */
    OV2_OVERLAPPING = 2, /* neither covers the other */
    OV2_CONTAINS = 3,    /* A covers B */
    OV2_WITHIN = 4,      /* B covers A */
    OV2_EQUAL = 5
} ov2_relation;

/* "disjoint", "touching" and so on. The text is static. */
OV2_API const char *ov2_relation_name(ov2_relation relation);

/* *side is 1 if the point is left of the line from one point to another (y up), -1 if right of
 * it, and 0 if on it. */
OV2_API ov2_status ov2_orient(ov2_vec2 from, ov2_vec2 to, ov2_vec2 point, int *side);

OV2_API ov2_status ov2_relate(const ov2_shape *a, const ov2_shape *b, ov2_relation *relation);

/* Cheaper than ov2_relate: is there any common point? */
OV2_API ov2_status ov2_intersects(const ov2_shape *a, const ov2_shape *b, bool *answer);

/* Cheaper than ov2_relate: do they more than touch? */
OV2_API ov2_status ov2_interiors_meet(const ov2_shape *a, const ov2_shape *b, bool *answer);

/* Where a point is. A segment's boundary is its ends, and a point has none. */
typedef enum ov2_location {
    OV2_OUTSIDE = 0,
    OV2_ON_BOUNDARY = 1,
    OV2_INSIDE = 2
} ov2_location;

OV2_API ov2_status ov2_locate(const ov2_shape *shape, ov2_vec2 point, ov2_location *location);

/* What two shapes have in common. */
typedef struct ov2_intersection {
    size_t count;        /* 0 for nothing, 1 for a point, 2 for a segment, 3 to 6 for a polygon */
    ov2_vec2 corners[6]; /* counter-clockwise; each is the true corner, rounded */
    double area;
} ov2_intersection;

/* For points, segments and triangles: where two segments cross, the polygon and area that two
 * triangles share, and every mix. The count is exact. */
OV2_API ov2_status ov2_intersection_of(const ov2_shape *a, const ov2_shape *b,
                                       ov2_intersection *common);

/* Points, segments or triangles, read from the caller's arrays as they lie. For the X and Z of
 * `float v[n][3]`: x = &v[0][0], y = &v[0][2], stride = sizeof v[0], type = OV2_FLOAT. */
typedef struct ov2_batch {
    ov2_shape_kind kind;
    ov2_number_type type;
    size_t count;            /* of shapes */
    const void *x, *y;       /* of the first vertex */
    size_t stride;           /* bytes from one vertex to the next */
    const uint32_t *indices; /* a vertex for each corner of each shape; NULL for 0, 1, 2... */
    size_t vertex_count;     /* with indices: how many vertices there are */
} ov2_batch;

/* Each of these tests shape i of A against shape i of B, and writes one byte for each pair: an
 * ov2_relation, or 0 and 1. The counts must match, unless one is 1: that shape meets all of the
 * other batch. After an error, which names the shape, the answers are not to be used. */
OV2_API ov2_status ov2_batch_relate(const ov2_batch *a, const ov2_batch *b, uint8_t *relations,
                                    ov2_error *error);
OV2_API ov2_status ov2_batch_intersects(const ov2_batch *a, const ov2_batch *b, uint8_t *answers,
                                        ov2_error *error);
OV2_API ov2_status ov2_batch_interiors_meet(const ov2_batch *a, const ov2_batch *b,
                                            uint8_t *answers, ov2_error *error);

/* Writes an ov2_location for each of a batch of points. */
OV2_API ov2_status ov2_batch_locate(const ov2_shape *shape, const ov2_batch *points,
                                    uint8_t *locations, ov2_error *error);

/* The kernel that batches use on this CPU: "avx512", "avx2", "neon", "simd128" or "portable".
 * The text is static. */
OV2_API const char *ov2_kernel_name(void);

#ifdef __cplusplus
}
#endif
#endif
