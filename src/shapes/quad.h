/* One form for a point, segment, triangle, box, circle, capsule or rounded box, and quick tests on
 * it in plain arithmetic. Each says so when rounding leaves it in doubt, for an exact test to
 * decide. */
#ifndef OV2_SHAPES_QUAD_H
#define OV2_SHAPES_QUAD_H

#include "base/double2.h"
#include "shapes/figure.h"

/* A convex core, widened by a radius that may be 0. Fewer than four corners go round again. */
typedef struct rounded_quad {
    double x[4], y[4];
    double radius;
    bool is_upright; /* the core fills its AABB */
} rounded_quad;

typedef enum verdict {
    SURELY_APART,
    SURELY_MEETING,
    IN_DOUBT
} verdict;

/* False for a polygon or an ellipse. */
bool ov2_quad_of(const figure *shape, rounded_quad *made);

static inline ov2_vec2 quad_corner(const rounded_quad *quad, unsigned corner) {
    return (ov2_vec2){quad->x[corner % 4], quad->y[corner % 4]};
}

/* Two points, a lane each. */
typedef struct point_pair {
    double2 x, y;
} point_pair;

/* The corners `first` and `first + 1`, for a `first` of 0 or 2. */
ALWAYS_INLINE point_pair corner_pair(const rounded_quad *quad, int first) {
    return (point_pair){load_double2(quad->x + first), load_double2(quad->y + first)};
}

/* The edges that start from those, as vectors. */
ALWAYS_INLINE point_pair edge_pair(const rounded_quad *quad, int first) {
    point_pair from = corner_pair(quad, first);
    return (point_pair){(double2){from.x[1], quad->x[2 - first]} - from.x,
                        (double2){from.y[1], quad->y[2 - first]} - from.y};
}

static inline rect box_of_core(const rounded_quad *quad) {
    point_pair a = corner_pair(quad, 0), b = corner_pair(quad, 2);
    double2 left = lesser_double2(a.x, b.x), right = greater_double2(a.x, b.x);
    double2 bottom = lesser_double2(a.y, b.y), top = greater_double2(a.y, b.y);
    return (rect){{lesser(left[0], left[1]), lesser(bottom[0], bottom[1])},
                  {greater(right[0], right[1]), greater(top[0], top[1])}};
}

/* Whether a quad has a point in common with a rect widened by a radius, or with another quad. No
 * square of a length may overflow. */
verdict ov2_judge_quad_and_rect(const rounded_quad *quad, const rect *core, double radius);
verdict ov2_judge_quads(const rounded_quad *a, const rounded_quad *b);

#endif
