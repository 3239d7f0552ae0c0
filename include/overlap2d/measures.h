/* How far apart shapes are, how far into each other, and where rays hit them.
 *
 * Whether there is a distance, a depth or a hit is decided exactly. The numbers are floating point:
 * docs/geometry.md gives their accuracy. Shapes that reach beyond 1e75, or that all lie within
 * 1e-75 of (0, 0), give OV2_ERROR_LIMIT. Nothing here allocates or keeps state. */
#ifndef OVERLAP2D_MEASURES_H
#define OVERLAP2D_MEASURES_H

#include "shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ov2_distance {
    double length;       /* 0 exactly when the shapes have a common point */
    ov2_vec2 on_a, on_b; /* a closest pair of points; a common point twice, if there is one */
} ov2_distance;

OV2_API ov2_status ov2_distance_of(const ov2_shape *a, const ov2_shape *b, ov2_distance *distance);

/* All zero exactly when the interiors do not meet. */
typedef struct ov2_penetration {
    ov2_vec2 move;      /* the interiors of ov2_shape_moved(a, move) and B do not meet */
    ov2_vec2 direction; /* of the move, as a unit vector */
    double depth;       /* its length */
} ov2_penetration;

/* The shortest move of A that parts it from B, also when one is inside the other or they coincide.
 * For concave polygons of very many corners it may be longer than the shortest. */
OV2_API ov2_status ov2_penetration_of(const ov2_shape *a, const ov2_shape *b,
                                      ov2_penetration *penetration);

/* ov2_penetration_of for shape i of A and shape i of B, with the same bits. Any kinds will do;
 * boxes and circles run on the vector kernels. After an error, which names the pair, the answers
 * are not to be used. */
OV2_API ov2_status ov2_batch_penetration(const ov2_shape *a, const ov2_shape *b, size_t count,
                                         ov2_penetration *penetrations, ov2_error *error);

typedef struct ov2_contact_point {
    ov2_vec2 on_a, on_b; /* a point of each; moving A out by the depth brings them together */
    double depth;
} ov2_contact_point;

typedef struct ov2_manifold {
    size_t count;                /* of points; 0 exactly when the shapes have no common point */
    ov2_vec2 normal;             /* the way out for A, as a unit vector */
    ov2_contact_point points[2]; /* the deeper one first; two where edges lie along each other */
} ov2_manifold;

/* The contact points of shapes that touch or overlap. */
OV2_API ov2_status ov2_manifold_of(const ov2_shape *a, const ov2_shape *b, ov2_manifold *manifold);

/* The area that the shapes share. It is 0 exactly when they share none. */
OV2_API ov2_status ov2_shared_area_of(const ov2_shape *a, const ov2_shape *b, double *area);

typedef struct ov2_impact {
    bool found;
    double fraction; /* of the move that can be made; 1 if nothing is in the way */
    ov2_vec2 move;   /* that part; after ov2_shape_moved by it, the interiors still do not meet */
    /* Where they touch, and a unit vector out of the obstacle. These and the fraction are 0 if the
     * interiors meet at the start. */
    ov2_vec2 point, normal;
} ov2_impact;

/* Sweeps A along a move, to the first touch with B that blocks it. It may slide along B, or leave
 * it. A point or a segment stops just short of any touch. */
OV2_API ov2_status ov2_impact_of(const ov2_shape *a, ov2_vec2 move, const ov2_shape *b,
                                 ov2_impact *impact);

/* The first point of a ray or segment that is in or on a shape. All zero if none is. */
typedef struct ov2_hit {
    bool found;
    double distance; /* from the start, as a length */
    ov2_vec2 point;
    ov2_vec2 normal; /* a unit vector out of the shape; (0, 0) if the start is in or on the shape */
} ov2_hit;

/* The direction may have any length but 0. */
OV2_API ov2_status ov2_cast_ray(const ov2_shape *shape, ov2_vec2 from, ov2_vec2 direction,
                                ov2_hit *hit);
OV2_API ov2_status ov2_cast_segment(const ov2_shape *shape, ov2_vec2 from, ov2_vec2 to,
                                    ov2_hit *hit);

#ifdef __cplusplus
}
#endif
#endif
