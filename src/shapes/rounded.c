/* Every test compares a distance between cores with a sum or a difference of radii. */
#include "shapes/rounded.h"

#include "exact/orient.h"

/* The length first + second, not yet rounded. It is not negative. */
typedef struct radius_sum {
    double first, second;
} radius_sum;

/* The sign of the radius less the distance from a point to a line, or to the one point that a line
 * with no length is. */
ALWAYS_INLINE int compare_radius_in(calculation *work, radius_sum radius, span line,
                                    ov2_vec2 point) {
    quantity excess, square, factor;
    span spoke = {line.from, point};
    set_difference(work, &factor, radius.first, -radius.second);
    set_product(work, &square, 1, &factor, &factor);
    if (same_point(line.from, line.to)) {
        set_dot(work, &factor, spoke, spoke);
        add_multiple(work, &square, -1, &factor);
        return sign_in(work, &square);
    }
    set_dot(work, &factor, line, line);
    set_product(work, &excess, 1, &square, &factor);
    set_cross(work, &factor, line, spoke);
    add_product(work, &excess, -1, &factor, &factor);
    return sign_in(work, &excess);
}

static __attribute__((noinline)) int compare_radius_exactly(radius_sum radius, span line,
                                                            ov2_vec2 point) {
    return compare_radius_in(&(calculation){.exact = true}, radius, line, point);
}

static int compare_radius(radius_sum radius, span line, ov2_vec2 point) {
    calculation work = {0};
    int sign = compare_radius_in(&work, radius, line, point);
    return work.unsure ? compare_radius_exactly(radius, line, point) : sign;
}

static bool is_past_start(span edge, ov2_vec2 point) {
    return cross_sign(edge.from, edge.to, perpendicular(edge.from), perpendicular(point)) > 0;
}

/* The greater of `reach` and the sign of the radius less the distance from the point to the core's
 * outline. */
static int reach_outline(const simplex *core, radius_sum radius, ov2_vec2 point, int reach) {
    double rounded = radius.first + radius.second;
    for (int i = 0, edges = core->count == 2 ? 1 : core->count; i < edges && reach < 1; i++) {
        span edge = core_edge(core, i);
        /* Rounding keeps order, so an edge that seems too far along x or y is. */
        if (largest_part(minus(point, clamped(point, rect_of_ends(edge.from, edge.to)))) >
            rounded) {
            continue;
        }
        if (core->count == 1 || !is_past_start(edge, point)) {
            edge.to = edge.from;
        } else if (!is_past_start((span){edge.to, edge.from}, point)) {
            edge.from = edge.to;
        }
        int sign = compare_radius(radius, edge, point);
        reach = sign > reach ? sign : reach;
    }
    return reach;
}

/* 1 if the cores meet; otherwise the sign of the radius less their distance, which is from a corner
 * of one to the outline of the other. */
static int reach_core(const simplex *a, const simplex *b, radius_sum radius) {
    int reach = ov2_simplex_relation(a, b) == OV2_DISJOINT ? -1 : 1;
    for (int i = 0; i < b->count && reach < 1; i++) {
        reach = reach_outline(a, radius, b->corners[i], reach);
    }
    for (int i = 0; i < a->count && reach < 1 && b->count > 1; i++) {
        reach = reach_outline(b, radius, a->corners[i], reach);
    }
    return reach;
}

int ov2_rounded_reach_of_point(const rounded_simplex *shape, ov2_vec2 point) {
    return reach_core(&shape->core, &(simplex){1, {point, point}}, (radius_sum){shape->radius, 0});
}

int ov2_rounded_reach_of_edge(const rounded_simplex *shape, ov2_vec2 from, ov2_vec2 to) {
    simplex edge = ov2_simplex((ov2_vec2[]){from, to}, 2);
    return reach_core(&shape->core, &edge, (radius_sum){shape->radius, 0});
}

/* Taking the lesser radius from both changes nothing, and leaves a point or a bare core. */
static bool covers_disc(const rounded_simplex *shape, ov2_vec2 center, double radius) {
    const simplex *core = &shape->core;
    if (radius <= shape->radius) {
        return reach_core(core, &(simplex){1, {center, center}},
                          (radius_sum){shape->radius, -radius}) >= 0;
    }
    bool covers = core->count >= 3;
    for (int i = 0; i < core->count && covers; i++) {
        span edge = core_edge(core, i);
        covers = orient(edge.from, edge.to, center) > 0 &&
                 compare_radius((radius_sum){radius, -shape->radius}, edge, center) <= 0;
    }
    return covers;
}

/* B is the convex hull of the discs at its corners. */
static bool covers_rounded(const rounded_simplex *a, const rounded_simplex *b) {
    bool covers = true;
    for (int i = 0; i < b->core.count && covers; i++) {
        covers = covers_disc(a, b->core.corners[i], b->radius);
    }
    return covers;
}

ov2_relation ov2_rounded_relation(const rounded_simplex *a, const rounded_simplex *b,
                                  question asked) {
    assert(a->radius > 0 && b->radius >= 0);
    int reach = reach_core(&a->core, &b->core, (radius_sum){a->radius, b->radius});
    if (reach < 1 || asked != ASK_RELATION) {
        return (ov2_relation)(OV2_TOUCHING + reach);
    }
    return relation_from_cover(covers_rounded(a, b), covers_rounded(b, a));
}
