#include "shapes/figure.h"

#include "base/angle.h"
#include "base/error.h"
#include "shapes/shape.h"

#include <float.h>

figure ov2_small_figure(const ov2_vec2 *corners, int count) {
    return (figure){FIGURE_SMALL, rect_around(corners, count),
                    .small = ov2_simplex(corners, count)};
}

static ov2_status place_small(const ov2_vec2 *local, int count, const placement *place,
                              figure *made) {
    ov2_vec2 corners[4] = {0};
    for (int i = 0; i < count; i++) {
        corners[i] = placed_point(place, local[i]);
        if (!is_finite_point(corners[i])) {
            return OV2_ERROR_LIMIT;
        }
    }
    *made = ov2_small_figure(corners, count);
    return OV2_OK;
}

/* The centre plus a length that may have been rounded down, rounded up. */
static double beyond(double center, double length) {
    return lesser(center + (length * (1 + 0x1p-50) + fabs(center) * 0x1p-51 + DBL_MIN), DBL_MAX);
}

ov2_status ov2_round_figure(ov2_vec2 center, ov2_vec2 radii, ov2_vec2 axis, figure *made) {
    assert(radii.x >= 0 && radii.y >= 0);
    if (radii.x == 0 || radii.y == 0) {
        placement place = rigid_placement(center, axis);
        return place_small((ov2_vec2[]){opposite(radii), radii}, 2, &place, made);
    }
    oval round = make_oval(center, radii, axis);
    ov2_vec2 half = is_circle(&round) ? radii
                                      : (ov2_vec2){length_of((ov2_vec2){round.u.x, round.v.x}),
                                                   length_of((ov2_vec2){round.u.y, round.v.y})};
    rect box = {{-beyond(-center.x, half.x), -beyond(-center.y, half.y)},
                {beyond(center.x, half.x), beyond(center.y, half.y)}};
    *made = (figure){FIGURE_ROUND, box, .round = round};
    return OV2_OK;
}

/* At least a + b, and just that if it is a double, so that the boxes of cards that touch only
 * touch. Taking the larger term from a rounded sum is exact. */
static double sum_rounded_up(double a, double b) {
    double sum = a + b;
    return sum - a < b || sum - b < a ? lesser(sum + fabs(sum) * 0x1p-52, DBL_MAX)
                                      : lesser(sum, DBL_MAX);
}

figure ov2_rounded_figure(const figure *core, double radius) {
    assert(core->kind == FIGURE_SMALL && radius >= 0);
    figure made = *core;
    if (radius > 0 && core->small.count == 1) {
        ov2_round_figure(core->small.corners[0], (ov2_vec2){radius, radius}, (ov2_vec2){1, 0},
                         &made);
    } else if (radius > 0) {
        ov2_vec2 low = core->box.low, high = core->box.high;
        rect box = {{0 - sum_rounded_up(-low.x, radius), 0 - sum_rounded_up(-low.y, radius)},
                    {sum_rounded_up(high.x, radius), sum_rounded_up(high.y, radius)}};
        made = (figure){FIGURE_ROUNDED, box, .rounded = {core->small, radius}};
    }
    return made;
}

ov2_status ov2_rounded_box_figure(const placement *place, ov2_vec2 core_half, double radius,
                                  figure *made) {
    ov2_vec2 corners[4];
    corners_of_rect((rect){opposite(core_half), core_half}, corners);
    /* Two corners spare a pill the search for a hull. */
    bool is_pill = core_half.x == 0 || core_half.y == 0;
    corners[1] = is_pill ? core_half : corners[1];
    ov2_status status = place_small(corners, is_pill ? 2 : 4, place, made);
    if (status == OV2_OK) {
        *made = ov2_rounded_figure(made, radius);
    }
    return status;
}

static bool is_upright(const placement *place) {
    return place->axis.x == 0 || place->axis.y == 0;
}

/* Not finite if a corner is not. */
static rect box_of_placed_corners(const ov2_polygon *outline, const placement *place) {
    rect box = EMPTY_RECT;
    for (size_t i = 0; i < outline->corner_count; i++) {
        ov2_vec2 corner = placed_point(place, outline->corners[i]);
        if (!is_finite_point(corner)) {
            return (rect){corner, corner};
        }
        box = rect_with(box, corner);
    }
    return box;
}

/* Field by field: filling the rest of the union with zeros would take longer than all else. */
ALWAYS_INLINE void set_polygon(figure *made, rect box, placed_polygon placed) {
    made->kind = FIGURE_POLYGON;
    made->box = box;
    made->polygon = placed;
}

ALWAYS_INLINE ov2_status place_polygon(const ov2_polygon *outline, const placement *place,
                                       figure *made) {
    if (outline->corner_count == 0) {
        return place_small(outline->convex_corners.items, (int)outline->hull.count, place, made);
    }
    /* Rounding keeps order, so the corners of the box stay outside every other corner. */
    rect local = outline->box,
         box = rect_of_ends(placed_point(place, local.low), placed_point(place, local.high));
    if (!is_upright(place)) {
        box = rect_with(box, placed_point(place, (ov2_vec2){local.low.x, local.high.y}));
        box = rect_with(box, placed_point(place, (ov2_vec2){local.high.x, local.low.y}));
        /* A turned box can overflow where no corner inside it does. */
        if (!is_finite_point(box.low) || !is_finite_point(box.high)) {
            box = box_of_placed_corners(outline, place);
        }
    }
    ov2_vec2 scale = {fabs(place->scale.x), fabs(place->scale.y)};
    double reach = rect_magnitude(local) * largest_part(scale);
    if (!is_finite_point(box.low) || !is_finite_point(box.high) || !isfinite(reach)) {
        return OV2_ERROR_LIMIT;
    }
    double slack = rounding_slack(greater(rect_magnitude(box), reach));
    bool has_cells = slack < outline->cells.tolerance * lesser(scale.x, scale.y);
    set_polygon(made, box, (placed_polygon){outline, *place, slack, has_cells});
    return OV2_OK;
}

ov2_status ov2_polygon_figure(const ov2_polygon *outline, const placement *place, figure *made) {
    return place_polygon(outline, place, made);
}

static ov2_status check_numbers(ov2_vec2 center, ov2_vec2 sizes, double degrees, const char *name,
                                const char *size_name, ov2_error *error) {
    const char *culprit = !is_finite_point(center)  ? "position"
                          : !is_finite_point(sizes) ? size_name
                          : !isfinite(degrees)      ? "angle"
                                                    : NULL;
    if (culprit) {
        return FAIL(error, OV2_ERROR_NOT_FINITE, "the %s's %s is NaN or infinite", name, culprit);
    }
    if (sizes.x < 0 || sizes.y < 0) {
        return FAIL(error, OV2_ERROR_SHAPE, "the %s's %s is negative", name, size_name);
    }
    return OV2_OK;
}

static ov2_status from_box(const ov2_shape *shape, figure *made, ov2_error *error) {
    ov2_vec2 center = shape->as.box.center, size = shape->as.box.size, half = scaled(size, 0.5);
    ov2_status status = check_numbers(center, size, shape->as.box.degrees, "box",
                                      size.x >= 0 && isfinite(size.x) ? "height" : "width", error);
    if (status != OV2_OK) {
        return status;
    }
    placement place = rigid_placement(center, ov2_direction(shape->as.box.degrees));
    ov2_vec2 corners[4] = {opposite(half), {half.x, -half.y}, half, {-half.x, half.y}};
    return place_small(corners, 4, &place, made);
}

static ov2_status from_round(ov2_vec2 center, ov2_vec2 radii, double degrees, const char *name,
                             figure *made, ov2_error *error) {
    ov2_status status = check_numbers(center, radii, degrees, name, "radius", error);
    return status == OV2_OK ? ov2_round_figure(center, radii, ov2_direction(degrees), made)
                            : status;
}

static ov2_status from_capsule(const ov2_shape *shape, figure *made, ov2_error *error) {
    ov2_vec2 ends[2] = {shape->as.capsule.from, shape->as.capsule.to};
    double radius = shape->as.capsule.radius;
    ov2_status status = check_numbers(ends[is_finite_point(ends[0])], (ov2_vec2){radius, radius}, 0,
                                      "capsule", "radius", error);
    if (status == OV2_OK) {
        figure core = ov2_small_figure(ends, 2);
        *made = ov2_rounded_figure(&core, radius);
    }
    return status;
}

static ov2_status from_rounded_box(const ov2_shape *shape, figure *made, ov2_error *error) {
    ov2_vec2 center = shape->as.rounded_box.center, size = shape->as.rounded_box.size;
    double degrees = shape->as.rounded_box.degrees, radius = shape->as.rounded_box.radius;
    ov2_status status = check_numbers(center, size, degrees, "rounded box",
                                      size.x >= 0 && isfinite(size.x) ? "height" : "width", error);
    if (status == OV2_OK) {
        status =
            check_numbers(center, (ov2_vec2){radius, radius}, 0, "rounded box", "radius", error);
    }
    if (status != OV2_OK) {
        return status;
    }
    radius = corner_radius(shape);
    placement place = rigid_placement(center, ov2_direction(degrees));
    return ov2_rounded_box_figure(&place, minus(scaled(size, 0.5), (ov2_vec2){radius, radius}),
                                  radius, made);
}

static ov2_status from_polygon(const ov2_shape *shape, figure *made, ov2_error *error) {
    if (!shape->as.polygon.outline) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the polygon's outline is NULL");
    }
    ov2_vec2 position = shape->as.polygon.position;
    double degrees = shape->as.polygon.degrees;
    ov2_status status = check_numbers(position, (ov2_vec2){0, 0}, degrees, "polygon", "", error);
    if (status != OV2_OK) {
        return status;
    }
    placement place = rigid_placement(position, ov2_direction(degrees));
    return place_polygon(shape->as.polygon.outline, &place, made);
}

static ov2_status from_shape(const ov2_shape *shape, figure *made, ov2_error *error) {
    switch (shape->kind) {
    case OV2_POINT:
    case OV2_SEGMENT:
    case OV2_TRIANGLE:
        for (size_t i = 0; i < (size_t)shape->kind; i++) {
            if (!is_finite_point(shape->as.corners[i])) {
                return FAIL(error, OV2_ERROR_NOT_FINITE, "corner %zu is NaN or infinite", i);
            }
        }
        *made = ov2_small_figure(shape->as.corners, (int)shape->kind);
        return OV2_OK;
    case OV2_BOX:
        return from_box(shape, made, error);
    case OV2_CIRCLE:
        return from_round(shape->as.circle.center,
                          (ov2_vec2){shape->as.circle.radius, shape->as.circle.radius}, 0, "circle",
                          made, error);
    case OV2_ELLIPSE:
        return from_round(shape->as.ellipse.center, shape->as.ellipse.radii,
                          shape->as.ellipse.degrees, "ellipse", made, error);
    case OV2_POLYGON:
        return from_polygon(shape, made, error);
    case OV2_CAPSULE:
        return from_capsule(shape, made, error);
    case OV2_ROUNDED_BOX:
        return from_rounded_box(shape, made, error);
    }
    return FAIL(error, OV2_ERROR_ARGUMENT, "the kind is not an ov2_shape_kind");
}

static __attribute__((noinline)) ov2_status from_any(const ov2_shape *shape, figure *made,
                                                     ov2_error *error) {
    if (!shape) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the shape is NULL");
    }
    ov2_status status = from_shape(shape, made, error);
    return status == OV2_ERROR_LIMIT
               ? FAIL(error, status, "a corner lies beyond the largest double")
               : status;
}

ov2_status ov2_figure(const ov2_shape *shape, figure *made, ov2_error *error) {
    if (!is_plainly_placed(shape, 0)) {
        return from_any(shape, made, error);
    }
    const ov2_polygon *outline = shape->as.polygon.outline;
    placement place = rigid_placement(shape->as.polygon.position, (ov2_vec2){1, 0});
    rect box = rect_moved(outline->box, place.origin);
    double slack = rounding_slack(greater(rect_magnitude(box), rect_magnitude(outline->box)));
    set_polygon(made, box, (placed_polygon){outline, place, slack, true});
    return OV2_OK;
}

rect ov2_close_box(const figure *shape) {
    if (shape->kind != FIGURE_POLYGON || is_upright(&shape->polygon.place) ||
        !isfinite(shape->polygon.slack)) {
        return shape->box;
    }
    const ov2_polygon *outline = shape->polygon.outline;
    rect box = EMPTY_RECT;
    for (uint32_t i = 0; i < outline->hull.count; i++) {
        box = rect_with(box, placed_point(&shape->polygon.place, outline->convex_corners.items[i]));
    }
    return rect_grown(box, shape->polygon.slack);
}

placed_tree ov2_segment_tree(ov2_vec2 from, ov2_vec2 to) {
    rect box = rect_of_ends(from, to);
    ov2_vec2 middle = rect_center(box), half = minus(to, middle);
    return (placed_tree){{NULL, 1, 1},
                         NULL,
                         {middle, unit(half), {length_of(half), 0}},
                         rounding_slack(rect_magnitude(box))};
}

placed_tree ov2_edge_tree(const figure *shape) {
    switch (shape->kind) {
    case FIGURE_POLYGON: {
        const placed_polygon *placed = &shape->polygon;
        obb_tree edges = placed->outline->edge_tree;
        return (placed_tree){edges, &placed->place, ov2_placed_obb(edges.nodes, &placed->place),
                             placed->slack};
    }
    case FIGURE_SMALL: {
        uint32_t count = corner_count(shape);
        return (placed_tree){{NULL, count, count},
                             NULL,
                             ov2_obb_around(shape->small.corners, count),
                             rounding_slack(rect_magnitude(shape->box))};
    }
    case FIGURE_ROUNDED: {
        const simplex *core = &shape->rounded.core;
        return (placed_tree){{NULL, 1, 1},
                             NULL,
                             ov2_obb_around(core->corners, core->count),
                             shape->rounded.radius + rounding_slack(rect_magnitude(shape->box))};
    }
    case FIGURE_ROUND:
        break;
    }
    const oval *round = &shape->round;
    double least = lesser(round->radii.x, round->radii.y);
    obb spine = {round->center, round->axis, minus(round->radii, (ov2_vec2){least, least})};
    return (placed_tree){
        {NULL, 1, 1}, NULL, spine, least + rounding_slack(rect_magnitude(shape->box))};
}
