/* The public calls on one shape. */
#include "shapes/shape.h"

#include "shapes/figure.h"

ov2_shape ov2_shape_moved(const ov2_shape *shape, ov2_vec2 by) {
    if (!shape) {
        return (ov2_shape){0};
    }
    ov2_shape moved = *shape;
    switch (shape->kind) {
    case OV2_POINT:
    case OV2_SEGMENT:
    case OV2_TRIANGLE:
        for (int i = 0; i < 3; i++) {
            moved.as.corners[i] = plus(shape->as.corners[i], by);
        }
        break;
    case OV2_BOX:
        moved.as.box.center = plus(shape->as.box.center, by);
        break;
    case OV2_CIRCLE:
        moved.as.circle.center = plus(shape->as.circle.center, by);
        break;
    case OV2_ELLIPSE:
        moved.as.ellipse.center = plus(shape->as.ellipse.center, by);
        break;
    case OV2_POLYGON:
        moved.as.polygon.position = plus(shape->as.polygon.position, by);
        break;
    case OV2_CAPSULE:
        moved.as.capsule.from = plus(shape->as.capsule.from, by);
        moved.as.capsule.to = plus(shape->as.capsule.to, by);
        break;
    case OV2_ROUNDED_BOX:
        moved.as.rounded_box.center = plus(shape->as.rounded_box.center, by);
        break;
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
