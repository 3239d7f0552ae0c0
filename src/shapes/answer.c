/* Chooses the test for a pair of figures, and relates an oval to straight edges. */
#include "shapes/figure.h"

typedef struct approach {
    walk base;
    const oval *round;
    const figure *shape;
    int deepest, enough; /* as ov2_oval_reach_of_edge */
} approach;

static bool reach_edges(walk *self, item_run edges, item_run unused) {
    (void)unused;
    approach *state = (approach *)self;
    for (uint32_t i = edges.begin; i < edges.end && state->deepest < state->enough; i++) {
        span edge = edge_of(state->shape, i);
        int reach = ov2_oval_reach_of_edge(state->round, edge.from, edge.to);
        state->deepest = reach > state->deepest ? reach : state->deepest;
    }
    return state->deepest < state->enough;
}

static int deepest_edge(const figure *round, const figure *shape, int enough) {
    approach state = {{.visit = reach_edges}, &round->round, shape, -1, enough};
    if (is_small_figure(shape)) {
        reach_edges(&state.base, (item_run){0, corner_count(shape)}, (item_run){0});
    } else {
        placed_tree edges = ov2_edge_tree(shape), whole = ov2_edge_tree(round);
        ov2_walk(&state.base, &edges, &whole);
    }
    return state.deepest;
}

static bool covers_shell(const oval *round, const figure *shape) {
    for (uint32_t i = 0, end = adjacency_of(shape, 0).ring_end; i < end; i++) {
        if (ov2_oval_reach_of_point(round, corner_of(shape, i)) < 0) {
            return false;
        }
    }
    return true;
}

/* Unless the relation itself is asked for, this gives any that has the right yes or no. */
static ov2_relation relate_round(const figure *round, const figure *shape, question asked) {
    assert(round->kind == FIGURE_ROUND);
    bool holds_center = ov2_figure_locate(shape, round->round.center) != OV2_OUTSIDE;
    if (holds_center && asked != ASK_RELATION) {
        return OV2_OVERLAPPING;
    }
    int deepest = deepest_edge(round, shape, asked != ASK_INTERSECTS);
    if (deepest <= 0) {
        return holds_center ? OV2_WITHIN : deepest == 0 ? OV2_TOUCHING : OV2_DISJOINT;
    }
    return relation_from_cover(asked == ASK_RELATION && covers_shell(&round->round, shape), false);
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
    case FIGURE_ROUND:
        break;
    }
    switch (b->kind) {
    case FIGURE_SMALL:
    case FIGURE_POLYGON:
        return answer_from(relate_round(a, b, asked), asked);
    case FIGURE_ROUND:
        break;
    }
    return answer_from(ov2_oval_relation(&a->round, &b->round), asked);
}
