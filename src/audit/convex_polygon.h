/* Small convex polygons in floating point, for sizes and places. The counts that must be exact do
 * not use them. */
#ifndef OV2_AUDIT_CONVEX_POLYGON_H
#define OV2_AUDIT_CONVEX_POLYGON_H

#include "base/vector.h"

enum {
    CONVEX_CORNERS = 16
};

typedef struct convex_polygon {
    size_t count;
    ov2_vec2 corners[CONVEX_CORNERS];
} convex_polygon;

/* A linear function of position, measured from a point nearby to keep its digits. */
typedef struct linear_function {
    ov2_vec2 origin, slope;
    double base;
} linear_function;

static inline double value_at(const linear_function *line, ov2_vec2 point) {
    return dot(minus(point, line->origin), line->slope) + line->base;
}

static inline linear_function reversed(linear_function line) {
    return (linear_function){line.origin, scaled(line.slope, -1), -line.base};
}

/* Positive to the left of the edge. */
static inline linear_function left_of(ov2_vec2 from, ov2_vec2 to) {
    return (linear_function){from, {from.y - to.y, to.x - from.x}, 0};
}

/* The part where the function is not negative. It has at most one more corner. */
static inline void clip_convex(const convex_polygon *whole, linear_function line,
                               convex_polygon *part) {
    assert(part != whole && whole->count <= CONVEX_CORNERS);
    part->count = 0;
    if (whole->count == 0) {
        return;
    }
    ov2_vec2 from = whole->corners[whole->count - 1];
    double from_height = value_at(&line, from);
    for (size_t i = 0; i < whole->count; i++) {
        ov2_vec2 to = whole->corners[i];
        double height = value_at(&line, to);
        bool crosses = (from_height < 0 && height > 0) || (from_height > 0 && height < 0);
        if (crosses && part->count < CONVEX_CORNERS) {
            part->corners[part->count++] = between(from, to, from_height / (from_height - height));
        }
        if (height >= 0 && part->count < CONVEX_CORNERS) {
            part->corners[part->count++] = to;
        }
        from = to;
        from_height = height;
    }
}

static inline ov2_vec2 middle_of(const ov2_vec2 *corners, size_t count) {
    ov2_vec2 sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        sum = plus(sum, corners[i]);
    }
    return scaled(sum, 1 / (double)count);
}

static inline ov2_vec2 longest_side(const convex_polygon *region) {
    ov2_vec2 longest = {0, 0};
    for (size_t c = 0; c < region->count; c++) {
        ov2_vec2 edge = minus(region->corners[(c + 1) % region->count], region->corners[c]);
        longest = dot(edge, edge) > dot(longest, longest) ? edge : longest;
    }
    return longest;
}

/* The same whichever corner comes first. */
static inline uint64_t hash_corners(const ov2_vec2 *corners, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += hash_number(hash_number(1, corners[i].x), corners[i].y);
    }
    return hash_step(1, sum);
}

/* How far the points spread across the given direction, which must not be zero. */
static inline double width_across(const ov2_vec2 *points, size_t count, ov2_vec2 direction) {
    double low = 0, high = 0;
    for (size_t i = 1; i < count; i++) {
        double offset = cross(direction, minus(points[i], points[0]));
        low = lesser(low, offset);
        high = greater(high, offset);
    }
    return (high - low) / sqrt(dot(direction, direction));
}

#endif
