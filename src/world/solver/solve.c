/* Solves a layout several ways, and keeps the best. */
#include "world/solver/solve.h"

enum {
    FEW_BODIES = 100,
    RELAXATIONS = 60,
    USUAL_ATTEMPTS = 6,
    MOST_ATTEMPTS = 40, /* while a few bodies have no place */
    FEW_LOST = 3,
    WORK_IN_ALL_ATTEMPTS = 4000000,
    BODIES_IN_ALL_ATTEMPTS = 1500
};

/* Above this share of the bounds, spreading jams. */
static const double WORKABLE_FILL = 0.8;

typedef struct score {
    double lost_weight, cost;
    bool nearly_placed;
} score;

static double room_needed(const layout *state, uint32_t slot) {
    ov2_vec2 half = state->solids.items[slot].likeness.half;
    return state->solids.items[slot].area + state->gap * (2 * (half.x + half.y) + state->gap);
}

bool ov2_hold_back_lightest(layout *state) {
    ov2_vec2 size =
        plus(minus(state->bounds.high, state->bounds.low), (ov2_vec2){state->gap, state->gap});
    double room = size.x * size.y, needed = 0;
    if (!isfinite(room)) {
        return false;
    }
    mover common = {.layer = UINT32_MAX, .mask = UINT32_MAX};
    state->keys.count = 0;
    for (uint32_t slot = 0; slot < state->count; slot++) {
        const mover *one = &state->movers.items[slot];
        if (is_free(state, slot)) {
            needed += room_needed(state, slot);
            common.layer &= one->layer;
            common.mask &= one->mask;
            ADD(state, keys, make_key((uint32_t)(bits_of(one->weight) >> 31), ~slot));
        }
    }
    if (needed <= room * (1 + 1e-9) || !layers_meet(&common, &common)) {
        return false;
    }
    state->out_of_memory |= !ov2_sort_keys(&state->scratch, &state->keys);
    for (size_t i = 0; i < state->keys.count && needed > WORKABLE_FILL * room; i++) {
        uint32_t slot = ~key_member(state->keys.items[i]);
        needed -= room_needed(state, slot);
        ov2_set_present(state, slot, false);
    }
    return true;
}

static void go_home(layout *state) {
    for (uint32_t slot = 0; slot < state->count; slot++) {
        const motion *going = &state->motions.items[slot];
        const mover *one = &state->movers.items[slot];
        ov2_set_present(state, slot,
                        one->solid && (is_pinned(one) || !is_empty_rect(going->range)));
        state->at.items[slot] =
            is_free(state, slot) ? clamped(going->home, going->range) : going->home;
    }
}

double ov2_lost_weight(const layout *state) {
    double lost = 0;
    for (size_t slot = 0; slot < state->count; slot++) {
        const mover *one = &state->movers.items[slot];
        lost += one->solid && !one->present ? one->weight : 0;
    }
    return lost;
}

bool ov2_is_nearly_placed(const layout *state) {
    size_t lost = 0;
    for (size_t slot = 0; slot < state->count; slot++) {
        const mover *one = &state->movers.items[slot];
        lost += one->solid && !one->present && !is_empty_rect(state->motions.items[slot].range);
    }
    return lost > 0 && lost <= FEW_LOST;
}

static score score_of(const layout *state) {
    score total = {ov2_lost_weight(state), 0, ov2_is_nearly_placed(state)};
    for (size_t slot = 0; slot < state->count; slot++) {
        const mover *one = &state->movers.items[slot];
        ov2_vec2 move = minus(state->at.items[slot], state->motions.items[slot].home);
        total.cost += is_free(state, slot) ? one->weight * dot(move, move) : 0;
    }
    return total;
}

static void keep_if_better(layout *state, score *best) {
    score now = score_of(state);
    if (now.lost_weight < best->lost_weight ||
        (now.lost_weight == best->lost_weight && now.cost < best->cost)) {
        *best = now;
        for (size_t slot = 0; slot < state->count; slot++) {
            state->motions.items[slot].kept = state->at.items[slot];
            state->motions.items[slot].kept_present = state->movers.items[slot].present;
        }
    }
}

/* Projecting only nears home. Along an axis on which nothing presses, the last bit is certain. */
static void finish_going_home(layout *state) {
    motion *motions = state->motions.items;
    for (size_t slot = 0; slot < state->count; slot++) {
        motions[slot].load = (ov2_vec2){0, 0};
    }
    for (size_t i = 0; i < state->constraints.count; i++) {
        const constraint *one = &state->constraints.items[i];
        ov2_vec2 load = {fabs(one->force * one->normal.x), fabs(one->force * one->normal.y)};
        motions[one->a].load = plus(motions[one->a].load, load);
        motions[one->b].load = plus(motions[one->b].load, load);
    }
    for (size_t slot = 0; slot < state->count; slot++) {
        ov2_vec2 *at = &state->at.items[slot], home = motions[slot].home;
        double near = 0.01 * state->movers.items[slot].size;
        at->x = motions[slot].load.x == 0 && fabs(at->x - home.x) < near ? home.x : at->x;
        at->y = motions[slot].load.y == 0 && fabs(at->y - home.y) < near ? home.y : at->y;
    }
}

static void project_and_settle(layout *state, projection plan, score *best) {
    ov2_forget_forces(state);
    ov2_project(state, plan);
    finish_going_home(state);
    ov2_evict(state, RELAXATIONS, 1e-5);
    ov2_readmit(state, 100000 + 40 * state->count);
    keep_if_better(state, best);
}

/* Returns whether more attempts might place more bodies. */
static bool make_attempt(layout *state, size_t attempt, size_t usual, score *best) {
    go_home(state);
    bool overfull = ov2_hold_back_lightest(state);
    /* Where overlaps are slight, the plain way out can be the best. */
    bool plain = attempt == 1 && usual > 1;
    if (!plain) {
        ov2_spread(state, attempt, attempt < usual ? 0.005 : 0.5 * (double)(1 + attempt - usual));
    }
    bool exactly = state->members.count <= FEW_BODIES || plain;
    projection plan = {usual > 1 ? 60 : 30, 0.1, usual > 1 ? 0.945 : 0.89,
                       .margin = exactly ? 0 : 0.003};
    project_and_settle(state, plan, best);
    if (usual > 1 && !overfull &&
        ov2_hop(state, &(size_t){0}, (hopping){0.05, 0, 20 * state->count}) > 0) {
        project_and_settle(state, plan, best);
    }
    return !overfull && (attempt + 1 < usual || best->nearly_placed);
}

void ov2_solve(layout *state) {
    score best = {INFINITY, INFINITY, false};
    go_home(state);
    if (ov2_relax(state, 0, 1e-5)) {
        return;
    }
    size_t affordable = BODIES_IN_ALL_ATTEMPTS / (state->members.count + 1);
    size_t usual = fewer(1 + affordable, USUAL_ATTEMPTS),
           most = fewer(1 + 2 * affordable, MOST_ATTEMPTS);
    size_t work_before = state->spot_work + state->constraint_work;
    for (size_t attempt = 0; attempt < most && !state->out_of_memory; attempt++) {
        if (!make_attempt(state, attempt, usual, &best) ||
            state->spot_work + state->constraint_work - work_before > WORK_IN_ALL_ATTEMPTS) {
            break;
        }
    }
    for (uint32_t slot = 0; slot < state->count && !state->out_of_memory; slot++) {
        state->at.items[slot] = state->motions.items[slot].kept;
        ov2_set_present(state, slot, state->motions.items[slot].kept_present);
    }
}
