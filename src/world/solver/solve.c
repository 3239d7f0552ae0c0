/* Solves a layout several ways, and keeps the best. */
#include "world/solver/solve.h"

#include "world/solver/stack.h"

enum {
    /* Attempts at a small layout. More gain under 1% of the RMS move, but while a few bodies have
     * no place, another start often finds them one. */
    USUAL_ATTEMPTS = 6,
    MOST_ATTEMPTS = 40,
    FEW_LOST = 3,
    /* What all attempts after the first may add up to, for about a second's work: bodies, their
     * convex pieces, and tests of two pieces. */
    BODIES_IN_ALL_ATTEMPTS = 1500,
    PIECES_IN_ALL_ATTEMPTS = 16000,
    WORK_IN_ALL_ATTEMPTS = 4000000,
    /* Up to this many bodies, projecting converges without a margin, and leaves no gaps. */
    FEW_BODIES = 100,
    /* Rounds of relaxing before bodies are given up. Each reads every body for the sake of a few
     * jams, so a large layout gets fewer: the least, and its share of the bodies in all rounds. */
    MOST_RELAXATIONS = 60,
    LEAST_RELAXATIONS = 15,
    BODIES_IN_ALL_RELAXATIONS = 150000,
    /* Places tried in seeking spots: enough to search a small layout whole, and some for each body
     * of a large one. */
    READMISSION_EFFORT_ANYWAY = 100000,
    READMISSION_EFFORT_FOR_EACH = 40,
    /* With no bounds every body gets a spot, and more effort gains a heap 0.1% of its RMS move. */
    UNBOUNDED_READMISSION_EFFORT_FOR_EACH = 8,
    HOP_EFFORT_FOR_EACH = 20,
    /* With more overlapping pairs than this for each body, inflating first is faster than spreading
     * alone, and as good. */
    HEAP_PAIRS_FOR_EACH = 30
};

/* Above this share of the bounds, spreading jams. */
static const double WORKABLE_FILL = 0.8;

/* The lengths below are shares of a body's size. The first nudge only breaks symmetry. The second,
 * which grows with each further attempt, gives another arrangement. */
static const double SLIGHT_NUDGE = 0.005, FRESH_NUDGE = 0.5;

/* Both shrink the stride to 3% of the first. The quick one is for layouts that get one attempt. */
static const projection CAREFUL_PROJECTION = {.rounds = 60, .stride = 0.1, .fade = 0.945};
static const projection QUICK_PROJECTION = {.rounds = 30, .stride = 0.1, .fade = 0.89};

/* Left between many bodies while projecting, or their last overlaps take very long to clear. */
static const double PROJECTION_MARGIN = 0.003;

/* Relaxing starts with a margin as fine as the grid. */
static const double FIRST_MARGIN = 1e-5;

/* A hop that gains less is left to projecting. */
static const double LEAST_HOP = 0.05;

/* The farthest from home that projecting leaves a body on which nothing presses. */
static const double NEARLY_HOME = 0.01;

typedef struct score {
    double lost_weight, cost;
    bool nearly_placed;
} score;

double ov2_room_needed(const layout *state, uint32_t slot) {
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
    FOR_EACH_ACTIVE (slot, state) {
        const mover *one = &state->movers.items[slot];
        if (is_free(state, slot)) {
            needed += ov2_room_needed(state, slot);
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
        needed -= ov2_room_needed(state, slot);
        ov2_set_present(state, slot, false);
    }
    return true;
}

static void go_home(layout *state) {
    for (uint32_t slot = 0; slot < state->count; slot++) {
        motion *going = &state->motions.items[slot];
        const mover *one = &state->movers.items[slot];
        going->home = going->true_home;
        ov2_set_present(state, slot,
                        one->solid && (is_pinned(one) || !is_empty_rect(going->range)));
        state->at.items[slot] =
            is_free(state, slot) ? ov2_tidy(state, slot, going->home) : going->home;
    }
}

static double lost_weight_of(const layout *state) {
    double lost = 0;
    for (size_t slot = 0; slot < state->count; slot++) {
        const mover *one = &state->movers.items[slot];
        lost += one->solid && !one->present ? one->weight : 0;
    }
    return lost;
}

/* Whether bodies that the bounds allow are missing, but so few that another try may place them. */
static bool is_nearly_placed(const layout *state) {
    size_t lost = 0;
    for (size_t slot = 0; slot < state->count; slot++) {
        const mover *one = &state->movers.items[slot];
        lost += one->solid && !one->present && !is_empty_rect(state->motions.items[slot].range);
    }
    return lost > 0 && lost <= FEW_LOST;
}

static score score_of(const layout *state) {
    score total = {lost_weight_of(state), 0, is_nearly_placed(state)};
    for (size_t slot = 0; slot < state->count; slot++) {
        const mover *one = &state->movers.items[slot];
        ov2_vec2 move = minus(state->at.items[slot], state->motions.items[slot].true_home);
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
        double near = NEARLY_HOME * state->movers.items[slot].size;
        at->x = motions[slot].load.x == 0 && fabs(at->x - home.x) < near ? home.x : at->x;
        at->y = motions[slot].load.y == 0 && fabs(at->y - home.y) < near ? home.y : at->y;
    }
}

static void readmit_all(layout *state) {
    size_t each =
        state->bounded ? READMISSION_EFFORT_FOR_EACH : UNBOUNDED_READMISSION_EFFORT_FOR_EACH;
    ov2_readmit(state, READMISSION_EFFORT_ANYWAY + each * state->count);
}

static void project_and_settle(layout *state, projection plan, score *best) {
    size_t rounds = LEAST_RELAXATIONS + BODIES_IN_ALL_RELAXATIONS / (state->count + 1);
    ov2_forget_forces(state);
    ov2_project(state, plan);
    finish_going_home(state);
    ov2_evict(state, (int)fewer(rounds, MOST_RELAXATIONS), FIRST_MARGIN);
    readmit_all(state);
    keep_if_better(state, best);
}

/* Returns whether more attempts might place more bodies. */
static bool make_attempt(layout *state, size_t attempt, size_t usual, bool heaped, score *best) {
    go_home(state);
    bool overfull = ov2_hold_back_lightest(state);
    if (heaped) {
        ov2_inflate(state, attempt);
    }
    if (state->count > BODIES_IN_ALL_ATTEMPTS) {
        ov2_sort_slots_by_position(state);
    }
    /* Where overlaps are slight, the plain way out can be the best. */
    bool plain = attempt == 1 && usual > 1 && !heaped;
    if (!plain) {
        ov2_spread(state, attempt,
                   attempt < usual ? SLIGHT_NUDGE : FRESH_NUDGE * (double)(1 + attempt - usual));
    }
    bool exactly = state->members.count <= FEW_BODIES || plain;
    projection plan = usual > 1 ? CAREFUL_PROJECTION : QUICK_PROJECTION;
    plan.margin = exactly ? 0 : PROJECTION_MARGIN;
    project_and_settle(state, plan, best);
    if (usual > 1 && !overfull &&
        ov2_hop(state, LEAST_HOP, HOP_EFFORT_FOR_EACH * state->count) > 0) {
        project_and_settle(state, plan, best);
    }
    return !overfull && (attempt + 1 < usual || best->nearly_placed);
}

static void make_attempts(layout *state, bool heaped, score *best) {
    size_t pieces = 0;
    for (size_t slot = 0; slot < state->count; slot++) {
        pieces += ov2_piece_count(&state->solids.items[slot].shape);
    }
    size_t affordable =
        fewer(BODIES_IN_ALL_ATTEMPTS / (state->count + 1), PIECES_IN_ALL_ATTEMPTS / (pieces + 1));
    size_t usual = fewer(1 + affordable, USUAL_ATTEMPTS),
           most = fewer(1 + 2 * affordable, MOST_ATTEMPTS);
    size_t work_before = state->spot_work + state->constraint_work;
    for (size_t attempt = 0; attempt < most && !state->out_of_memory; attempt++) {
        if (!make_attempt(state, attempt, usual, heaped, best) ||
            state->spot_work + state->constraint_work - work_before > WORK_IN_ALL_ATTEMPTS) {
            break;
        }
    }
}

static void take_best(layout *state) {
    for (uint32_t slot = 0; slot < state->count && !state->out_of_memory; slot++) {
        motion *going = &state->motions.items[slot];
        going->home = going->true_home;
        state->at.items[slot] = going->kept;
        ov2_set_present(state, slot, going->kept_present);
    }
}

static void try_order(layout *state, stack_order order, score *best) {
    go_home(state);
    if (!state->keep_order) {
        ov2_hold_back_lightest(state);
    }
    ov2_stack(state, order);
    if (!state->keep_order) {
        readmit_all(state);
    }
    keep_if_better(state, best);
}

/* Order is all that there is to choose. The best is then fitted exactly. */
static void solve_locked(layout *state, bool heaped, score *best) {
    try_order(state, ORDER_OF_HOMES, best);
    if (state->keep_order) {
        return;
    }
    try_order(state, ORDER_OF_ROWS, best);
    if (!heaped) {
        make_attempts(state, false, best);
    }
    take_best(state);
    ov2_stack(state, ORDER_OF_POSITIONS);
    keep_if_better(state, best);
}

void ov2_solve(layout *state) {
    size_t count = ov2_sort_slots(state);
    for (size_t slot = 0; slot < state->count; slot++) {
        state->motions.items[slot].true_home = state->motions.items[slot].home;
    }
    go_home(state);
    if (!ov2_are_all_clear(state)) {
        score best = {INFINITY, INFINITY, false};
        bool heaped = ov2_has_more_pairs(state, HEAP_PAIRS_FOR_EACH * state->count);
        (is_locked(state) ? solve_locked : make_attempts)(state, heaped, &best);
        take_best(state);
    }
    ov2_restore_slots(state, count);
}
