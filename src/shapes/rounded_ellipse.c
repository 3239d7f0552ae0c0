/* Relates a capsule or a rounded box to an ellipse of unequal radii. All is exact but one thing:
 * whether the ellipse pokes out through a rounded corner is asked only of its two points that are
 * farthest from the corner's center, and those are found in floating point. */
#include "base/placement.h"
#include "shapes/rounded.h"

enum {
    /* Of a quarter of the rim. What a farthest point falls short by is the square of the last. */
    RIM_HALVINGS = 30
};

/* Keeps a computed point of the unit circle inside it, whatever the rounding. */
static const double JUST_INSIDE = 1 - 0x1p-50;

/* The sign of x + y sqrt(q), for a q above 0. */
ALWAYS_INLINE int sign_with_root(calculation *work, const quantity *x, const quantity *y,
                                 const quantity *q) {
    int of_x = sign_in(work, x), of_y = sign_in(work, y);
    if (of_x * of_y >= 0) {
        return of_x ? of_x : of_y;
    }
    quantity square, excess;
    set_product(work, &square, 1, y, y);
    set_product(work, &excess, 1, x, x);
    add_product(work, &excess, -1, &square, q);
    return of_x * sign_in(work, &excess);
}

/* One of the ellipse's two tangents that are parallel to an edge of the core. */
typedef struct tangent {
    const oval *round;
    span edge;
    double radius;
    int inward; /* 1 for the one that is farther left of the edge, -1 for the other */
} tangent;

typedef struct tangent_place {
    bool is_right; /* of the edge's line; if not, the rest is not set */
    int reach;     /* the sign of the radius less its distance from the line */
    bool is_abeam; /* it touches the ellipse beside the edge, and not beyond an end */
} tangent_place;

/* With every length times the edge's, the tangent is side + inward sqrt(spread) left of the edge.
 */
ALWAYS_INLINE tangent_place place_tangent_in(calculation *work, const tangent *line) {
    const oval *round = line->round;
    span edge = line->edge, axes[2] = {{{0, 0}, round->u}, {{0, 0}, round->v}};
    quantity side, spread, slide, x, y;
    set_cross(work, &side, edge, (span){edge.from, round->center});
    set_zero(work, &spread);
    set_zero(work, &slide);
    for (int i = 0; i < 2; i++) {
        set_cross(work, &x, edge, axes[i]);
        set_dot(work, &y, edge, axes[i]);
        add_product(work, &spread, 1, &x, &x);
        add_product(work, &slide, line->inward, &x, &y);
    }
    set_difference(work, &y, line->inward, 0);
    tangent_place place = {sign_with_root(work, &side, &y, &spread) < 0, .is_abeam = true};
    if (!place.is_right) {
        return place;
    }
    for (int end = 0; end < 2; end++) {
        set_dot(work, &y, edge, (span){end ? edge.to : edge.from, round->center});
        place.is_abeam &= sign_with_root(work, &slide, &y, &spread) == (end ? -1 : 1);
    }
    set_difference(work, &x, line->radius, 0);
    set_product(work, &y, 1, &x, &x);
    set_dot(work, &slide, edge, edge);
    set_product(work, &x, 1, &y, &slide);
    add_product(work, &x, -1, &side, &side);
    add_multiple(work, &x, -1, &spread);
    set_zero(work, &y);
    add_multiple(work, &y, -2 * line->inward, &side);
    place.reach = sign_with_root(work, &x, &y, &spread);
    return place;
}

static __attribute__((noinline)) tangent_place place_tangent_exactly(const tangent *line) {
    return place_tangent_in(&(calculation){.exact = true}, line);
}

static tangent_place place_tangent(const rounded_simplex *shape, int edge, const oval *round,
                                   int inward) {
    tangent line = {round, core_edge(&shape->core, edge), shape->radius, inward};
    calculation work = {0};
    tangent_place place = place_tangent_in(&work, &line);
    return work.unsure ? place_tangent_exactly(&line) : place;
}

/* The point center + at.x u + at.y v of an ellipse, and a corner of a core. */
typedef struct corner_probe {
    const oval *round;
    ov2_vec2 at;
    ov2_vec2 corner, neighbours[2];
    double radius;
} corner_probe;

/* Whether the corner is the core's nearest point, and is more than the radius away. */
ALWAYS_INLINE bool is_beyond_corner_in(calculation *work, const corner_probe *probe) {
    const oval *round = probe->round;
    quantity spoke[2], sum, a, b;
    for (int axis = 0; axis < 2; axis++) {
        set_difference(work, &spoke[axis], coordinate(round->center, axis),
                       coordinate(probe->corner, axis));
        for (int i = 0; i < 2; i++) {
            set_difference(work, &a, coordinate(probe->at, i), 0);
            set_difference(work, &b, coordinate(i ? round->v : round->u, axis), 0);
            add_product(work, &spoke[axis], 1, &a, &b);
        }
    }
    set_difference(work, &a, probe->radius, 0);
    set_product(work, &sum, -1, &a, &a);
    add_product(work, &sum, 1, &spoke[0], &spoke[0]);
    add_product(work, &sum, 1, &spoke[1], &spoke[1]);
    bool beyond = sign_in(work, &sum) > 0;
    for (int i = 0; i < 2 && beyond; i++) {
        set_difference(work, &a, probe->neighbours[i].x, probe->corner.x);
        set_difference(work, &b, probe->neighbours[i].y, probe->corner.y);
        set_product(work, &sum, 1, &a, &spoke[0]);
        add_product(work, &sum, 1, &b, &spoke[1]);
        beyond = sign_in(work, &sum) <= 0;
    }
    return beyond;
}

static __attribute__((noinline)) bool is_beyond_corner_exactly(const corner_probe *probe) {
    return is_beyond_corner_in(&(calculation){.exact = true}, probe);
}

static bool is_beyond_corner(const corner_probe *probe) {
    calculation work = {0};
    bool beyond = is_beyond_corner_in(&work, probe);
    return work.unsure ? is_beyond_corner_exactly(probe) : beyond;
}

/* Goes round the unit circle from (1, 0) towards (0, 1), for as long as bulge x^2 / 2 + pull . (x,
 * y) rises. Where pull.x is negative it can fall and rise again, and the second test stops short of
 * that. */
static ov2_vec2 first_summit(double bulge, ov2_vec2 pull) {
    ov2_vec2 summit = {1, 0};
    double slope = 0, step = 1;
    for (int i = 0; i < RIM_HALVINGS; i++) {
        step /= 2;
        double w = slope + step, x = (1 - w * w) / (1 + w * w), y = 2 * w / (1 + w * w);
        if (pull.y * x - pull.x * y > bulge * x * y && pull.y * x * x * x > -pull.x * y * y * y) {
            slope = w;
            summit = (ov2_vec2){x, y};
        }
    }
    return scaled(summit, JUST_INSIDE);
}

/* Along the rim, the distance from a point has at most two local maxima, one towards each end of
 * the longer axis. This gives the one at an end, 1 or -1, as the factors of u and v. */
static ov2_vec2 farthest_on_rim(const oval *round, ov2_vec2 from, int end) {
    bool tall = round->radii.y > round->radii.x;
    double longer = largest_part(round->radii);
    double ratio = lesser(round->radii.x, round->radii.y) / longer;
    ov2_vec2 away = minus(round->center, from);
    if (!is_finite_point(away)) {
        away = minus(scaled(round->center, 0.5), scaled(from, 0.5));
        longer /= 2;
    }
    double size = greater(longer, largest_part(away));
    away = turned_back((ov2_vec2){away.x / size, away.y / size}, round->axis);
    double along = coordinate(away, tall), across = coordinate(away, !tall);
    ov2_vec2 at = first_summit(longer / size * (1 - ratio) * (1 + ratio),
                               (ov2_vec2){end * along, ratio * fabs(across)});
    at = (ov2_vec2){end * at.x, copysign(at.y, across)};
    return tall ? (ov2_vec2){at.y, at.x} : at;
}

static bool covers_ellipse(const rounded_simplex *shape, const oval *round) {
    const simplex *core = &shape->core;
    for (int i = 0; i < core->count; i++) {
        tangent_place outer = place_tangent(shape, i, round, -1);
        if (outer.is_right && outer.reach < 0) {
            return false;
        }
    }
    for (int i = 0, previous = core->count - 1; i < core->count; previous = i++) {
        span edge = core_edge(core, i);
        for (int end = -1; end < 2; end += 2) {
            if (is_beyond_corner(&(corner_probe){round,
                                                 farthest_on_rim(round, edge.from, end),
                                                 edge.from,
                                                 {core->corners[previous], edge.to},
                                                 shape->radius})) {
                return false;
            }
        }
    }
    return true;
}

/* How far the ellipse gets into the strip beside an edge, where the discs at its ends do not say.
 */
static int reach_beside_edge(const rounded_simplex *shape, int index, const oval *round) {
    span edge = core_edge(&shape->core, index);
    if (ov2_oval_reach_of_edge(round, edge.from, edge.to) >= 0) {
        return 1;
    }
    tangent_place inner = place_tangent(shape, index, round, 1);
    return inner.is_right && inner.is_abeam ? inner.reach : -1;
}

ov2_relation ov2_rounded_ellipse_relation(const rounded_simplex *a, const oval *b, question asked) {
    assert(a->radius > 0 && a->core.count > 1);
    int reach = ov2_rounded_reach_of_point(a, b->center) >= 0 ? 1 : -1;
    bool holds_center = reach > 0, is_covered = asked == ASK_RELATION;
    for (int i = 0; i < a->core.count && (reach < 1 || is_covered); i++) {
        oval disc = corner_disc(a, i);
        ov2_relation of_disc = ov2_oval_relation(&disc, b);
        is_covered &= of_disc >= OV2_WITHIN;
        int here = of_disc >= OV2_OVERLAPPING ? 1 : (int)of_disc - OV2_TOUCHING;
        reach = here > reach ? here : reach;
    }
    for (int i = 0; i < a->core.count && reach < 1; i++) {
        int here = reach_beside_edge(a, i, b);
        reach = here > reach ? here : reach;
    }
    if (reach < 1 || asked != ASK_RELATION) {
        return (ov2_relation)(OV2_TOUCHING + reach);
    }
    return relation_from_cover(!is_covered && holds_center && covers_ellipse(a, b), is_covered);
}
