/* Exact tests on circles and ellipses. docs/exactness.md derives them. */
#ifndef OV2_SHAPES_OVAL_H
#define OV2_SHAPES_OVAL_H

#include "exact/filtered.h"
#include "overlap2d/geometry.h"

/* center + u cos t + v sin t, and all inside. It has area. */
typedef struct oval {
    ov2_vec2 center, u, v;
    ov2_vec2 axis, radii; /* u and v before rounding: u's direction, and their lengths */
} oval;

static inline oval make_oval(ov2_vec2 center, ov2_vec2 radii, ov2_vec2 axis) {
    axis = radii.x == radii.y ? (ov2_vec2){1, 0} : axis;
    return (oval){center, scaled(axis, radii.x), scaled(perpendicular(axis), radii.y), axis, radii};
}

static inline bool is_circle(const oval *round) {
    return round->radii.x == round->radii.y;
}

/* These give 1 for inside, 0 for just on the rim, and -1 for outside. */
int ov2_oval_reach_of_point(const oval *round, ov2_vec2 point);
int ov2_oval_reach_of_line(const oval *round, ov2_vec2 through, span direction);
int ov2_oval_reach_of_edge(const oval *round, ov2_vec2 from, ov2_vec2 to);

/* Whether moving from the point in that direction at first leads deeper. */
bool ov2_oval_lies_ahead(const oval *round, ov2_vec2 point, span direction);

ov2_relation ov2_oval_relation(const oval *a, const oval *b);

#endif
