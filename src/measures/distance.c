/* Closest points, and for shapes that meet a common point. */
#include "measures/distance.h"
#include "measures/minkowski.h"
#include "measures/pairs/pairs.h"

#include <float.h>

typedef struct nearest {
    walk base; /* its reach is the least distance so far */
    const figure *a, *b;
    double tolerance;
    ov2_vec2 on_a, on_b;
} nearest;

static void offer(nearest *state, double distance, ov2_vec2 on_a, ov2_vec2 on_b) {
    if (distance < state->base.reach) {
        state->base.reach = distance;
        state->on_a = on_a;
        state->on_b = on_b;
    }
}

/* Edges that do not meet are closest at an end of one. */
static bool measure_edges(walk *self, item_run a_run, item_run b_run) {
    nearest *state = (nearest *)self;
    for (uint32_t i = a_run.begin; i < a_run.end; i++) {
        span a = edge_of(state->a, i);
        for (uint32_t j = b_run.begin; j < b_run.end; j++) {
            span b = edge_of(state->b, j);
            /* Each last end is the first of another edge, which is as near. */
            ov2_vec2 on_b = nearest_on_segment(a.from, b.from, b.to);
            ov2_vec2 on_a = nearest_on_segment(b.from, a.from, a.to);
            offer(state, length_of(minus(on_b, a.from)), a.from, on_b);
            offer(state, length_of(minus(on_a, b.from)), on_a, b.from);
        }
    }
    return true;
}

static void measure_convex(nearest *state, convex_set b) {
    separation found = ov2_separation(
        &(convex_pair){ov2_convex_hull_of(state->a), b, .tolerance = state->tolerance},
        -state->base.reach);
    offer(state, -found.depth, found.on_a, found.on_b);
}

static bool measure_from_round(walk *self, item_run unused, item_run run) {
    (void)unused;
    nearest *state = (nearest *)self;
    for (uint32_t i = run.begin; i < run.end; i++) {
        span edge = edge_of(state->b, i);
        measure_convex(state, (convex_set){(ov2_vec2[]){edge.from, edge.to}, .count = 2});
    }
    return true;
}

static void walk_edge_trees(nearest *state) {
    placed_tree first = ov2_edge_tree(state->a), second = ov2_edge_tree(state->b);
    ov2_walk(&state->base, &first, &second);
}

static void measure_round(nearest *state) {
    switch (state->b->kind) {
    case FIGURE_SMALL:
    case FIGURE_ROUND:
    case FIGURE_ROUNDED:
        measure_convex(state, ov2_convex_hull_of(state->b));
        break;
    case FIGURE_POLYGON:
        state->base.visit = measure_from_round;
        walk_edge_trees(state);
        break;
    }
}

/* A is not of an earlier kind than B. */
static ov2_distance distance_apart(const figure *a, const figure *b) {
    assert(a->kind >= b->kind);
    nearest state = {{measure_edges, .reach = INFINITY}, a, b, .tolerance = finest_tolerance(a, b)};
    switch (a->kind) {
    case FIGURE_SMALL:
        measure_edges(&state.base, (item_run){0, corner_count(a)}, (item_run){0, corner_count(b)});
        break;
    case FIGURE_POLYGON:
        walk_edge_trees(&state);
        break;
    case FIGURE_ROUND:
    case FIGURE_ROUNDED:
        measure_round(&state);
        break;
    }
    return (ov2_distance){greater(state.base.reach, DBL_TRUE_MIN), state.on_a, state.on_b};
}

/* Shrinks A about its center, which is not in B, then grows it by Newton's method until it touches.
 */
static ov2_vec2 first_touch(const figure *a, convex_set b, double tolerance) {
    assert(a->kind == FIGURE_ROUND);
    const oval *whole = &a->round;
    convex_pair pair = {{&whole->center, .count = 1}, b, .tolerance = tolerance};
    separation found = ov2_separation(&pair, -INFINITY);
    double share = 0;
    for (int step = 0; step < 40 && found.depth < -4 * tolerance; step++) {
        share -= found.depth /
                 length_of(stretched(turned_back(found.normal, whole->axis), whole->radii));
        share = lesser(share, 1);
        figure shrunk = {FIGURE_ROUND,
                         .round =
                             make_oval(whole->center, scaled(whole->radii, share), whole->axis)};
        if (!(largest_part(shrunk.round.radii) > 0)) {
            break;
        }
        pair.a = ov2_convex_hull_of(&shrunk);
        found = ov2_separation(&pair, -INFINITY);
    }
    return found.on_b;
}

static bool find_reached_edge(walk *self, item_run unused, item_run run) {
    (void)unused;
    nearest *state = (nearest *)self;
    for (uint32_t i = run.begin; i < run.end; i++) {
        span edge = edge_of(state->b, i);
        if (ov2_oval_reach_of_edge(&state->a->round, edge.from, edge.to) >= 0) {
            state->on_b =
                first_touch(state->a, (convex_set){(ov2_vec2[]){edge.from, edge.to}, .count = 2},
                            state->tolerance);
            return false;
        }
    }
    return true;
}

static void find_point_in_round(nearest *state) {
    const figure *a = state->a, *b = state->b;
    if (ov2_figure_locate(b, a->round.center) != OV2_OUTSIDE) {
        state->on_b = a->round.center;
        return;
    }
    switch (b->kind) {
    case FIGURE_SMALL:
    case FIGURE_POLYGON:
        walk_edge_trees(state);
        break;
    case FIGURE_ROUND:
    case FIGURE_ROUNDED:
        state->on_b = first_touch(a, ov2_convex_hull_of(b), state->tolerance);
        break;
    }
}

static ov2_vec2 common_point(const figure *a, const figure *b);

/* A rounded figure that meets B holds the point of B that is nearest its core. */
static ov2_vec2 point_nearest_core(const figure *rounded, const figure *b) {
    figure core = core_of(rounded);
    return ov2_figure_answer(b, &core, ASK_INTERSECTS) ? common_point(b, &core)
                                                       : distance_apart(b, &core).on_a;
}

/* The figures meet, and A is not of an earlier kind than B. */
static ov2_vec2 common_point(const figure *a, const figure *b) {
    assert(a->kind >= b->kind);
    nearest state = {{.visit = find_reached_edge}, a, b, .tolerance = finest_tolerance(a, b)};
    switch (a->kind) {
    case FIGURE_SMALL:
    case FIGURE_POLYGON:
        ov2_outlines_share(a, b, &state.on_b);
        break;
    case FIGURE_ROUND:
        find_point_in_round(&state);
        break;
    case FIGURE_ROUNDED:
        return point_nearest_core(a, b);
    }
    return state.on_b;
}

ov2_distance ov2_figure_distance(const figure *a, const figure *b) {
    ov2_distance quick;
    if (ov2_core_figure_distance(a, b, &quick)) {
        return quick;
    }
    bool swap = a->kind < b->kind;
    const figure *first = swap ? b : a, *second = swap ? a : b;
    if (ov2_figure_answer(first, second, ASK_INTERSECTS)) {
        ov2_vec2 common = common_point(first, second);
        return (ov2_distance){0, common, common};
    }
    ov2_distance found = distance_apart(first, second);
    return swap ? (ov2_distance){found.length, found.on_b, found.on_a} : found;
}

static __attribute__((noinline)) ov2_status any_distance(const ov2_shape *a, const ov2_shape *b,
                                                         ov2_distance *distance) {
    figure pair[2];
    ov2_status status = distance ? measurable_pair(a, b, pair) : OV2_ERROR_ARGUMENT;
    if (status != OV2_OK) {
        return status;
    }
    *distance = ov2_figure_distance(&pair[0], &pair[1]);
    return OV2_OK;
}

ov2_status ov2_distance_of(const ov2_shape *a, const ov2_shape *b, ov2_distance *distance) {
    bool is_done = a && b && distance &&
                   (is_box_pair(a, b) ? ov2_box_distance(a, b, distance)
                                      : ov2_core_distance(fastest_pair_kernel(), a, b, distance));
    return is_done ? OV2_OK : any_distance(a, b, distance);
}
