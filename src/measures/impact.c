#include "measures/impact.h"

#include "measures/manifold.h"

static const double SLANTED_ULPS = 64;

static bool is_blocked_at(const ov2_shape *shape, ov2_vec2 move, obstacles *others, figure *moved,
                          figure *met) {
    ov2_shape there = ov2_shape_moved(shape, move);
    return ov2_figure(&there, moved, NULL) == OV2_OK && others->find_overlap(others, moved, met);
}

/* Rounding can leave a move a little long. The start is clear, so this ends. */
static ov2_impact proved_impact(const ov2_shape *shape, const figure *start, ov2_vec2 move,
                                obstacles *others, const shape_cast *cast) {
    double length = length_of(move), distance = cast->found ? cast->touch : length;
    double step = greater(0x1p-53 * (rect_magnitude(start->box) + distance), 0x1p-1000);
    ov2_impact impact = {cast->found, 1, move, cast->point, cast->normal};
    figure moved, met;
    /* A slanted touch is rounded anyway, and a few ulps short of it needs no exact arithmetic. */
    if (cast->found && cast->normal.x != 0 && cast->normal.y != 0) {
        step *= SLANTED_ULPS;
        distance = greater(distance - step, 0);
    }
    for (;; distance = greater(distance - step, 0), step *= 2) {
        if (distance < length) {
            impact.fraction = distance / length;
            impact.move = scaled(cast->heading, distance);
        }
        if (!is_blocked_at(shape, impact.move, others, &moved, &met) || distance == 0) {
            return impact;
        }
        if (!impact.found) {
            ov2_manifold graze = ov2_touching_manifold(&moved, &met);
            impact = (ov2_impact){true, 1, move, graze.points[0].on_b, graze.normal};
        }
    }
}

ov2_status ov2_find_impact(const ov2_shape *shape, ov2_vec2 move, obstacles *others,
                           ov2_impact *impact) {
    figure moving, met;
    ov2_status status = ov2_figure(shape, &moving, NULL);
    if (status != OV2_OK || !is_finite_point(move)) {
        return status != OV2_OK ? status : OV2_ERROR_NOT_FINITE;
    }
    if (!is_measurable(&moving, greater(rect_magnitude(moving.box), 1)) ||
        largest_part(move) > LARGEST_MEASURED) {
        return OV2_ERROR_LIMIT;
    }
    shape_cast cast = {unit(move), .length = length_of(move)};
    bool starts_inside = others->find_overlap(others, &moving, &met);
    if (!starts_inside) {
        others->cast(others, &moving, &cast);
    }
    *impact = starts_inside || (cast.found && largest_part(cast.normal) == 0)
                  ? (ov2_impact){.found = true}
                  : proved_impact(shape, &moving, move, others, &cast);
    return OV2_OK;
}

typedef struct lone_obstacle {
    obstacles base;
    const figure *shape;
} lone_obstacle;

static bool overlaps_lone(obstacles *self, const figure *moved, figure *met) {
    *met = *((lone_obstacle *)self)->shape;
    return ov2_figure_answer(moved, met, ASK_INTERIORS_MEET);
}

static void cast_at_lone(obstacles *self, const figure *moving, shape_cast *cast) {
    ov2_cast_figure(moving, ((lone_obstacle *)self)->shape, cast);
}

ov2_status ov2_impact_of(const ov2_shape *a, ov2_vec2 move, const ov2_shape *b,
                         ov2_impact *impact) {
    figure pair[2];
    ov2_status status = impact ? measurable_pair(a, b, pair) : OV2_ERROR_ARGUMENT;
    lone_obstacle other = {{overlaps_lone, cast_at_lone}, &pair[1]};
    return status == OV2_OK ? ov2_find_impact(a, move, &other.base, impact) : status;
}
