/* Turns "these two must not overlap" into half-planes: one for a convex pair, and otherwise one for
 * each pair of pieces that are near. They are chosen anew as the bodies move. */
#include "world/solver/constraints.h"

#include "base/angle.h"
#include "measures/mtv.h"

enum {
    /* Pairs of pieces tried in seeking a concave pair's way out. It need not be the shortest. */
    WAY_OUT_EFFORT = 400,
    /* For one pair of bodies. The near pieces of two detailed outlines grow as the square of their
     * corners, but only the nearest can touch before the constraints are made again. */
    MOST_PIECE_PAIRS = 16,
    /* Of pieces. A pair with more is taken to be tangled. */
    MOST_OVERLAPS = 2 * MOST_PIECE_PAIRS
};

/* These lengths are shares of the smaller body's size. Pieces are many, so only near ones count. */
static const double PIECE_LOOKAHEAD = 0.1;
/* Up to this depth, the overlapping pieces of concave shapes are trusted to show the way out. */
static const double SHALLOW_DEPTH = 0.05;
/* On a locked axis, the longest move that a slanting contact is trusted for. */
static const double SHALLOW_SLIDE = 0.01;
/* The clearance with which a way out is sought. Less makes the search longer. */
static const double WAY_OUT_MARGIN = 1e-3;

/* Cosines. Two overlaps disagree on the way out if their normals are past a right angle, and a
 * force is a good start for a constraint that has turned by less than 60 degrees. */
static const double OPPOSED = -0.1, ALIGNED = 0.5;

/* Along one axis: how far apart the boxes are, beyond the gap. */
static ov2_vec2 box_slack(const neighbours *pair, ov2_vec2 offset) {
    ov2_vec2 from_middle = minus(offset, pair->middle);
    return (ov2_vec2){fabs(from_middle.x) - pair->half.x, fabs(from_middle.y) - pair->half.y};
}

static bool has_stayed(const layout *state, uint32_t slot, int axis) {
    return coordinate(state->at.items[slot], axis) ==
           coordinate(state->motions.items[slot].origin, axis);
}

/* Boxes may touch where that is beyond doubt: if they were given so, or no number is rounded. */
static bool touch_along(const layout *state, const neighbours *pair, int axis) {
    double low[2], high[2];
    bool stayed = true, exact = is_short(state->gap);
    for (int i = 0; i < 2; i++) {
        uint32_t slot = i ? pair->b : pair->a;
        rect box = ov2_upright_box_at(&state->solids.items[slot], state->at.items[slot]);
        double at = coordinate(state->at.items[slot], axis);
        low[i] = coordinate(box.low, axis);
        high[i] = coordinate(box.high, axis);
        stayed &= has_stayed(state, slot, axis);
        exact &= is_short(at) && is_short(low[i]) && is_short(high[i]);
    }
    double apart = greater(low[0] - high[1], low[1] - high[0]);
    return ((stayed || exact) && apart >= state->gap) ||
           (stayed && state->gap > tiny_of(state, pair->a, pair->b));
}

static bool is_clear_along(const layout *state, const neighbours *pair, ov2_vec2 slack, int axis) {
    double value = coordinate(slack, axis), tiny = tiny_of(state, pair->a, pair->b);
    return value > tiny || (value >= -tiny && touch_along(state, pair, axis));
}

static bool pieces_are_clear(const layout *state, const neighbours *pair) {
    const solid *a = &state->solids.items[pair->a], *b = &state->solids.items[pair->b];
    bool stayed = true;
    for (int i = 0; i < 4; i++) {
        stayed &= has_stayed(state, i / 2 ? pair->b : pair->a, i % 2);
    }
    if (stayed && state->gap == 0) {
        figure first = ov2_solid_at(a, state->at.items[pair->a]);
        figure second = ov2_solid_at(b, state->at.items[pair->b]);
        return !ov2_figure_answer(&first, &second, ASK_INTERIORS_MEET);
    }
    double tiny = tiny_of(state, pair->a, pair->b);
    clearance room = {state->gap, stayed && state->gap > 2 * tiny ? -tiny : 2 * tiny};
    blocker found = {.deepest.depth = least_depth(room)};
    ov2_find_blocker(&a->shape, &b->shape, offset_of(state, pair->a, pair->b), room, 1, &found);
    return found.deepest.depth <= least_depth(room);
}

bool ov2_is_clear(const layout *state, const neighbours *pair) {
    ov2_vec2 slack = box_slack(pair, offset_of(state, pair->a, pair->b));
    double tiny = tiny_of(state, pair->a, pair->b);
    if (!are_upright(state, pair->a, pair->b)) {
        return greater(slack.x, slack.y) > tiny || pieces_are_clear(state, pair);
    }
    if (is_clear_along(state, pair, slack, 0) || is_clear_along(state, pair, slack, 1)) {
        return true;
    }
    double corner = corner_of_pair(state, pair->a, pair->b), beyond = greater(slack.x, slack.y);
    if (is_corner_to_corner(slack, corner)) {
        double apart = length_of(plus(slack, (ov2_vec2){corner, corner}));
        if (apart > corner + tiny) {
            return true;
        }
        beyond = apart - corner;
    }
    /* Rounded corners may have been given just touching. */
    return !are_boxes(state, pair->a, pair->b) && beyond >= -tiny && pieces_are_clear(state, pair);
}

typedef struct linker {
    piece_walk base;
    layout *state;
    const neighbours *pair;
    double size, grid, within;
    bool tangled; /* the overlapping pieces disagree on the way out, or may */
    ov2_vec2 way;
    double deepest;
    size_t overlaps; /* of pieces, in this walk */
    size_t first;    /* of the pair's constraints */
    double depths[MOST_PIECE_PAIRS];
} linker;

static void add_constraint(linker *work, uint64_t pieces, ov2_vec2 normal, double reach) {
    ADD(work->state, constraints,
        (constraint){work->pair->a, work->pair->b, pieces, normal, reach, .size = work->size});
}

/* Bodies on one spot get an order that is the same for all their pairs. */
static double side_of(double from_middle, const neighbours *pair, int axis) {
    if (from_middle != 0) {
        return from_middle > 0 ? 1 : -1;
    }
    return (axis ? pair->a > pair->b : hash_step(1, pair->a) > hash_step(1, pair->b)) ? 1 : -1;
}

/* From 0, for a pair with few others on it, to 1. */
static double crowding_of(const layout *state, const neighbours *pair) {
    const motion *motions = state->motions.items;
    return lesser(
        greater((lesser(motions[pair->a].crowding, motions[pair->b].crowding) - 2) / 6, 0), 1);
}

static int axis_for_boxes(const layout *state, const neighbours *pair, ov2_vec2 slack) {
    if (is_locked(state)) {
        int locked = state->free_axes.y == 0;
        return is_clear_along(state, pair, slack, locked) ? locked : !locked;
    }
    if (state->fans_out && greater(slack.x, slack.y) < 0) {
        double share = crowding_of(state, pair);
        /* Without this, boxes on one spot would all choose alike. */
        double bias = hash_step(pair->a, (uint64_t)pair->b << 32) >> 63 ? 0.02 : -0.02;
        return slack.y * (1 + share * (pair->half.x / pair->half.y * (1 + bias) - 1)) >= slack.x;
    }
    return slack.y >= slack.x;
}

static void constraint_boxes(linker *work, ov2_vec2 offset, ov2_vec2 slack) {
    const layout *state = work->state;
    const neighbours *pair = work->pair;
    ov2_vec2 from_middle = minus(offset, pair->middle);
    double corner = corner_of_pair(state, pair->a, pair->b);
    if (is_corner_to_corner(slack, corner)) {
        ov2_vec2 apart = plus(slack, (ov2_vec2){corner, corner}), normal = unit(apart);
        normal = (ov2_vec2){copysign(normal.x, from_middle.x), copysign(normal.y, from_middle.y)};
        double beyond = length_of(apart) - corner;
        if (!is_locked(state) || beyond > 0) {
            add_constraint(work, 0, normal, dot(normal, offset) - beyond);
            return;
        }
    }
    int axis = axis_for_boxes(state, pair, slack);
    double side = side_of(coordinate(from_middle, axis), pair, axis);
    add_constraint(work, 0, axis ? (ov2_vec2){0, side} : (ov2_vec2){side, 0},
                   side * coordinate(pair->middle, axis) + coordinate(pair->half, axis));
}

static size_t shallowest_of(const linker *work) {
    size_t shallowest = 0;
    for (size_t i = 1; i < MOST_PIECE_PAIRS; i++) {
        shallowest = work->depths[i] < work->depths[shallowest] ? i : shallowest;
    }
    return shallowest;
}

/* Once the pair has all the constraints it may, the walk looks only for nearer pieces. */
static void keep_if_near(linker *work, uint64_t pieces, separation found, ov2_vec2 shift) {
    constraint_list *list = &work->state->constraints;
    size_t place = list->count - work->first;
    add_constraint(work, pieces, found.normal, found.depth + dot(found.normal, shift));
    if (work->state->out_of_memory) {
        return;
    }
    if (place == MOST_PIECE_PAIRS) {
        place = shallowest_of(work);
        list->count--;
        if (found.depth <= work->depths[place]) {
            return;
        }
        list->items[work->first + place] = list->items[list->count];
    }
    work->depths[place] = found.depth;
    if (list->count - work->first == MOST_PIECE_PAIRS) {
        work->base.base.reach = greater(-work->depths[shallowest_of(work)], 0);
    }
}

static bool constraint_pieces(piece_walk *self, const convex_pair *pair, uint64_t pieces) {
    linker *work = (linker *)self;
    work->state->constraint_work++;
    separation found = ov2_separation(pair, -self->base.reach);
    if (found.depth > -self->base.reach) {
        keep_if_near(work, pieces, found, pair->shift);
    }
    if (found.depth > 0) {
        work->tangled |= work->deepest > 0 && dot(found.normal, work->way) < OPPOSED;
        work->way = found.depth > work->deepest ? found.normal : work->way;
        work->deepest = greater(work->deepest, found.depth);
    }
    /* So many overlaps will not be undone piece by piece, and the rest would take long to list. */
    work->overlaps += found.depth > 0;
    work->tangled |= work->overlaps > MOST_OVERLAPS;
    return work->overlaps <= MOST_OVERLAPS;
}

/* Straight away from each other; from one spot, each in a direction of its own. */
static void constraint_radially(linker *work, ov2_vec2 offset) {
    ov2_vec2 away = minus(offset, work->pair->middle);
    if (largest_part(away) < work->grid) {
        away = minus(ov2_direction(137.5 * work->pair->a), ov2_direction(137.5 * work->pair->b));
    }
    add_constraint(work, 0, unit(away), dot(unit(away), offset) + work->deepest);
}

/* Constraints are taken where the pair would be clear, if those here might not lead there. */
static void constraint_figures(linker *work, ov2_vec2 offset) {
    layout *state = work->state;
    const figure *a = &state->solids.items[work->pair->a].shape;
    const figure *b = &state->solids.items[work->pair->b].shape;
    bool convex_both = ov2_piece_count(a) == 1 && ov2_piece_count(b) == 1;
    double reach = convex_both ? work->within : lesser(work->within, PIECE_LOOKAHEAD * work->size);
    work->base = (piece_walk){
        {.reach = reach, .shift = offset}, a, b, state->gap, work->grid / 4, constraint_pieces};
    size_t first = work->first = state->constraints.count;
    work->overlaps = 0;
    ov2_walk_pieces(&work->base);
    if (state->fans_out && !is_locked(state) && work->deepest > 0.3 * work->size &&
        crowding_of(state, work->pair) > 0.4) {
        state->constraints.count = first;
        constraint_radially(work, offset);
        return;
    }
    bool sideways = is_locked(state) && work->deepest > SHALLOW_SLIDE * work->size *
                                                            fabs(dot(work->way, state->free_axes));
    bool tangled = !convex_both && (work->tangled || work->deepest > SHALLOW_DEPTH * work->size);
    if ((sideways || tangled) && state->constraint_work <= state->way_out_limit) {
        mtv_query query = {{state->gap, greater(WAY_OUT_MARGIN * work->size, work->grid)},
                           offset,
                           is_locked(state) ? state->free_axes : (ov2_vec2){0, 0},
                           WAY_OUT_EFFORT};
        state->constraints.count = first;
        work->overlaps = 0;
        state->constraint_work += WAY_OUT_EFFORT / 4;
        work->base.base.shift = plus(offset, ov2_minimum_translation(a, b, &query));
        work->base.base.reach = greater(reach, 4 * query.room.margin);
        ov2_walk_pieces(&work->base);
    }
}

/* Its constraints, from `first` on, most often settle that without the costly test. */
static bool is_linked_pair_clear(const linker *work, size_t first, ov2_vec2 offset) {
    const layout *state = work->state;
    bool clear = work->deepest == 0;
    for (size_t i = first; i < state->constraints.count; i++) {
        const constraint *one = &state->constraints.items[i];
        clear &= dot(one->normal, offset) - one->reach > tiny_of(state, one->a, one->b);
    }
    return clear || (work->deepest < work->grid && ov2_is_clear(state, work->pair));
}

/* A pair that is clear keeps what clearance it has, up to the margin. */
static void add_margin(layout *state, size_t first, ov2_vec2 offset, bool clear, double margin) {
    for (size_t i = first; i < state->constraints.count; i++) {
        constraint *one = &state->constraints.items[i];
        double now = dot(one->normal, offset);
        double wanted =
            one->reach + margin_along(state, one,
                                      greater(margin * one->size,
                                              GRID_CLEARANCE * grid_of(state, one->a, one->b)));
        one->reach = clear ? lesser(wanted, now) : wanted;
        one->unclear = !clear;
    }
}

/* Both lists are in order of their bodies. */
static void inherit_forces(layout *state) {
    const constraint *old = state->old_constraints.items, *end = old + state->old_constraints.count;
    for (size_t i = 0; old && i < state->constraints.count; i++) {
        constraint *one = &state->constraints.items[i];
        while (old < end && make_key(old->a, old->b) < make_key(one->a, one->b)) {
            old++;
        }
        for (const constraint *same = old; same < end && same->a == one->a && same->b == one->b;
             same++) {
            if (same->pieces == one->pieces && dot(same->normal, one->normal) > ALIGNED) {
                one->force = same->force;
            }
        }
    }
}

size_t ov2_make_constraints(layout *state, double within, double margin) {
    constraint_list spare = state->old_constraints;
    state->old_constraints = state->constraints;
    state->constraints = spare;
    state->constraints.count = 0;
    size_t unclear = 0;
    for (size_t i = 0; i < state->near.count; i++) {
        const neighbours *pair = &state->near.items[i];
        double size = lesser(state->movers.items[pair->a].size, state->movers.items[pair->b].size);
        ov2_vec2 offset = offset_of(state, pair->a, pair->b), slack = box_slack(pair, offset);
        double grid = grid_of(state, pair->a, pair->b), reach = within * size + grid;
        if (greater(slack.x, slack.y) > reach) {
            continue;
        }
        linker work; /* an initialiser would clear the walk too, which boxes never use */
        work.state = state;
        work.pair = pair;
        work.size = size;
        work.grid = grid;
        work.within = reach;
        work.tangled = false;
        work.way = (ov2_vec2){0, 0};
        work.deepest = 0;
        size_t first = state->constraints.count;
        if (are_upright(state, pair->a, pair->b)) {
            constraint_boxes(&work, offset, slack);
        } else {
            constraint_figures(&work, offset);
        }
        if (margin > 0) {
            bool clear = is_linked_pair_clear(&work, first, offset);
            unclear += !clear;
            add_margin(state, first, offset, clear, margin);
        }
    }
    inherit_forces(state);
    return unclear + state->thinned;
}
