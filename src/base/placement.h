#ifndef OV2_BASE_PLACEMENT_H
#define OV2_BASE_PLACEMENT_H

#include "base/vector.h"

/* Scales along x and y, then turns, then moves. */
typedef struct placement {
    ov2_vec2 origin;
    ov2_vec2 axis;  /* where (1, 0) turns to */
    ov2_vec2 scale; /* neither part is 0 */
} placement;

static inline placement rigid_placement(ov2_vec2 origin, ov2_vec2 axis) {
    return (placement){origin, axis, {1, 1}};
}

static inline ov2_vec2 turned(ov2_vec2 a, ov2_vec2 axis) {
    return (ov2_vec2){axis.x * a.x - axis.y * a.y, axis.y * a.x + axis.x * a.y};
}

static inline ov2_vec2 turned_back(ov2_vec2 a, ov2_vec2 axis) {
    return (ov2_vec2){dot(axis, a), cross(axis, a)};
}

static inline ov2_vec2 stretched(ov2_vec2 a, ov2_vec2 scale) {
    return (ov2_vec2){a.x * scale.x, a.y * scale.y};
}

static inline ov2_vec2 placed_vector(const placement *place, ov2_vec2 a) {
    return turned(stretched(a, place->scale), place->axis);
}

static inline ov2_vec2 placed_point(const placement *place, ov2_vec2 a) {
    return plus(place->origin, placed_vector(place, a));
}

static inline bool is_rigid(const placement *place) {
    return place->scale.x == 1 && place->scale.y == 1;
}

static inline bool is_mirrored(const placement *place) {
    return (place->scale.x < 0) != (place->scale.y < 0);
}

#endif
