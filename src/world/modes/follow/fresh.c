/* Starts a layout from nothing, over as many calls as that takes. As in solver/spread.c, overlap is
 * made ever more costly, so that bodies first pass through each other to find good neighbours. Here
 * every shape is taken as an upright box of its area, and the tick's planes do the rest. */
#include "world/modes/follow/follow.h"

enum {
    SPREAD_STEPS = 150,
    STEPS_A_LISTING = 10,
    /* Work units. */
    SPREAD_BODY_WORK = 2
};

static const double SPREAD_PAIR_WORK = 0.7;

/* The cost of overlap starts at the first and is multiplied by the second at each step, to 3e4. */
static const double SOFTEST = 3, HARDENING = 1.063;

static const double SPREAD_MOMENTUM = 0.92;

/* In sizes: the skin that lasts from one listing to the next. */
static const double SPREAD_SKIN = 0.35;

/* The share of two boxes' greatest overlap below which the plain way out is the best. */
static const double SLIGHT_OVERLAP = 0.25;

/* Of the bounds' area. Above this, spreading jams. */
static const double FULLEST = 0.8;

typedef struct spreading_body {
    ov2_vec2 center, half; /* of its box, with half the gap */
    ov2_vec2 slope, curvature, velocity;
    bool is_vague; /* the box says little about where a small body fits */
} spreading_body;

static spreading_body as_box(const following *state, const follower *one) {
    const solid *shape = solid_of(state, one);
    obb like = shape->likeness;
    ov2_vec2 half = {length_of(stretched(like.axis, like.half)),
                     length_of(stretched(perpendicular(like.axis), like.half))};
    half = scaled(half, sqrt(shape->area / (4 * half.x * half.y)));
    double gap = state->solver->gap / 2;
    return (spreading_body){like.center, plus(half, (ov2_vec2){gap, gap}),
                            .is_vague = !one->is_upright};
}

/* If the bodies have more area than the bounds, the lightest wait until the rest have places. */
static void hold_back_excess(following *state) {
    const layout *solver = state->solver;
    ov2_vec2 size =
        plus(minus(solver->bounds.high, solver->bounds.low), (ov2_vec2){solver->gap, solver->gap});
    double room = size.x * size.y, needed = 0;
    mover common = {.layer = UINT32_MAX, .mask = UINT32_MAX};
    state->keys.count = 0;
    for (uint32_t i = 0; i < state->all.count && isfinite(room); i++) {
        const follower *one = &state->all.items[i];
        if (is_pushable(one)) {
            ov2_vec2 half = as_box(state, one).half;
            needed += 4 * half.x * half.y;
            common.layer &= mover_of(state, one)->layer;
            common.mask &= mover_of(state, one)->mask;
            /* Followers are in order of place, and equals should go from all over. */
            APPEND(state, keys, heaviest_first(one, i * 0x9e3779b1u));
        }
    }
    if (!(needed > room) || !layers_meet(&common, &common)) {
        return;
    }
    state->solver->out_of_memory |= !ov2_sort_keys(&state->solver->scratch, &state->keys);
    for (size_t i = state->keys.count;
         i-- > 0 && needed > FULLEST * room && !solver->out_of_memory;) {
        /* This is the inverse of the factor above, modulo 2^32. */
        follower *one = &state->all.items[key_member(state->keys.items[i]) * 0x0e8b2f51u];
        ov2_vec2 half = as_box(state, one).half;
        needed -= 4 * half.x * half.y;
        set_standing(one, HAS_NO_PLACE);
        one->wants_spot = true;
    }
}

void ov2_start_fresh(following *state, double nudge) {
    state->pairs.count = 0;
    state->search.kind = SEARCH_NONE;
    state->refused = OV2_NONE;
    state->scatterings = 0;
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        if (!one->pinned && mover_of(state, one)->present) {
            set_standing(one, HAS_PLACE);
            one->tenure = LONG_AGO;
            one->at = one->goal;
            one->is_new = true;
            wake(one);
            if (nudge > 0) {
                nudge_follower(state, one, nudge);
            }
        }
    }
    hold_back_excess(state);
    state->spread_steps = state->solver->keep_order ? 0 : SPREAD_STEPS;
    state->hurry = HURRIED_TICKS;
    state->spreading.count = 0;
}

/* Of the most that they could overlap along each axis; and their offset. */
ALWAYS_INLINE ov2_vec2 shares_of(const following *state, uint64_t key, ov2_vec2 *offset,
                                 ov2_vec2 *half) {
    uint32_t a = key_group(key), b = key_member(key);
    const spreading_body *first = &state->spreading.items[a], *second = &state->spreading.items[b];
    *offset = plus(minus(state->all.items[a].at, state->all.items[b].at),
                   minus(first->center, second->center));
    *half = plus(first->half, second->half);
    return (ov2_vec2){half->x - fabs(offset->x), half->y - fabs(offset->y)};
}

/* Two boxes cost stiffness * area * (u v)^2, where u and v are their shares of overlap. */
static void add_overlap_costs(following *state, double stiffness) {
    for (size_t i = 0; i < state->keys.count; i++) {
        uint64_t key = state->keys.items[i];
        ov2_vec2 offset, half, shares = shares_of(state, key, &offset, &half);
        if (lesser(shares.x, shares.y) <= 0) {
            continue;
        }
        ov2_vec2 per_half = {1 / half.x, 1 / half.y};
        shares = stretched(shares, per_half);
        double strength = stiffness * half.x * half.y * 2 /
                          (state->all.items[key_group(key)].mobility +
                           state->all.items[key_member(key)].mobility);
        ov2_vec2 rate = {copysign(shares.y * per_half.x, offset.x),
                         copysign(shares.x * per_half.y, offset.y)};
        ov2_vec2 bend = scaled(stretched(rate, rate), strength),
                 push = scaled(rate, strength * shares.x * shares.y);
        spreading_body *a = &state->spreading.items[key_group(key)],
                       *b = &state->spreading.items[key_member(key)];
        a->slope = plus(a->slope, push);
        b->slope = minus(b->slope, push);
        a->curvature = plus(a->curvature, bend);
        b->curvature = plus(b->curvature, bend);
    }
}

/* Each axis's step is scaled by the cost's curvature along it. A body that overlaps nothing is
 * given that of one overlap, or it would run at its neighbours and bounce off. */
static void descend(following *state, double stiffness) {
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        spreading_body *soft = &state->spreading.items[i];
        if (is_pushable(one)) {
            ov2_vec2 force = plus(scaled(soft->slope, one->mobility), minus(one->goal, one->at));
            double aspect = soft->half.y / soft->half.x;
            ov2_vec2 bend = plus(scaled(soft->curvature, one->mobility),
                                 (ov2_vec2){stiffness * aspect, stiffness / aspect});
            ov2_vec2 step = {force.x / (1 + bend.x), force.y / (1 + bend.y)};
            ov2_vec2 most = scaled(soft->half, 0.8);
            step = clamped(plus(scaled(soft->velocity, SPREAD_MOMENTUM), step),
                           (rect){opposite(most), most});
            ov2_vec2 at = within_range(state, one, plus(one->at, step));
            soft->velocity = minus(at, one->at);
            one->at = at;
        }
        soft->slope = soft->curvature = (ov2_vec2){0, 0};
    }
}

static bool dwarfs(const following *state, uint32_t a, uint32_t b) {
    return state->spreading.items[a].is_vague &&
           state->all.items[a].size > 2 * state->all.items[b].size;
}

static bool list_soft_keys(following *state) {
    bool same_roster = state->spreading.count == state->all.count;
    if (!ov2_list_near_keys(state, SPREAD_SKIN) || !MAKE_ROOM(state, spreading, state->all.count)) {
        return false;
    }
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        ov2_vec2 velocity = same_roster && i < state->spreading.count
                                ? state->spreading.items[i].velocity
                                : (ov2_vec2){0, 0};
        state->spreading.items[i] = as_box(state, one);
        state->spreading.items[i].velocity = velocity;
        one->mobility = 1 / one->weight;
    }
    state->spreading.count = state->all.count;
    size_t kept = 0;
    for (size_t i = 0; i < state->keys.count; i++) {
        uint64_t key = state->keys.items[kept] = state->keys.items[i];
        kept += !dwarfs(state, key_group(key), key_member(key)) &&
                !dwarfs(state, key_member(key), key_group(key));
    }
    state->keys.count = kept;
    return true;
}

/* Returns false if there is no deep overlap to spread. A nudge breaks the symmetry of bodies on one
 * spot or in one row. */
static bool nudge_deep_overlaps(following *state) {
    bool any = false;
    for (size_t i = 0; i < state->keys.count; i++) {
        ov2_vec2 offset, half, shares = shares_of(state, state->keys.items[i], &offset, &half);
        follower *a = &state->all.items[key_group(state->keys.items[i])],
                 *b = &state->all.items[key_member(state->keys.items[i])];
        if (lesser(shares.x / half.x, shares.y / half.y) > SLIGHT_OVERLAP &&
            (a->is_upright && b->is_upright ? true
                                            : any || !ov2_followers_clear(state, a, a->at, b))) {
            any = true;
            nudge_follower(state, b->pinned ? a : b, 0.005);
        }
    }
    return any;
}

void ov2_spread_some(following *state) {
    double stiffness = SOFTEST;
    for (int step = state->spread_steps; step < SPREAD_STEPS; step++) {
        stiffness *= HARDENING;
    }
    do {
        if (!list_soft_keys(state)) {
            continue;
        }
        if (state->spread_steps == SPREAD_STEPS && !nudge_deep_overlaps(state)) {
            state->spread_steps = 0;
            return;
        }
        for (int i = 0; i < STEPS_A_LISTING; i++, state->spread_steps--) {
            add_overlap_costs(state, stiffness);
            descend(state, stiffness);
            stiffness *= HARDENING;
        }
        state->credit -= STEPS_A_LISTING * (SPREAD_BODY_WORK * (double)state->all.count +
                                            SPREAD_PAIR_WORK * (double)state->keys.count);
    } while (state->spread_steps > 0 && state->credit > 0 && !state->solver->out_of_memory);
}
