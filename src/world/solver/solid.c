#include "world/solver/solid.h"

#include "base/angle.h"
#include "base/error.h"
#include "measures/minkowski.h"

static const double PI = 3.141592653589793;

static bool is_within_reach(rect box) {
    return rect_magnitude(box) <= FARTHEST;
}

/* The body's placement after a turn of the shape's own. False if together they would shear. */
static bool compose(const placement *body, ov2_vec2 origin, ov2_vec2 axis, placement *both) {
    ov2_vec2 scale = body->scale;
    *both = (placement){placed_point(body, origin), .scale = scale};
    if (axis.x == 0) {
        both->scale = (ov2_vec2){scale.y, scale.x};
    } else if (is_mirrored(body)) {
        axis.y = -axis.y;
    }
    both->axis = turned(axis, body->axis);
    return axis.x == 0 || axis.y == 0 || fabs(scale.x) == fabs(scale.y);
}

static ov2_status place_figure(const figure *local, const placement *body, figure *made) {
    placement both;
    if (local->kind == FIGURE_ROUND) {
        const oval *round = &local->round;
        if (!compose(body, round->center, round->axis, &both)) {
            return OV2_ERROR_ARGUMENT;
        }
        ov2_vec2 radii =
            stretched(round->radii, (ov2_vec2){fabs(both.scale.x), fabs(both.scale.y)});
        return ov2_round_figure(both.origin, radii, both.axis, made);
    }
    if (local->kind == FIGURE_POLYGON) {
        const placed_polygon *placed = &local->polygon;
        return compose(body, placed->place.origin, placed->place.axis, &both)
                   ? ov2_polygon_figure(placed->outline, &both, made)
                   : OV2_ERROR_ARGUMENT;
    }
    ov2_vec2 corners[4] = {0};
    for (int i = 0; i < local->small.count; i++) {
        corners[i] = placed_point(body, local->small.corners[i]);
    }
    *made = ov2_small_figure(corners, local->small.count);
    return OV2_OK;
}

/* Its outer box is scaled as a box would be, and may shear. The core is what lies the new radius
 * inside that. */
static ov2_status place_rounded_box(const ov2_shape *shape, const placement *body, double factor,
                                    figure *made) {
    ov2_vec2 center = shape->as.rounded_box.center, half = scaled(shape->as.rounded_box.size, 0.5);
    ov2_vec2 axis = ov2_direction(shape->as.rounded_box.degrees);
    double radius = corner_radius(shape) * factor;
    placement both;
    if (compose(body, center, axis, &both)) {
        half = stretched(half, (ov2_vec2){fabs(both.scale.x), fabs(both.scale.y)});
        both.scale = (ov2_vec2){1, 1};
        return ov2_rounded_box_figure(&both, minus(half, (ov2_vec2){radius, radius}), radius, made);
    }
    double per_length = corner_radius(shape) / largest_part(body->scale);
    ov2_vec2 inset = {per_length * length_of(stretched(perpendicular(axis), body->scale)),
                      per_length * length_of(stretched(axis, body->scale))};
    half = (ov2_vec2){greater(half.x - inset.x, 0), greater(half.y - inset.y, 0)};
    placement own = rigid_placement(center, axis);
    figure core;
    ov2_rounded_box_figure(&own, half, 0, &core);
    place_figure(&core, body, &core);
    *made = ov2_rounded_figure(&core, radius);
    return OV2_OK;
}

/* Corners stay circular, so a radius takes the lesser factor of the scale. These kinds go by the
 * shape, since the figure may have become a circle, which would stretch. */
static ov2_status place_shape(const ov2_shape *shape, const figure *local, const placement *body,
                              figure *made) {
    double factor = lesser(fabs(body->scale.x), fabs(body->scale.y));
    if (shape->kind == OV2_ROUNDED_BOX && corner_radius(shape) > 0) {
        return place_rounded_box(shape, body, factor, made);
    }
    if (shape->kind == OV2_CAPSULE) {
        figure core = ov2_small_figure((ov2_vec2[]){placed_point(body, shape->as.capsule.from),
                                                    placed_point(body, shape->as.capsule.to)},
                                       2);
        *made = ov2_rounded_figure(&core, shape->as.capsule.radius * factor);
        return OV2_OK;
    }
    return place_figure(local, body, made);
}

static double rounded_area(const rounded_simplex *shape) {
    double perimeter = 0;
    for (int i = 0; i < shape->core.count; i++) {
        span edge = core_edge(&shape->core, i);
        perimeter += length_of(minus(edge.to, edge.from));
    }
    return ring_area(shape->core.corners, shape->core.count) +
           shape->radius * (perimeter + PI * shape->radius);
}

static double area_of(const figure *shape) {
    if (shape->kind == FIGURE_ROUNDED) {
        return rounded_area(&shape->rounded);
    }
    if (shape->kind == FIGURE_ROUND) {
        return PI * shape->round.radii.x * shape->round.radii.y;
    }
    if (shape->kind == FIGURE_SMALL) {
        return ring_area(shape->small.corners, shape->small.count);
    }
    ov2_vec2 scale = shape->polygon.place.scale;
    return shape->polygon.outline->area * fabs(scale.x * scale.y);
}

static bool has_upright_edges(const simplex *shape) {
    bool upright = true;
    for (int i = 0; i < shape->count && upright; i++) {
        span edge = core_edge(shape, i);
        upright = edge.from.x == edge.to.x || edge.from.y == edge.to.y;
    }
    return upright;
}

/* The smallest box along one of its edges, for a shape of few corners. */
static obb likeness_of(const figure *shape, double area) {
    obb best = {.half = {INFINITY, INFINITY}};
    if (shape->kind == FIGURE_ROUND) {
        best = (obb){shape->round.center, shape->round.axis, shape->round.radii};
    }
    convex_set hull = ov2_convex_hull_of(shape);
    figure core;
    if (shape->kind == FIGURE_ROUNDED) {
        core = core_of(shape);
        shape = &core;
    }
    uint32_t edges = shape->kind == FIGURE_ROUND ? 0 : corner_count(shape);
    for (uint32_t i = 0; i < edges; i += 1 + edges / 12) {
        span edge = edge_of(shape, i);
        ov2_vec2 axis = unit(minus(edge.to, edge.from)), side = axis;
        rect box = EMPTY_RECT;
        for (int turn = 0; turn < 4; turn++, side = perpendicular(side)) {
            box = rect_with(box, turned_back(ov2_core_support(&hull, side), axis));
        }
        box = rect_grown(box, hull.radius);
        ov2_vec2 middle = rect_center(box), half = minus(box.high, middle);
        best = half.x * half.y < best.half.x * best.half.y ? (obb){turned(middle, axis), axis, half}
                                                           : best;
    }
    if (area > 0) {
        best.half = scaled(best.half, lesser(sqrt(area / (4 * best.half.x * best.half.y)), 1));
    }
    return best;
}

ov2_status ov2_make_solid(const ov2_body_settings *settings, solid *made, ov2_error *error) {
    figure local;
    ov2_status status = ov2_figure(&settings->shape, &local, error);
    if (status != OV2_OK) {
        return status;
    }
    if (!is_finite_point(settings->scale) || !isfinite(settings->degrees)) {
        return FAIL(error, OV2_ERROR_NOT_FINITE, "the body's scale or angle is NaN or infinite");
    }
    placement body = {{0, 0}, ov2_direction(settings->degrees), settings->scale};
    status = is_within_reach(local.box) && largest_part(body.scale) <= FARTHEST
                 ? place_shape(&settings->shape, &local, &body, &made->shape)
                 : OV2_ERROR_LIMIT;
    if (status == OV2_ERROR_ARGUMENT) {
        return FAIL(error, status,
                    "a polygon or ellipse with an angle of its own cannot be scaled unevenly; turn "
                    "the body instead");
    }
    if (status != OV2_OK || !is_within_reach(made->shape.box)) {
        return FAIL(error, OV2_ERROR_LIMIT, "the body's shape reaches beyond 1e30");
    }
    made->area = area_of(&made->shape);
    bool is_wall = settings->pinned && !has_area(&made->shape);
    made->size =
        is_wall ? length_of(minus(made->shape.box.high, made->shape.box.low)) : sqrt(made->area);
    if (!(made->size >= 1 / FARTHEST)) {
        return FAIL(error, OV2_ERROR_SHAPE,
                    "the body's shape has no area, which only a pinned segment may lack");
    }
    made->box = ov2_close_box(&made->shape);
    const figure *shape = &made->shape;
    made->is_box =
        shape->kind == FIGURE_SMALL && shape->small.count == 4 && has_upright_edges(&shape->small);
    bool is_rounded = shape->kind == FIGURE_ROUNDED && has_upright_edges(&shape->rounded.core);
    made->is_upright = made->is_box || is_rounded;
    made->rounding = is_rounded ? shape->rounded.radius : 0;
    ov2_vec2 middle = rect_center(made->box);
    made->likeness = made->is_upright ? (obb){middle, {1, 0}, minus(made->box.high, middle)}
                                      : likeness_of(&made->shape, made->area);
    return OV2_OK;
}

static bool same_simplex(const simplex *a, const simplex *b) {
    bool same = a->count == b->count;
    for (int i = 0; i < a->count && same; i++) {
        same = same_point(a->corners[i], b->corners[i]);
    }
    return same;
}

bool ov2_same_solid(const solid *a, const solid *b) {
    const figure *first = &a->shape, *second = &b->shape;
    if (first->kind != second->kind || a->area != b->area) {
        return false;
    }
    if (first->kind == FIGURE_ROUND) {
        return same_point(first->round.center, second->round.center) &&
               same_point(first->round.radii, second->round.radii) &&
               same_point(first->round.axis, second->round.axis);
    }
    if (first->kind == FIGURE_POLYGON) {
        const placement *one = &first->polygon.place, *other = &second->polygon.place;
        return first->polygon.outline == second->polygon.outline &&
               same_point(one->origin, other->origin) && same_point(one->axis, other->axis) &&
               same_point(one->scale, other->scale);
    }
    if (first->kind == FIGURE_ROUNDED) {
        return first->rounded.radius == second->rounded.radius &&
               same_simplex(&first->rounded.core, &second->rounded.core);
    }
    return same_simplex(&first->small, &second->small);
}

static figure simplex_at(simplex shape, ov2_vec2 position) {
    for (int i = 0; i < shape.count; i++) {
        shape.corners[i] = plus(position, shape.corners[i]);
    }
    return ov2_small_figure(shape.corners, shape.count);
}

/* Within FARTHEST, none of these can fail. */
figure ov2_solid_at(const solid *shape, ov2_vec2 position) {
    figure made = shape->shape;
    if (made.kind == FIGURE_ROUND) {
        ov2_round_figure(plus(position, made.round.center), made.round.radii, made.round.axis,
                         &made);
    } else if (made.kind == FIGURE_POLYGON) {
        placement place = made.polygon.place;
        place.origin = plus(position, place.origin);
        ov2_polygon_figure(made.polygon.outline, &place, &made);
    } else if (made.kind == FIGURE_ROUNDED) {
        figure core = simplex_at(made.rounded.core, position);
        made = ov2_rounded_figure(&core, made.rounded.radius);
    } else {
        made = simplex_at(made.small, position);
    }
    return made;
}

rect ov2_upright_box_at(const solid *shape, ov2_vec2 position) {
    assert(shape->is_upright);
    return shape->is_box ? rect_moved(shape->box, position) : ov2_solid_at(shape, position).box;
}
