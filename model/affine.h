/* Transforms of space, as the three rows of four that the audit takes. */
#ifndef MODEL_AFFINE_H
#define MODEL_AFFINE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct affine {
    double m[12];
} affine;

/* Scales, then turns by a quaternion (x, y, z, w), then moves. */
typedef struct affine_parts {
    double translation[3], rotation[4], scale[3];
} affine_parts;

#define AFFINE_IDENTITY ((affine){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}})
#define AFFINE_IDENTITY_PARTS ((affine_parts){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})

/* The quaternion is normalised; false if it is zero. */
bool affine_from_parts(const affine_parts *parts, affine *out);

/* From a 4 by 4 matrix; false if its last row is not 0 0 0 1. */
bool affine_from_columns(const double columns[16], affine *out);

/* The inner one applies first. */
affine affine_multiply(const affine *outer, const affine *inner);

/* What the transform does to directions. */
static inline affine affine_without_move(affine transform) {
    transform.m[3] = transform.m[7] = transform.m[11] = 0;
    return transform;
}

void affine_apply(const affine *transform, double point[3]);

/* The move that the transform turns into this one. False if it flattens space. */
bool affine_undo_move(const affine *transform, const double move[3], double out[3]);

bool affine_mirrors(const affine *transform);
bool affine_is_finite(const affine *transform);

/* The transform for skinned points, which are in the world already. Their node's moves none of
 * them, but a mirroring one still turns the winding. To say so, the points are mirrored, exactly,
 * and the result mirrors them back. */
affine affine_keep_winding(const affine *node, double *points, size_t count);

#endif
