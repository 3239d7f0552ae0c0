/* Chooses the test for a pair of figures, and relates a curved one to straight edges. */
#include "shapes/figure.h"

typedef struct approach {
    walk base;
    const figure *round, *shape;
    int deepest, enough; /* as ov2_oval_reach_of_edge */
} approach;

ALWAYS_INLINE int reach_of(const figure *round, span edge) {
    return round->kind == FIGURE_ROUND
               ? ov2_oval_reach_of_edge(&round->round, edge.from, edge.to)
               : ov2_rounded_reach_of_edge(&round->rounded, edge.from, edge.to);
}

static bool reach_edges(walk *self, item_run edges, item_run unused) {
    (void)unused;
    approach *state = (approach *)self;
    for (uint32_t i = edges.begin; i < edges.end && state->deepest < state->enough; i++) {
        int reach = reach_of(state->round, edge_of(state->shape, i));
        state->deepest = reach > state->deepest ? reach : state->deepest;
    }
    return state->deepest < state->enough;
}

static int deepest_edge(const figure *round, const figure *shape, int enough) {
    approach state = {{.visit = reach_edges}, round, shape, -1, enough};
    if (is_small_figure(shape)) {
        reach_edges(&state.base, (item_run){0, corner_count(shape)}, (item_run){0});
    } else {
        placed_tree edges = ov2_edge_tree(shape), whole = ov2_edge_tree(round);
        ov2_walk(&state.base, &edges, &whole);
    }
    return state.deepest;
}

static bool covers_shell(const figure *round, const figure *shape) {
    for (uint32_t i = 0, end = adjacency_of(shape, 0).ring_end; i < end; i++) {
        ov2_vec2 corner = corner_of(shape, i);
        if ((round->kind == FIGURE_ROUND
                 ? ov2_oval_reach_of_point(&round->round, corner)
                 : ov2_rounded_reach_of_point(&round->rounded, corner)) < 0) {
            return false;
        }
    }
    return true;
}

/* Unless the relation itself is asked for, this gives any that has the right yes or no. */
static ov2_relation relate_round(const figure *round, const figure *shape, question asked) {
    assert(round->kind == FIGURE_ROUND || round->kind == FIGURE_ROUNDED);
    /* Any point of its interior will do. */
    ov2_vec2 center =
        round->kind == FIGURE_ROUND ? round->round.center : round->rounded.core.corners[0];
    bool holds_center = ov2_figure_locate(shape, center) != OV2_OUTSIDE;
    if (holds_center && asked != ASK_RELATION) {
        return OV2_OVERLAPPING;
    }
    int deepest = deepest_edge(round, shape, asked != ASK_INTERSECTS);
    if (deepest <= 0) {
        return holds_center ? OV2_WITHIN : deepest == 0 ? OV2_TOUCHING : OV2_DISJOINT;
    }
    return relation_from_cover(asked == ASK_RELATION && covers_shell(round, shape), false);
}

/* Out of line, so that other pairs do not pay for its stack frame. */
static __attribute__((noinline)) ov2_relation relate_rounded(const figure *a, const figure *b,
                                                             question asked) {
    switch (b->kind) {
    case FIGURE_SMALL:
        return ov2_rounded_relation(&a->rounded, &(rounded_simplex){b->small, 0}, asked);
    case FIGURE_POLYGON:
        return relate_round(a, b, asked);
    case FIGURE_ROUNDED:
        return ov2_rounded_relation(&a->rounded, &b->rounded, asked);
    case FIGURE_ROUND:
        break;
    }
    if (!is_circle(&b->round)) {
        return ov2_rounded_ellipse_relation(&a->rounded, &b->round, asked);
    }
    rounded_simplex disc = {{1, {b->round.center, b->round.center}}, b->round.radii.x};
    return ov2_rounded_relation(&a->rounded, &disc, asked);
}

uint8_t ov2_figure_answer(const figure *a, const figure *b, question asked) {
    if (!rects_meet(a->box, b->box)) {
        return answer_from(OV2_DISJOINT, asked);
    }
    if (a->kind < b->kind) {
        uint8_t answer = ov2_figure_answer(b, a, asked);
        return asked == ASK_RELATION ? (uint8_t)converse((ov2_relation)answer) : answer;
    }
    switch (a->kind) {
    case FIGURE_SMALL:
        return answer_from(ov2_simplex_relation(&a->small, &b->small), asked);
    case FIGURE_POLYGON:
        return ov2_outline_answer(a, b, asked);
    case FIGURE_ROUNDED:
        return answer_from(relate_rounded(a, b, asked), asked);
    case FIGURE_ROUND:
        break;
    }
    return answer_from(b->kind == FIGURE_ROUND ? ov2_oval_relation(&a->round, &b->round)
                                               : relate_round(a, b, asked),
                       asked);
}
