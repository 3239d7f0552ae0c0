/* What pushing cannot mend: giving bodies up, and finding them other places. */
#include "world/solver/spots.h"

enum {
    /* Turns that give up only the worst body of each jam. Later ones give up all that overlap. */
    CAREFUL_EVICTIONS = 10,
    /* Relaxing after an eviction gets this much fewer rounds, since little has changed. */
    RETRY_DIVISOR = 5,
    /* Places tried for a body when the effort is spent: enough to find one beside its home. */
    LEAST_EFFORT = 60,
    /* Places tried for one hop, which is only worth a short search. */
    HOP_EFFORT = 240,
    /* One body may use the effort that is left, divided by this. */
    EFFORT_DIVISOR = 16
};

static double shortfall_of(const layout *state, const constraint *one) {
    return greater(one->reach - dot(one->normal, offset_of(state, one->a, one->b)), 0) / one->size;
}

/* Gives each body the worst shortfall within two constraints of it. */
static void spread_shortfalls(layout *state) {
    motion *motions = state->motions.items;
    FOR_EACH_ACTIVE (slot, state) {
        motions[slot].worst_nearby[0] = motions[slot].worst_nearby[1] = 0;
    }
    for (int pass = 0; pass < 3; pass++) {
        for (size_t i = 0; i < state->constraints.count; i++) {
            const constraint *one = &state->constraints.items[i];
            double *a = motions[one->a].worst_nearby, *b = motions[one->b].worst_nearby;
            double worst = pass ? greater(a[!(pass % 2)], b[!(pass % 2)])
                                : one->unclear * shortfall_of(state, one);
            a[pass % 2] = is_free(state, one->a) ? greater(a[pass % 2], worst) : 0;
            b[pass % 2] = is_free(state, one->b) ? greater(b[pass % 2], worst) : 0;
        }
    }
}

void ov2_evict_some(layout *state, bool carefully) {
    spread_shortfalls(state);
    for (size_t i = 0; i < state->constraints.count; i++) {
        const constraint *one = &state->constraints.items[i];
        uint32_t loser = outranks(state, one->a, one->b) ? one->b : one->a;
        if (one->unclear && state->movers.items[one->a].present &&
            state->movers.items[one->b].present &&
            (!carefully ||
             shortfall_of(state, one) >= state->motions.items[loser].worst_nearby[0])) {
            ov2_set_present(state, loser, false);
        }
    }
}

void ov2_evict(layout *state, int rounds, double first_margin) {
    int retry_rounds = rounds > 12 ? rounds / RETRY_DIVISOR : rounds;
    for (int turn = 0; !ov2_relax(state, rounds, first_margin); turn++) {
        /* One body's going often frees those around it. */
        ov2_evict_some(state, turn < CAREFUL_EVICTIONS);
        for (uint32_t slot = 0;
             slot < state->count && state->thinned && turn > 2 * CAREFUL_EVICTIONS; slot++) {
            ov2_set_present(state, slot,
                            state->movers.items[slot].present && !is_free(state, slot));
        }
        rounds = turn < CAREFUL_EVICTIONS ? retry_rounds : 0;
        first_margin = greater(first_margin, LAST_RELAXATION_MARGIN);
    }
}

/* The waiting bodies are a priority queue, with the one that outranks the rest on top. */
static void raise_waiting(layout *state, size_t place) {
    uint32_t *heap = state->waiting.items, slot = heap[place];
    for (; place > 0 && outranks(state, slot, heap[(place - 1) / 2]); place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = slot;
}

static uint32_t take_waiting(layout *state) {
    uint32_t *heap = state->waiting.items, top = heap[0];
    size_t count = --state->waiting.count, place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += child + 1 < count && outranks(state, heap[child + 1], heap[child]);
        heap[place] = heap[child];
    }
    heap[place] = heap[count];
    raise_waiting(state, place < count ? place : 0);
    return top;
}

/* A body that could hold another fits nowhere if that one did not. */
static bool is_hopeless(const layout *state, uint32_t slot) {
    const mover *self = &state->movers.items[slot];
    for (size_t i = 0; i < state->refused.count && self->is_upright && !is_locked(state); i++) {
        const mover *other = &state->movers.items[state->refused.items[i]];
        if (could_hold(self, other) && other->layer == self->layer && other->mask == self->mask) {
            return true;
        }
    }
    return false;
}

void ov2_readmit(layout *state, size_t effort) {
    double lightest = INFINITY;
    size_t ordered = state->waiting.count = state->refused.count = 0,
           end = state->spot_work + effort;
    for (uint32_t slot = 0; slot < state->count; slot++) {
        const mover *one = &state->movers.items[slot];
        lightest = one->solid ? lesser(lightest, one->weight) : lightest;
        if (one->solid && !one->present) {
            ADD(state, waiting, slot);
        }
    }
    if (state->waiting.count > 0) {
        ov2_start_spots(state);
    }
    while (state->waiting.count > 0 && !state->out_of_memory) {
        for (; ordered < state->waiting.count; ordered++) {
            raise_waiting(state, ordered);
        }
        uint32_t slot = take_waiting(state);
        ordered--;
        if (is_hopeless(state, slot)) {
            continue;
        }
        size_t left = end > state->spot_work ? (end - state->spot_work) / EFFORT_DIVISOR : 0;
        spot_query query = {state->motions.items[slot].home, INFINITY,
                            .effort = left + LEAST_EFFORT};
        ov2_vec2 spot;
        size_t before = state->spot_work;
        bool found =
            ov2_find_spot(state, slot, query, &spot) || ov2_find_any_spot(state, slot, &spot);
        query.least_weight = state->movers.items[slot].weight;
        if (found || (query.least_weight > lightest && ov2_find_spot(state, slot, query, &spot))) {
            ov2_take_spot(state, slot, spot);
        } else if (state->spot_work - before < query.effort &&
                   state->movers.items[slot].reach == INFINITY) {
            ADD(state, refused, slot);
        }
    }
}

size_t ov2_hop(layout *state, double least_gain, size_t effort) {
    size_t hops = 0, end = state->spot_work + effort;
    ov2_start_spots(state);
    for (uint32_t slot = 0; slot < state->count && state->spot_work < end; slot++) {
        ov2_vec2 home = state->motions.items[slot].home, spot;
        double away = length_of(minus(state->at.items[slot], home));
        spot_query query = {home, away - least_gain * state->movers.items[slot].size,
                            .effort = HOP_EFFORT};
        if (is_free(state, slot) && query.limit > 0 && ov2_find_spot(state, slot, query, &spot)) {
            ov2_take_spot(state, slot, spot);
            hops++;
        }
    }
    return hops;
}
