/* Checks the shapes that callers pass. */
#ifndef OV2_SHAPES_SHAPE_H
#define OV2_SHAPES_SHAPE_H

#include "base/vector.h"
#include "overlap2d/geometry.h"

/* Whether it is given by its corners, of which the kind is the number. False for a bad kind. */
static inline bool is_simplex_kind(ov2_shape_kind kind) {
    switch (kind) {
    case OV2_POINT:
    case OV2_SEGMENT:
    case OV2_TRIANGLE:
        return true;
    case OV2_BOX:
    case OV2_CIRCLE:
    case OV2_ELLIPSE:
    case OV2_POLYGON:
    case OV2_CAPSULE:
    case OV2_ROUNDED_BOX:
        break;
    }
    return false;
}

static inline ov2_status check_simplex(const ov2_shape *shape) {
    if (!shape || !is_simplex_kind(shape->kind)) {
        return OV2_ERROR_ARGUMENT;
    }
    for (int i = 0; i < (int)shape->kind; i++) {
        if (!is_finite_point(shape->as.corners[i])) {
            return OV2_ERROR_NOT_FINITE;
        }
    }
    return OV2_OK;
}

#endif
