/* Whether a ray from a contested region gets to where a camera can be. */
#ifndef OV2_AUDIT_RAYS_H
#define OV2_AUDIT_RAYS_H

#include "audit/judge.h"

/* One side of a region: the larger triangle's front (1) or back (-1). */
typedef struct region_side {
    judge *state;
    const contest *found;
    double side;
    vec3 up;
} region_side;

static inline region_side side_of(judge *state, const contest *found, double side) {
    return (region_side){state, found, side, scaled3(found->larger->normal, side)};
}

/* What is exposed by less than this does not count. Like every tolerance of a ray, it comes from
 * the base gap, so that a wider gap hides nothing more. */
static inline double least_opening(const surface *placed) {
    return placed->min_width;
}

/* Of the nearer surface, above the larger triangle. */
static inline double top_at(const region_side *from, ov2_vec2 place) {
    return greater(from->side * value_at(&from->found->height, place), 0);
}

/* Whether it is drawn with the region, and hides what is behind it. */
static inline bool can_hide(const region_side *from, const placed_triangle *one) {
    const surface *placed = from->state->placed;
    return !is_ground(one) && drawn_together(placed, one, from->found->larger) &&
           drawn_together(placed, one, from->found->smaller) && is_opaque(from->state, one);
}

/* How far along the ray it is crossed; 0 or less if it is not. Möller and Trumbore, "Fast, Minimum
 * Storage Ray/Triangle Intersection" (1997). */
static inline double distance_to_triangle(const placed_triangle *one, vec3 origin, vec3 direction) {
    vec3 offset = minus3(origin, one->corners[0]), twist = cross3(offset, direction);
    double lean = dot3(one->normal, direction), scale = 1 / (-2 * one->area * lean);
    double u = dot3(minus3(one->corners[2], one->corners[0]), twist) * scale;
    double v = -dot3(minus3(one->corners[1], one->corners[0]), twist) * scale;
    return u >= 0 && v >= 0 && u + v <= 1 ? -dot3(offset, one->normal) / lean : 0;
}

/* Whether any of some rays from a place is open. Their directions are numbered from `first`. */
bool ov2_is_open_at(const region_side *from, ov2_vec2 place, size_t first, size_t rays);

/* Whether a place lies inside several solids at once, whose faces are all near. If its other
 * side does, it is enough that this one is closed in. */
bool ov2_is_deep_at(const region_side *from, ov2_vec2 place, size_t ray, bool is_deep_behind);

#endif
