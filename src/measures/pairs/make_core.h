/* Reduces a shape or a figure to a core, if it is convex, valid and within the kernels' limits. */
#ifndef OV2_MEASURES_PAIRS_MAKE_CORE_H
#define OV2_MEASURES_PAIRS_MAKE_CORE_H

#include "exact/orient.h"
#include "measures/pairs/kernel.h"
#include "shapes/figure.h"

/* What a shape's core still needs to be turned by, and how far it reaches from its origin. */
typedef struct core_pose {
    double degrees, reach;
} core_pose;

/* Field by field, as a whole struct would be copied through the stack. */
ALWAYS_INLINE void set_core(convex_core *made, const ov2_vec2 *corners, uint32_t count,
                            double radius) {
    made->corners = corners;
    made->blocks = NULL;
    made->count = count;
    made->winding = 1;
    made->radius = radius;
    made->place = rigid_placement((ov2_vec2){0, 0}, (ov2_vec2){1, 0});
}

/* A box of any half sides, or with a count of 1 its center. */
ALWAYS_INLINE void set_box_core(convex_core *made, ov2_vec2 center, ov2_vec2 half, uint32_t count,
                                double radius) {
    static const ov2_vec2 corners[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const edge_block edges = {{-1, 1, 1, -1}, {-1, -1, 1, 1}, {0, 1, 0, -1}, {-1, 0, 1, 0}};
    set_core(made, corners, count, radius);
    made->blocks = &edges;
    made->place.origin = center;
    made->place.scale = half;
}

ALWAYS_INLINE void set_point_core(convex_core *made, ov2_vec2 at, double radius) {
    set_box_core(made, at, (ov2_vec2){0, 0}, 1, radius);
}

ALWAYS_INLINE void set_polygon_core(convex_core *made, const ov2_polygon *outline) {
    set_core(made, outline->convex_corners.items + outline->hull.first, outline->hull.count, 0);
    made->blocks = outline->hull_edges.blocks;
}

/* False for NaN too. */
ALWAYS_INLINE bool are_quick_points(const ov2_vec2 *points, uint32_t count) {
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += fabs(points[i].x) + fabs(points[i].y);
    }
    return total < MOST_PAIR_SIZE;
}

ALWAYS_INLINE bool is_quick_length(double length) {
    return length >= 0 && length < MOST_PAIR_SIZE;
}

ALWAYS_INLINE bool is_quick_pose(const convex_core *made, const core_pose *pose) {
    return are_quick_points(&made->place.origin, 1) && fabs(pose->degrees) < MOST_QUICK_DEGREES;
}

ALWAYS_INLINE bool core_of_box(const ov2_shape *shape, double radius, convex_core *made,
                               core_pose *pose) {
    ov2_vec2 size = shape->as.box.size, half = minus(scaled(size, 0.5), (ov2_vec2){radius, radius});
    set_box_core(made, shape->as.box.center, half, 4, radius);
    *pose = (core_pose){shape->as.box.degrees, sqrt(dot(half, half)) + radius};
    return is_quick_pose(made, pose) && is_quick_length(size.x) && is_quick_length(size.y);
}

/* The core is left unturned. That of a shape with no origin refers to the shape's own corners. */
ALWAYS_INLINE bool core_of_shape(const ov2_shape *shape, convex_core *made, core_pose *pose) {
    const ov2_vec2 *corners = shape->as.corners;
    *pose = (core_pose){0, INFINITY};
    switch (shape->kind) {
    case OV2_POINT:
    case OV2_CIRCLE:
        pose->reach = shape->kind == OV2_CIRCLE ? shape->as.circle.radius : 0;
        set_point_core(made, corners[0], pose->reach);
        return are_quick_points(corners, 1) && is_quick_length(made->radius);
    case OV2_SEGMENT:
    case OV2_CAPSULE:
        set_core(made, corners, 2, shape->kind == OV2_CAPSULE ? shape->as.capsule.radius : 0);
        if (same_point(corners[0], corners[1])) {
            set_point_core(made, corners[0], made->radius);
        }
        return are_quick_points(corners, 2) && is_quick_length(made->radius);
    case OV2_TRIANGLE:
        if (!are_quick_points(corners, 3)) {
            return false;
        }
        set_core(made, corners, 3, 0);
        made->winding = orient(corners[0], corners[1], corners[2]);
        return made->winding != 0;
    case OV2_BOX:
        return core_of_box(shape, 0, made, pose);
    case OV2_ROUNDED_BOX:
        return is_quick_length(shape->as.rounded_box.radius) &&
               core_of_box(shape, corner_radius(shape), made, pose);
    case OV2_POLYGON: {
        const ov2_polygon *outline = shape->as.polygon.outline;
        if (!outline || !outline->hull_edges.blocks) {
            return false;
        }
        set_polygon_core(made, outline);
        made->place.origin = shape->as.polygon.position;
        *pose = (core_pose){shape->as.polygon.degrees, outline->hull_edges.reach};
        return is_quick_pose(made, pose);
    }
    case OV2_ELLIPSE:
        break;
    }
    return false;
}

ALWAYS_INLINE void set_simplex_core(convex_core *made, const simplex *small, double radius) {
    if (small->count == 1) {
        set_point_core(made, small->corners[0], radius);
    } else {
        set_core(made, small->corners, (uint32_t)small->count, radius);
    }
}

/* The core refers to the figure. */
static inline bool core_of_figure(const figure *shape, convex_core *made) {
    switch (shape->kind) {
    case FIGURE_SMALL:
        set_simplex_core(made, &shape->small, 0);
        return true;
    case FIGURE_ROUNDED:
        set_simplex_core(made, &shape->rounded.core, shape->rounded.radius);
        return true;
    case FIGURE_ROUND:
        set_point_core(made, shape->round.center, shape->round.radii.x);
        return is_circle(&shape->round);
    case FIGURE_POLYGON:
        break;
    }
    const placed_polygon *placed = &shape->polygon;
    set_polygon_core(made, placed->outline);
    made->place = placed->place;
    made->winding = is_mirrored(&placed->place) ? -1 : 1;
    /* Stretching changes the normals. */
    made->blocks = is_rigid(&placed->place) ? made->blocks : NULL;
    return placed->outline->hull_edges.blocks != NULL;
}

#endif
