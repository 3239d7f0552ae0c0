/* Floating-point vector arithmetic. Decisions that must be exact use exact/orient.h instead. */
#ifndef OV2_BASE_VECTOR_H
#define OV2_BASE_VECTOR_H

#include "base/scalar.h"

static inline ov2_vec2 plus(ov2_vec2 a, ov2_vec2 b) {
    return (ov2_vec2){a.x + b.x, a.y + b.y};
}

static inline ov2_vec2 minus(ov2_vec2 a, ov2_vec2 b) {
    return (ov2_vec2){a.x - b.x, a.y - b.y};
}

static inline ov2_vec2 scaled(ov2_vec2 a, double factor) {
    return (ov2_vec2){a.x * factor, a.y * factor};
}

static inline ov2_vec2 between(ov2_vec2 a, ov2_vec2 b, double share) {
    return plus(a, scaled(minus(b, a), share));
}

static inline double dot(ov2_vec2 a, ov2_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline double cross(ov2_vec2 a, ov2_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn counter-clockwise. */
static inline ov2_vec2 perpendicular(ov2_vec2 a) {
    return (ov2_vec2){0 - a.y, a.x};
}

static inline ov2_vec2 opposite(ov2_vec2 a) {
    return (ov2_vec2){0 - a.x, 0 - a.y};
}

/* Axis 0 is x. */
static inline double coordinate(ov2_vec2 a, int axis) {
    return axis ? a.y : a.x;
}

static inline double largest_part(ov2_vec2 a) {
    return greater(fabs(a.x), fabs(a.y));
}

/* Unlike hypot, the same on every platform. */
static inline double length_of(ov2_vec2 a) {
    double size = largest_part(a);
    if (size > 0x1p-500 && size < 0x1p500) {
        return sqrt(dot(a, a));
    }
    double factor = size < 1 ? 0x1p600 : 0x1p-600;
    a = scaled(a, factor);
    return sqrt(dot(a, a)) / factor;
}

/* (1, 0) for the zero vector. */
static inline ov2_vec2 unit(ov2_vec2 a) {
    double size = largest_part(a);
    if (!(size > 0x1p-500 && size < 0x1p500)) {
        a = size > 0 ? (ov2_vec2){a.x / size, a.y / size} : (ov2_vec2){1, 0};
    }
    double length = sqrt(dot(a, a));
    return (ov2_vec2){a.x / length, a.y / length};
}

static inline bool same_point(ov2_vec2 a, ov2_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/* By x, then y. Along any one line, this is the order of the points on it. */
static inline bool comes_before(ov2_vec2 a, ov2_vec2 b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

static inline bool is_finite_point(ov2_vec2 a) {
    return isfinite(a.x) && isfinite(a.y);
}

static inline ov2_vec2 nearest_on_segment(ov2_vec2 point, ov2_vec2 from, ov2_vec2 to) {
    ov2_vec2 along = minus(to, from);
    double reach = dot(minus(point, from), along), length_squared = dot(along, along);
    if (reach <= 0) {
        return from;
    }
    return reach >= length_squared ? to : between(from, to, reach / length_squared);
}

/* Positive for counter-clockwise corners. */
static inline double ring_area(const ov2_vec2 *corners, size_t count) {
    double doubled = 0;
    for (size_t i = 2; i < count; i++) {
        doubled += cross(minus(corners[i - 1], corners[0]), minus(corners[i], corners[0]));
    }
    return doubled / 2;
}

/* An axis-aligned rectangle: a 2D AABB, in doubles. */
typedef struct rect {
    ov2_vec2 low, high;
} rect;

#define EMPTY_RECT ((rect){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline rect rect_with(rect box, ov2_vec2 point) {
    return (rect){{lesser(box.low.x, point.x), lesser(box.low.y, point.y)},
                  {greater(box.high.x, point.x), greater(box.high.y, point.y)}};
}

static inline rect rect_union(rect a, rect b) {
    return (rect){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                  {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline rect rect_around(const ov2_vec2 *points, size_t count) {
    rect box = EMPTY_RECT;
    for (size_t i = 0; i < count; i++) {
        box = rect_with(box, points[i]);
    }
    return box;
}

static inline rect rect_of_ends(ov2_vec2 a, ov2_vec2 b) {
    return rect_with((rect){a, a}, b);
}

/* Counter-clockwise, from the low one. */
static inline void corners_of_rect(rect box, ov2_vec2 corners[4]) {
    corners[0] = box.low;
    corners[1] = (ov2_vec2){box.high.x, box.low.y};
    corners[2] = box.high;
    corners[3] = (ov2_vec2){box.low.x, box.high.y};
}

static inline rect rect_grown(rect box, double by) {
    return (rect){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}

/* Touching counts. */
static inline bool rects_meet(rect a, rect b) {
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) &
           (b.low.y <= a.high.y);
}

static inline rect rect_common(rect a, rect b) {
    return (rect){{greater(a.low.x, b.low.x), greater(a.low.y, b.low.y)},
                  {lesser(a.high.x, b.high.x), lesser(a.high.y, b.high.y)}};
}

static inline bool is_empty_rect(rect box) {
    return !(box.low.x <= box.high.x && box.low.y <= box.high.y);
}

static inline rect rect_moved(rect box, ov2_vec2 by) {
    return (rect){plus(box.low, by), plus(box.high, by)};
}

static inline ov2_vec2 clamped(ov2_vec2 point, rect box) {
    return (ov2_vec2){lesser(greater(point.x, box.low.x), box.high.x),
                      lesser(greater(point.y, box.low.y), box.high.y)};
}

static inline ov2_vec2 rect_center(rect box) {
    return plus(scaled(box.low, 0.5), scaled(box.high, 0.5));
}

/* The size of its largest coordinate. */
static inline double rect_magnitude(rect box) {
    return greater(largest_part(box.low), largest_part(box.high));
}

typedef struct vec3 {
    double at[3];
} vec3;

static inline vec3 plus3(vec3 a, vec3 b) {
    return (vec3){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2]}};
}

static inline vec3 minus3(vec3 a, vec3 b) {
    return (vec3){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}

static inline vec3 scaled3(vec3 a, double factor) {
    return (vec3){{a.at[0] * factor, a.at[1] * factor, a.at[2] * factor}};
}

static inline double dot3(vec3 a, vec3 b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline vec3 cross3(vec3 a, vec3 b) {
    return (vec3){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                   a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline vec3 unit3(vec3 a) {
    return scaled3(a, 1 / sqrt(dot3(a, a)));
}

static inline int longest_axis(vec3 a) {
    int axis = fabs(a.at[1]) > fabs(a.at[0]);
    return fabs(a.at[2]) > fabs(a.at[axis]) ? 2 : axis;
}

/* The projection along one axis. */
static inline ov2_vec2 drop_axis(vec3 a, int axis) {
    return (ov2_vec2){a.at[(axis + 1) % 3], a.at[(axis + 2) % 3]};
}

#endif
