/* The shapes. All but the polygon are plain values. docs/geometry.md says what set each one is. */
#ifndef OVERLAP2D_SHAPES_H
#define OVERLAP2D_SHAPES_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A checked outline, prepared for fast queries. It never changes, so threads may share it. */
typedef struct ov2_polygon ov2_polygon;

/* Copies rings that follow one another in `corners`: the shell, then any holes. Either winding will
 * do, and repeated and collinear corners are fine. Rings may touch at points, but not cross or
 * share a stretch of edge. The allocator may be NULL. *polygon is NULL after a failure. */
OV2_API ov2_status ov2_polygon_create(const ov2_vec2 *corners, const size_t *ring_sizes,
                                      size_t ring_count, const ov2_allocator *allocator,
                                      ov2_polygon **polygon, ov2_error *error);

/* The same, for polygons that are many and each used little. It is quicker and takes less memory,
 * and gives the same answers, but tests of points are slower. */
OV2_API ov2_status ov2_polygon_create_compact(const ov2_vec2 *corners, const size_t *ring_sizes,
                                              size_t ring_count, const ov2_allocator *allocator,
                                              ov2_polygon **polygon, ov2_error *error);

/* Accepts NULL. Shapes only refer to a polygon, so it must outlive them. */
OV2_API void ov2_polygon_free(ov2_polygon *polygon);

/* The first three are also the number of corners. */
typedef enum ov2_shape_kind {
    OV2_POINT = 1,
    OV2_SEGMENT = 2,
    OV2_TRIANGLE = 3,
    OV2_BOX = 4,
    OV2_CIRCLE = 5,
    OV2_ELLIPSE = 6,
    OV2_POLYGON = 7,
    OV2_CAPSULE = 8,
    OV2_ROUNDED_BOX = 9
} ov2_shape_kind;

/* A closed set. One with no area is the segment or point that it covers. Degrees turn
 * counter-clockwise (y up), and multiples of 90 are exact. */
typedef struct ov2_shape {
    ov2_shape_kind kind;
    union {
        ov2_vec2 corners[3];
        struct {
            ov2_vec2 center, size;
            double degrees;
        } box;
        struct {
            ov2_vec2 center;
            double radius;
        } circle;
        struct {
            ov2_vec2 center, radii;
            double degrees;
        } ellipse;
        struct {
            ov2_vec2 position; /* of the outline's (0, 0), about which it turns */
            double degrees;
            const ov2_polygon *outline;
        } polygon;
        struct {
            ov2_vec2 from, to; /* the centers of its round ends */
            double radius;
        } capsule;
        struct {
            ov2_vec2 center, size; /* the outer size, corners and all */
            double degrees, radius;
        } rounded_box;
    } as;
} ov2_shape;

static inline ov2_shape ov2_point(ov2_vec2 at) {
    ov2_shape shape = {OV2_POINT, {{at, at, at}}};
    return shape;
}

static inline ov2_shape ov2_segment(ov2_vec2 from, ov2_vec2 to) {
    ov2_shape shape = {OV2_SEGMENT, {{from, to, to}}};
    return shape;
}

static inline ov2_shape ov2_triangle(ov2_vec2 a, ov2_vec2 b, ov2_vec2 c) {
    ov2_shape shape = {OV2_TRIANGLE, {{a, b, c}}};
    return shape;
}

static inline ov2_shape ov2_box(ov2_vec2 center, double width, double height, double degrees) {
    ov2_shape shape = {OV2_BOX, {{center, {width, height}, {degrees, 0}}}};
    return shape;
}

static inline ov2_shape ov2_circle(ov2_vec2 center, double radius) {
    ov2_shape shape = {OV2_CIRCLE, {{center, {radius, 0}, {0, 0}}}};
    return shape;
}

static inline ov2_shape ov2_ellipse(ov2_vec2 center, double x_radius, double y_radius,
                                    double degrees) {
    ov2_shape shape = {OV2_ELLIPSE, {{center, {x_radius, y_radius}, {degrees, 0}}}};
    return shape;
}

/* All the points within the radius of a segment. */
static inline ov2_shape ov2_capsule(ov2_vec2 from, ov2_vec2 to, double radius) {
    ov2_shape shape = {OV2_CAPSULE, {{from, to, {radius, 0}}}};
    return shape;
}

/* A box with its corners rounded off, as by CSS's border-radius. A radius over half the shorter
 * side counts as that half. */
static inline ov2_shape ov2_rounded_box(ov2_vec2 center, double width, double height, double radius,
                                        double degrees) {
    ov2_shape shape = {OV2_ROUNDED_BOX, {{center, {width, height}, {degrees, radius}}}};
    return shape;
}

static inline ov2_shape ov2_polygon_at(const ov2_polygon *outline, ov2_vec2 position,
                                       double degrees) {
    ov2_shape shape = {OV2_POLYGON, {{position, {degrees, 0}, {0, 0}}}};
    shape.as.polygon.outline = outline;
    return shape;
}

/* The shape with `by` added to its corners, ends, center or position. */
OV2_API ov2_shape ov2_shape_moved(const ov2_shape *shape, ov2_vec2 by);

/* Says in words what is wrong with a shape that another call refused. */
OV2_API ov2_status ov2_shape_check(const ov2_shape *shape, ov2_error *error);

/* The corners of an upright box that covers the shape, closely. */
OV2_API ov2_status ov2_shape_bounds(const ov2_shape *shape, ov2_vec2 *low, ov2_vec2 *high);

#ifdef __cplusplus
}
#endif
#endif
