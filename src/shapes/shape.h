/* Checks the shapes that callers pass. */
#ifndef OV2_SHAPES_SHAPE_H
#define OV2_SHAPES_SHAPE_H

#include "base/vector.h"
#include "overlap2d/geometry.h"

static inline bool is_simplex_kind(ov2_shape_kind kind) {
    return kind >= OV2_POINT && kind <= OV2_TRIANGLE;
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
