/* Relates a polygon to another figure with straight edges, and constructs no point to do so. Every
 * region that the two outlines make lies beside a stretch of one of them. So it is enough to know
 * where each ring starts, and where it heads after each place at which it meets the other outline.
 */
#include "exact/orient.h"
#include "shapes/fronts.h"

typedef struct outline_test {
    walk base;
    const figure *shapes[2];
    question asked;
    int incident; /* the figure whose rings are being located in the other */
    bool touch, meet, sticks_out[2];
    span witness[2]; /* edges that cross; or, as the first's start and end, a common point */
} outline_test;

/* A point of an outline: a corner, or a place within the edge after it. */
typedef struct site {
    uint32_t corner;
    bool within_edge;
} site;

/* Where a step from a site leads. */
typedef enum heading {
    LEADS_IN,
    LEADS_OUT,
    LEADS_ALONG, /* an edge, with the interior on its left */
    LEADS_AGAINST
} heading;

static bool is_open(const outline_test *state) {
    if (state->asked == ASK_RELATION) {
        return !(state->meet && state->sticks_out[0] && state->sticks_out[1]);
    }
    return !(state->asked == ASK_INTERSECTS ? state->touch : state->meet);
}

/* Clockwise from the step: 0 along it, 1 on its right, 2 behind, 3 on its left. */
static int quarter_of(span step, ov2_vec2 to) {
    int side = orient(step.from, step.to, to);
    if (side != 0) {
        return 2 + side;
    }
    return comes_before(step.from, step.to) == comes_before(step.from, to) ? 0 : 2;
}

/* Where a step from a site on the reference figure's outline leads. The first of its edges
 * clockwise from the step decides that. */
static heading heading_in(const figure *reference, site at, span step) {
    assert(has_area(reference) && !same_point(step.from, step.to));
    int best_quarter = 4;
    ov2_vec2 best = step.to;
    bool best_leaves = false;
    uint32_t corner = at.corner;
    do {
        corner_adjacency around = adjacency_of(reference, corner);
        for (int leaves = 0; leaves < 2; leaves++) {
            ov2_vec2 to = corner_of(reference, leaves           ? around.next
                                               : at.within_edge ? corner
                                                                : around.previous);
            int quarter = same_point(to, step.from) ? 5 : quarter_of(step, to);
            if (quarter < best_quarter ||
                (quarter == best_quarter && orient(step.from, to, best) < 0)) {
                best_quarter = quarter;
                best = to;
                best_leaves = leaves;
            }
        }
        corner = around.coincident;
    } while (!at.within_edge && corner != at.corner);
    bool interior_on_left = best_leaves == (inward_side(reference) > 0);
    return (heading)((best_quarter == 0 ? LEADS_ALONG : LEADS_IN) + !interior_on_left);
}

static void note_point(outline_test *state, ov2_vec2 at) {
    state->touch = true;
    state->witness[0] = (span){at, at};
}

static void note_step(outline_test *state, int incident, heading leads) {
    bool area = has_area(state->shapes[incident]);
    bool same_side = (leads == LEADS_ALONG) == (inward_side(state->shapes[incident]) > 0);
    bool on_edge = area && leads >= LEADS_ALONG;
    state->meet |= leads == LEADS_IN || (on_edge && same_side);
    state->sticks_out[incident] |= leads == LEADS_OUT || (on_edge && !same_side);
    state->sticks_out[!incident] |= leads == LEADS_IN || (on_edge && !same_side);
}

static void note_contact(outline_test *state, ov2_vec2 at, const site sites[2],
                         const span edges[2]) {
    note_point(state, at);
    for (int incident = 0; incident < 2 && is_open(state); incident++) {
        const figure *reference = state->shapes[!incident];
        if (has_area(reference) && !same_point(at, edges[incident].to)) {
            note_step(state, incident,
                      heading_in(reference, sites[!incident], (span){at, edges[incident].to}));
        }
    }
}

/* For a point on the edge's line. */
static bool is_within(span edge, ov2_vec2 point) {
    return comes_before(edge.from, point)
               ? comes_before(point, edge.to)
               : comes_before(point, edge.from) && comes_before(edge.to, point);
}

/* An edge's last point is left to the edge that starts there. */
static void compare_edges(outline_test *state, uint32_t i, uint32_t j, span a, span b) {
    int b_from = orient(a.from, a.to, b.from), b_to = orient(a.from, a.to, b.to);
    if (b_from * b_to > 0) {
        return;
    }
    int a_from = orient(b.from, b.to, a.from), a_to = orient(b.from, b.to, a.to);
    span edges[2] = {a, b};
    if (b_from * b_to < 0 && a_from * a_to < 0) {
        state->touch = state->meet = state->sticks_out[0] = state->sticks_out[1] = true;
        memcpy(state->witness, edges, sizeof edges);
        return;
    }
    bool shared = same_point(a.from, b.from);
    if (a_from == 0 && (shared || is_within(b, a.from))) {
        note_contact(state, a.from, (site[]){{i, false}, {j, !shared}}, edges);
    }
    if (b_from == 0 && is_within(a, b.from)) {
        note_contact(state, b.from, (site[]){{i, true}, {j, false}}, edges);
    }
}

static uint32_t lowest_bit(uint32_t bits) {
    return (uint32_t)__builtin_ctz(bits);
}

/* B's edges are placed once, and boxes are compared with no branch. */
static void compare_sets(outline_test *state, edge_set of_a, edge_set of_b) {
    struct {
        span edge;
        rect box;
        uint32_t number;
    } others[MOST_FRONT_EDGES];
    uint32_t count = 0;
    for (uint32_t rest = of_b.bits; rest; rest &= rest - 1, count++) {
        others[count].number = of_b.first + lowest_bit(rest);
        span edge = others[count].edge = edge_of(state->shapes[1], others[count].number);
        others[count].box = rect_of_ends(edge.from, edge.to);
    }
    for (uint32_t rest = of_a.bits; rest && is_open(state); rest &= rest - 1) {
        uint32_t number = of_a.first + lowest_bit(rest), near = 0;
        span edge = edge_of(state->shapes[0], number);
        rect box = rect_of_ends(edge.from, edge.to);
        for (uint32_t k = 0; k < count; k++) {
            near |= (uint32_t)rects_meet(box, others[k].box) << k;
        }
        for (; near; near &= near - 1) {
            uint32_t k = lowest_bit(near);
            compare_edges(state, number, others[k].number, edge, others[k].edge);
        }
    }
}

static edge_set edges_in(item_run leaf) {
    assert(leaf.end - leaf.begin <= MOST_FRONT_EDGES);
    return (edge_set){leaf.begin, (1u << (leaf.end - leaf.begin)) - 1};
}

static bool compare_runs(walk *self, item_run a_run, item_run b_run) {
    compare_sets((outline_test *)self, edges_in(a_run), edges_in(b_run));
    return is_open((outline_test *)self);
}

static void locate_corner(outline_test *state, int incident, uint32_t corner) {
    const figure *reference = state->shapes[!incident];
    ov2_vec2 at = corner_of(state->shapes[incident], corner);
    ov2_location found = ov2_figure_locate(reference, at);
    if (found != OV2_OUTSIDE) {
        note_point(state, at);
    }
    if (found != OV2_ON_BOUNDARY && has_area(reference)) {
        note_step(state, incident, found == OV2_INSIDE ? LEADS_IN : LEADS_OUT);
    }
}

/* The first corner from `corner` on that starts a hole; or the corner count. */
static uint32_t next_hole(const outline_test *state, uint32_t corner) {
    return adjacency_of(state->shapes[state->incident], corner ? corner - 1 : 0).ring_end;
}

static bool has_hole_start(const walk *self, item_run run) {
    return next_hole((const outline_test *)self, run.begin) < run.end;
}

static bool locate_holes(walk *self, item_run run, item_run unused) {
    (void)unused;
    outline_test *state = (outline_test *)self;
    for (uint32_t start = next_hole(state, run.begin); start < run.end;
         start = next_hole(state, start + 1)) {
        locate_corner(state, state->incident, start);
    }
    return is_open(state);
}

/* Holes outside the other figure's OBB can be passed over. They would show that their polygon
 * sticks out, and then its shell does too, as the OBB is convex. */
static void compare_holes(outline_test *state, const placed_tree trees[2]) {
    for (state->incident = 0; state->incident < 2 && is_open(state); state->incident++) {
        if (next_hole(state, 0) == corner_count(state->shapes[state->incident])) {
            continue;
        }
        placed_tree whole = trees[!state->incident];
        whole.items.nodes = NULL;
        state->base = (walk){locate_holes, .wants = has_hole_start};
        ov2_walk(&state->base, &trees[state->incident], &whole);
    }
}

/* A shell can be taken to start at any corner, so this picks one that is likely to be inside the
 * other figure, which settles most questions at once. */
static void compare_outlines(outline_test *state) {
    const figure *a = state->shapes[0], *b = state->shapes[1];
    state->sticks_out[0] = !has_area(b);
    if (corner_count(b) == 1) {
        locate_corner(state, 1, 0);
        return;
    }
    fronts facing = ov2_find_fronts(a, b);
    if (facing.has_edges && !(facing.edges[0].bits && facing.edges[1].bits)) {
        return;
    }
    for (int incident = 1; incident >= 0 && is_open(state); incident--) {
        locate_corner(state, incident, facing.tips[incident]);
    }
    if (is_open(state) && facing.has_edges) {
        compare_sets(state, facing.edges[0], facing.edges[1]);
    } else if (is_open(state)) {
        placed_tree trees[2] = {ov2_edge_tree(a), ov2_edge_tree(b)};
        state->base = (walk){.visit = compare_runs};
        ov2_walk(&state->base, &trees[0], &trees[1]);
        compare_holes(state, trees);
    }
}

uint8_t ov2_outline_answer(const figure *a, const figure *b, question asked) {
    assert(a->kind == FIGURE_POLYGON);
    outline_test state = {.shapes = {a, b}, .asked = asked};
    compare_outlines(&state);
    return answer_from(state.meet ? relation_from_cover(!state.sticks_out[1], !state.sticks_out[0])
                       : state.touch ? OV2_TOUCHING
                                     : OV2_DISJOINT,
                       asked);
}

bool ov2_outlines_share(const figure *a, const figure *b, ov2_vec2 *point) {
    bool swap = corner_count(a) < corner_count(b);
    outline_test state = {.shapes = {swap ? b : a, swap ? a : b}, .asked = ASK_INTERSECTS};
    compare_outlines(&state);
    span first = state.witness[0], second = state.witness[1];
    *point = same_point(first.from, first.to)
                 ? first.from
                 : ov2_line_crossing(first.from, first.to, second.from, second.to);
    return state.touch;
}
