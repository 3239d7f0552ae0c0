/* The public calls on one shape. */
#include "shapes/shape.h"

#include "shapes/figure.h"

ov2_shape ov2_shape_moved(const ov2_shape *shape, ov2_vec2 by) {
    if (!shape) {
        return (ov2_shape){0};
    }
    /* Every other kind starts with its center or position. */
    ov2_shape moved = *shape;
    for (int i = 0; i < (is_simplex_kind(shape->kind) ? 3 : 1); i++) {
        moved.as.corners[i] = plus(shape->as.corners[i], by);
    }
    return moved;
}

ov2_status ov2_shape_check(const ov2_shape *shape, ov2_error *error) {
    figure made;
    return ov2_figure(shape, &made, error);
}

ov2_status ov2_shape_bounds(const ov2_shape *shape, ov2_vec2 *low, ov2_vec2 *high) {
    figure made;
    ov2_status status = low && high ? ov2_figure(shape, &made, NULL) : OV2_ERROR_ARGUMENT;
    if (status == OV2_OK) {
        rect box = ov2_close_box(&made);
        *low = box.low;
        *high = box.high;
    }
    return status;
}
