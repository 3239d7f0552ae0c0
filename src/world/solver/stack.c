/* Lays bodies out along one axis in a given order. */
#include "world/solver/stack.h"

#include "world/solver/spots.h"

enum {
    /* Fits, each of which may bring to light more pairs of shapes that meet. After this many,
     * shapes are spaced as their boxes are, which leaves none to find. */
    CLOSE_FITS = 8,
    /* Bodies looked at, over all rounds of giving up the lightest: about a second's work. After
     * that, a body with no room is given up whatever its weight. */
    EVICTION_EFFORT = 10000000,
    /* Likewise, in trying to take bodies back. */
    READMISSION_EFFORT = 1000000,
    /* Steps of the grid that may be needed to make a pair that touches clear beyond doubt. */
    MOST_NUDGES = 3
};

static bool is_ranked_present(const stacking *work, uint32_t rank) {
    return work->state->movers.items[work->bodies[rank].slot].present;
}

static void take_order(stacking *work, sort_entry *entries) {
    ov2_sort_entries(work->state, entries, work->count);
    for (size_t rank = 0; rank < work->count; rank++) {
        work->bodies[rank] = (stacked){.slot = entries[rank].number};
    }
    ov2_sort_lane_ends(work);
}

static void rank_bodies(stacking *work, stack_order order) {
    layout *state = work->state;
    sort_entry *entries = BORROW(state, sort_entry, state->count);
    for (uint32_t slot = 0; entries && slot < state->count; slot++) {
        ov2_vec2 at =
            order == ORDER_OF_POSITIONS ? state->at.items[slot] : state->motions.items[slot].home;
        if (state->movers.items[slot].present) {
            entries[work->count++] =
                (sort_entry){middle_along(state, slot, at, work->axis), 0, slot};
        }
    }
    take_order(work, entries);
    if (order != ORDER_OF_POSITIONS && !state->out_of_memory) {
        ov2_assign_rows(work);
        for (size_t rank = 0; rank < work->count; rank++) {
            sort_entry *one = &entries[rank];
            double row = work->bodies[rank].at;
            *one = order == ORDER_OF_ROWS ? (sort_entry){row, one->major, one->number}
                                          : (sort_entry){one->major, row, one->number};
        }
        take_order(work, entries);
    }
    ov2_release(&state->scratch, entries);
}

static void start_limits(stacking *work, uint32_t rank) {
    stacked *body = &work->bodies[rank];
    const motion *going = &work->state->motions.items[body->slot];
    rect range = is_pinned(&work->state->movers.items[body->slot])
                     ? (rect){going->home, going->home}
                     : going->range;
    body->lowest = coordinate(range.low, work->axis);
    body->highest = coordinate(range.high, work->axis);
    body->lightest = rank;
}

typedef enum eviction {
    EVICT_NONE,
    EVICT_LIGHTEST,
    EVICT_LAST
} eviction;

/* Finds each body's limits, and returns whether all have room. A body has none if a chain of others
 * holds it above its range, and then one of that chain may be given up. */
static bool find_limits(stacking *work, eviction evict) {
    layout *state = work->state;
    stacked *bodies = work->bodies;
    bool fits = true;
    for (uint32_t rank = 0; rank < work->count; rank++) {
        start_limits(work, rank);
    }
    for (size_t i = 0; i < work->spacings.count; i++) {
        const spacing *one = &work->spacings.items[i];
        stacked *lower = &bodies[one->lower], *upper = &bodies[one->upper];
        double lowest = lower->lowest + one->least;
        if (lowest <= upper->lowest || !is_ranked_present(work, lower->lightest) ||
            !is_ranked_present(work, one->upper)) {
            continue;
        }
        uint32_t lightest = outranks(state, upper->slot, bodies[lower->lightest].slot)
                                ? lower->lightest
                                : one->upper;
        if (lowest <= upper->highest + tiny_of(state, lower->slot, upper->slot)) {
            upper->lowest = lesser(lowest, upper->highest);
            upper->lightest = lightest;
            continue;
        }
        fits = false;
        if (evict == EVICT_LAST && is_free(state, upper->slot)) {
            ov2_set_present(state, upper->slot, false);
            upper->lowest = lower->lowest;
            upper->lightest = lower->lightest;
        } else if (evict != EVICT_NONE) {
            ov2_set_present(state, bodies[lightest].slot, false);
        }
    }
    for (size_t i = work->spacings.count; i-- > 0;) {
        const spacing *one = &work->spacings.items[i];
        stacked *lower = &bodies[one->lower];
        lower->highest =
            greater(lesser(lower->highest, bodies[one->upper].highest - one->least), lower->lowest);
    }
    return fits;
}

/* A body that was given up may fit after all, since others went later. Heaviest first. */
static void take_back_bodies(stacking *work) {
    layout *state = work->state;
    sort_entry *entries = BORROW(state, sort_entry, work->count);
    size_t count = 0;
    for (uint32_t rank = 0; entries && rank < work->count; rank++) {
        uint32_t slot = work->bodies[rank].slot;
        if (!state->movers.items[slot].present) {
            entries[count++] = (sort_entry){-state->movers.items[slot].weight, slot, slot};
        }
    }
    ov2_sort_entries(state, entries, count);
    for (size_t i = 0; i < count && i * work->count < READMISSION_EFFORT; i++) {
        ov2_set_present(state, entries[i].number, true);
        ov2_link_lanes(work);
        ov2_set_present(state, entries[i].number, find_limits(work, EVICT_NONE));
    }
    ov2_release(&state->scratch, entries);
}

static void make_room(stacking *work, bool may_take_back) {
    size_t rounds = 0;
    ov2_link_lanes(work);
    while (
        !find_limits(work, rounds * work->count < EVICTION_EFFORT ? EVICT_LIGHTEST : EVICT_LAST)) {
        ov2_link_lanes(work);
        rounds++;
    }
    if (rounds > 0 && may_take_back) {
        take_back_bodies(work);
        make_room(work, false);
    }
}

static void put_along(stacking *work, uint32_t slot, double value) {
    ov2_vec2 at = work->state->motions.items[slot].home;
    *(work->axis ? &at.y : &at.x) = value;
    work->state->at.items[slot] = is_free(work->state, slot)
                                      ? ov2_tidy(work->state, slot, at)
                                      : work->state->motions.items[slot].home;
}

/* Moves one of a pair away from the other, if rounding has left them too close. */
static void nudge_apart(stacking *work, const spacing *one, bool upward) {
    layout *state = work->state;
    neighbours pair =
        ov2_pair_of(state, work->bodies[one->upper].slot, work->bodies[one->lower].slot);
    double grid = grid_of(state, pair.a, pair.b), side = upward ? 1 : -1;
    double from = coordinate(state->at.items[upward ? pair.b : pair.a], work->axis);
    for (int nudge = 0; nudge <= MOST_NUDGES; nudge++) {
        double slack = coordinate(offset_of(state, pair.a, pair.b), work->axis) - one->least;
        if (slack > MOST_NUDGES * grid ||
            (slack >= -tiny_of(state, pair.a, pair.b) && ov2_is_clear(state, &pair))) {
            return;
        }
        if (slack < nudge * grid) {
            put_along(work, upward ? pair.a : pair.b, from + side * (one->least + nudge * grid));
        }
    }
}

static void round_positions(stacking *work) {
    for (uint32_t rank = 0; rank < work->count; rank++) {
        put_along(work, work->bodies[rank].slot, work->bodies[rank].at);
    }
    for (size_t i = 0; i < work->spacings.count; i++) {
        nudge_apart(work, &work->spacings.items[i], true);
    }
    for (size_t i = work->spacings.count; i-- > 0;) {
        nudge_apart(work, &work->spacings.items[i], false);
    }
}

/* Shapes other than boxes can reach past a neighbour, or meet again higher up. This lists the pairs
 * that are not clear, or gives up the lighter of each. Returns whether there were any. */
static bool find_missed_pairs(stacking *work, bool give_up) {
    layout *state = work->state;
    uint32_t *ranks = BORROW(state, uint32_t, state->count);
    for (uint32_t rank = 0; ranks && rank < work->count; rank++) {
        ranks[work->bodies[rank].slot] = rank;
    }
    ov2_refresh_neighbours(state, 0, 0);
    bool any = state->thinned && !ov2_are_all_clear(state);
    for (size_t i = 0; i < state->near.count && !state->out_of_memory; i++) {
        const neighbours *pair = &state->near.items[i];
        uint32_t a = ranks[pair->a], b = ranks[pair->b];
        if (!is_ranked_present(work, a) || !is_ranked_present(work, b) ||
            ov2_is_clear(state, pair)) {
            continue;
        }
        any = true;
        if (give_up) {
            ov2_set_present(state, outranks(state, pair->a, pair->b) ? pair->b : pair->a, false);
        } else {
            state->out_of_memory |=
                !PUSH(&state->scratch, &work->pairs, a > b ? make_key(a, b) : make_key(b, a));
        }
    }
    ov2_release(&state->scratch, ranks);
    return any && !state->out_of_memory;
}

static void raise_spacings(stacking *work, bool to_boxes) {
    layout *state = work->state;
    ov2_link_lanes(work);
    for (size_t i = 0; i < work->spacings.count; i++) {
        spacing *one = &work->spacings.items[i];
        neighbours pair =
            ov2_pair_of(state, work->bodies[one->upper].slot, work->bodies[one->lower].slot);
        double now = coordinate(offset_of(state, pair.a, pair.b), work->axis);
        if (to_boxes) {
            one->least = ov2_box_spacing(work, one) +
                         (are_boxes(state, pair.a, pair.b) ? 0 : grid_of(state, pair.a, pair.b));
        } else if (!ov2_is_clear(state, &pair)) {
            one->least = greater(one->least, ov2_clear_spacing(work, one, now));
        }
    }
}

void ov2_stack(layout *state, stack_order order) {
    stacking work = {state, free_axis_of(state), .bodies = BORROW(state, stacked, state->count)};
    work.lane_ends = BORROW(state, sort_entry, 2 * state->count);
    rank_bodies(&work, order);
    for (int fit = 0; !state->out_of_memory; fit++) {
        make_room(&work, fit == 0);
        ov2_fit_chains(&work);
        round_positions(&work);
        bool give_up = fit > CLOSE_FITS + 1;
        if (!find_missed_pairs(&work, give_up)) {
            break;
        }
        raise_spacings(&work, fit >= CLOSE_FITS);
    }
    void *blocks[] = {work.bodies, work.lane_ends, work.spacings.items, work.pairs.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(&state->scratch, blocks[i]);
    }
}
