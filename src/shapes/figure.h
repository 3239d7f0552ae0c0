/* A shape that has been checked and reduced to one of four forms. */
#ifndef OV2_SHAPES_FIGURE_H
#define OV2_SHAPES_FIGURE_H

#include "polygon/polygon.h"
#include "shapes/rounded.h"

/* In the order in which pairs are handled: the figure of the later kind comes first. */
typedef enum figure_kind {
    FIGURE_SMALL,
    FIGURE_POLYGON,
    FIGURE_ROUND,  /* a circle or an ellipse */
    FIGURE_ROUNDED /* a capsule or a rounded box */
} figure_kind;

/* Its corners are the polygon's, placed and rounded each time they are read. */
typedef struct placed_polygon {
    const ov2_polygon *outline;
    placement place;
    double slack;   /* more than that rounding */
    bool has_cells; /* it has a raster, whose tolerance exceeds the slack */
} placed_polygon;

/* For a polygon with has_cells. A point too far out to be turned falls in a border cell. */
ALWAYS_INLINE size_t cell_under(const placed_polygon *placed, ov2_vec2 point) {
    assert(placed->has_cells);
    ov2_vec2 local = turned_back(minus(point, placed->place.origin), placed->place.axis);
    if (!is_rigid(&placed->place)) {
        local = (ov2_vec2){local.x / placed->place.scale.x, local.y / placed->place.scale.y};
    }
    return cell_at(&placed->outline->cells, local);
}

typedef struct figure {
    figure_kind kind;
    rect box; /* covers it */
    union {
        simplex small;
        placed_polygon polygon;
        oval round;
        rounded_simplex rounded;
    };
} figure;

/* A polygon that is not turned, and whose raster would hold though it were moved `reach` further.
 * The comparison fails for NaN and infinity, and where there is no raster. */
ALWAYS_INLINE bool is_plainly_placed(const ov2_shape *shape, double reach) {
    return shape && shape->kind == OV2_POLYGON && shape->as.polygon.outline &&
           shape->as.polygon.degrees == 0 &&
           fabs(shape->as.polygon.position.x) + fabs(shape->as.polygon.position.y) + reach <
               shape->as.polygon.outline->cells.farthest;
}

ov2_status ov2_figure(const ov2_shape *shape, figure *made, ov2_error *error);

static inline ov2_status figure_pair(const ov2_shape *a, const ov2_shape *b, figure pair[2]) {
    ov2_status status = ov2_figure(a, &pair[0], NULL);
    return status == OV2_OK ? ov2_figure(b, &pair[1], NULL) : status;
}

/* For parts that are known to be finite. Radii may be 0, and the corners number one to four. */
figure ov2_small_figure(const ov2_vec2 *corners, int count);
ov2_status ov2_round_figure(ov2_vec2 center, ov2_vec2 radii, ov2_vec2 axis, figure *made);
/* A small figure widened by a radius; so itself if that is 0, and a circle if it is a point. */
figure ov2_rounded_figure(const figure *core, double radius);
/* The same for the core that a placement makes of a box with these half sides. */
ov2_status ov2_rounded_box_figure(const placement *place, ov2_vec2 core_half, double radius,
                                  figure *made);
ov2_status ov2_polygon_figure(const ov2_polygon *outline, const placement *place, figure *made);

/* The radius that a valid rounded box has in effect. */
static inline double corner_radius(const ov2_shape *shape) {
    ov2_vec2 size = shape->as.rounded_box.size;
    return lesser(shape->as.rounded_box.radius, 0.5 * lesser(size.x, size.y));
}

/* The small figure that a rounded one is widened from. */
static inline figure core_of(const figure *shape) {
    assert(shape->kind == FIGURE_ROUNDED);
    const simplex *core = &shape->rounded.core;
    return (figure){FIGURE_SMALL, rect_around(core->corners, core->count), .small = *core};
}

/* Tighter than the box of a turned polygon, at the cost of reading its hull. */
rect ov2_close_box(const figure *shape);

/* An ov2_relation, or 0 or 1. */
uint8_t ov2_figure_answer(const figure *a, const figure *b, question asked);

/* These take a point as two numbers. As one ov2_vec2, GCC moves it through the stack, and stalls.
 */
ov2_location ov2_locate_in_figure(const figure *shape, double x, double y);
/* For a shape that is plainly placed, and a finite point. */
ov2_location ov2_locate_plainly(const ov2_shape *shape, double x, double y);

static inline ov2_location ov2_figure_locate(const figure *shape, ov2_vec2 point) {
    return ov2_locate_in_figure(shape, point.x, point.y);
}

/* Over the edges; a round or rounded figure is one item. It refers to the figure. */
placed_tree ov2_edge_tree(const figure *shape);

placed_tree ov2_segment_tree(ov2_vec2 from, ov2_vec2 to);

/* Gives a point that two figures with straight edges share, rounded; false if they share none. */
bool ov2_outlines_share(const figure *a, const figure *b, ov2_vec2 *point);

/* The general case of ov2_figure_answer for straight edges. A must be a polygon. */
uint8_t ov2_outline_answer(const figure *a, const figure *b, question asked);

static inline bool has_area(const figure *shape) {
    switch (shape->kind) {
    case FIGURE_SMALL:
        return shape->small.count >= 3;
    case FIGURE_POLYGON:
    case FIGURE_ROUND:
    case FIGURE_ROUNDED:
        break;
    }
    return true;
}

/* The rest is for figures with straight edges. A segment has two edges, there and back. */

/* Whether its corners are in `small`, and not in `polygon`. */
ALWAYS_INLINE bool is_small_figure(const figure *shape) {
    switch (shape->kind) {
    case FIGURE_SMALL:
        return true;
    case FIGURE_POLYGON:
        break;
    case FIGURE_ROUND:
    case FIGURE_ROUNDED:
        assert(false && "a curved figure has no corners");
    }
    return false;
}

static inline uint32_t corner_count(const figure *shape) {
    return is_small_figure(shape) ? (uint32_t)shape->small.count
                                  : (uint32_t)shape->polygon.outline->corner_count;
}

ALWAYS_INLINE ov2_vec2 corner_of(const figure *shape, uint32_t corner) {
    assert(corner < corner_count(shape));
    return is_small_figure(shape)
               ? shape->small.corners[corner]
               : placed_point(&shape->polygon.place, shape->polygon.outline->corners[corner]);
}

ALWAYS_INLINE corner_adjacency adjacency_of(const figure *shape, uint32_t corner) {
    assert(corner < corner_count(shape));
    if (!is_small_figure(shape)) {
        return shape->polygon.outline->adjacency[corner];
    }
    uint32_t count = (uint32_t)shape->small.count;
    return (corner_adjacency){(corner ? corner : count) - 1, corner + 1 < count ? corner + 1 : 0,
                              corner, count};
}

ALWAYS_INLINE span edge_of(const figure *shape, uint32_t corner) {
    return (span){corner_of(shape, corner), corner_of(shape, adjacency_of(shape, corner).next)};
}

/* 1 if the interior is left of the edges, -1 if it is right of them. */
static inline int inward_side(const figure *shape) {
    return !is_small_figure(shape) && is_mirrored(&shape->polygon.place) ? -1 : 1;
}

#endif
