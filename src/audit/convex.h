/* Small convex polygons in floating point, for sizes and places. No count depends on these alone
 * where the rules call for an exact one. */
#ifndef OV2_AUDIT_CONVEX_H
#define OV2_AUDIT_CONVEX_H

#include "base/vector.h"

enum {
    CONVEX_CORNERS = 16
};

typedef struct convex {
    size_t count;
    ov2_vec2 corners[CONVEX_CORNERS];
} convex;

/* A linear function of position, measured from a point nearby to keep its digits. */
typedef struct ramp {
    ov2_vec2 origin, slope;
    double base;
} ramp;

static inline double ramp_at(const ramp *line, ov2_vec2 point) {
    return dot(minus(point, line->origin), line->slope) + line->base;
}

static inline ramp reversed(ramp line) {
    return (ramp){line.origin, scaled(line.slope, -1), -line.base};
}

/* Positive to the left of the edge. */
static inline ramp left_of(ov2_vec2 from, ov2_vec2 to) {
    return (ramp){from, {from.y - to.y, to.x - from.x}, 0};
}

/* The part where the ramp is not negative. It has at most one more corner. */
static inline void clip_convex(const convex *whole, ramp line, convex *part) {
    part->count = 0;
    if (whole->count == 0) {
        return;
    }
    ov2_vec2 from = whole->corners[whole->count - 1];
    double from_height = ramp_at(&line, from);
    for (size_t i = 0; i < whole->count; i++) {
        ov2_vec2 to = whole->corners[i];
        double height = ramp_at(&line, to);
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
