/* Makes overlap ever more costly, from so cheap that bodies pass through each other. That lets them
 * find good neighbours, which no pushing of hard bodies does.
 *
 * Two boxes cost stiffness * area * (u v)^2, where u and v are their overlaps along two axes, as
 * shares of the most they could be. Other shapes are taken as turned boxes of the same area, along
 * the axes of whichever gives less. */
#include "base/angle.h"
#include "world/solver/solve.h"

enum {
    /* The more slowly overlap grows costly, the better the neighbours that bodies find. */
    STEPS = 200,
    /* Pairs sifted at a time, so that the list of those that overlap stays in the cache. */
    BATCH = 256,
    /* One body in this many may leave its skin. A missed pair only overlaps for a little longer. */
    BODIES_FOR_EACH_MISS = 50
};

/* A body while it is spread. */
typedef struct soft_body {
    ov2_vec2 slope, curvature, velocity;
    ov2_vec2 home, aspect, most; /* `most` is of one step */
    double mobility;
} soft_body;

/* An overlap in two perpendicular directions, which spreading makes costly. */
typedef struct soft_pair {
    uint32_t a, b;
    ov2_vec2 middle, per_half;
    double strength;
    uint32_t frames; /* the first of two in `frames`; OV2_NONE for upright boxes */
} soft_pair;

typedef struct soft_frame {
    ov2_vec2 axis, per_half;
} soft_frame;

/* As a share of a body's size. Listing neighbours costs several steps, so the list should last. */
static const double SKIN = 0.25;

/* Relative to the pull of home. It starts so low that bodies pass through each other, and each step
 * multiplies it, to 3e4 in the end, when little overlap is left. */
static const double FIRST_STIFFNESS = 3, STIFFENING = 1.047;

/* The share of its velocity that a body keeps. With more overlaps than this for each body, they
 * must travel many sizes, and keep more. */
static const double MOMENTUM = 0.9, CROWDED_MOMENTUM = 0.96, CROWDED_OVERLAPS = 1.25;

/* As a share of a body's width or height, so that no step jumps over a neighbour. */
static const double LONGEST_STEP = 0.4;

/* Of an ellipse's radii. The cost fades towards a box's corners, so ellipses would end overlapping.
 */
static const double ROUND_SWELL = 1.1;

/* A concave body with this many times another's area may have room for it in a bay. */
static const double HARBOUR_RATIO = 4;

static ov2_vec2 half_along(const solid *shape, ov2_vec2 axis) {
    ov2_vec2 turn = turned_back(axis, shape->likeness.axis), half = shape->likeness.half;
    ov2_vec2 along = stretched(turn, half), across = stretched(perpendicular(turn), half);
    if (shape->shape.kind == FIGURE_ROUND) {
        return scaled((ov2_vec2){length_of(along), length_of(across)}, ROUND_SWELL);
    }
    return (ov2_vec2){fabs(along.x) + fabs(along.y), fabs(across.x) + fabs(across.y)};
}

/* A box says little about where a small body fits into a large concave one. */
static bool is_harbour(const solid *shape, const solid *other) {
    return ov2_piece_count(&shape->shape) > 1 && shape->area > HARBOUR_RATIO * other->area;
}

static void add_turned_pair(layout *state, soft_pair pair) {
    const solid *shapes[2] = {&state->solids.items[pair.a], &state->solids.items[pair.b]};
    if (is_harbour(shapes[0], shapes[1]) || is_harbour(shapes[1], shapes[0])) {
        return;
    }
    pair.middle = minus(shapes[1]->likeness.center, shapes[0]->likeness.center);
    pair.per_half = (ov2_vec2){0, 0};
    pair.frames = (uint32_t)state->frames.count;
    double area = INFINITY;
    for (int i = 0; i < 2; i++) {
        const figure *shape = &shapes[i]->shape;
        ov2_vec2 axis = shape->kind == FIGURE_ROUND && is_circle(&shape->round)
                            ? unit(minus(offset_of(state, pair.a, pair.b), pair.middle))
                            : shapes[i]->likeness.axis;
        ov2_vec2 half = plus(plus(half_along(shapes[0], axis), half_along(shapes[1], axis)),
                             (ov2_vec2){state->gap, state->gap});
        ADD(state, frames, (soft_frame){axis, {1 / half.x, 1 / half.y}});
        area = lesser(area, half.x * half.y);
    }
    pair.strength *= area;
    ADD(state, soft, pair);
}

static void list_soft_pairs(layout *state) {
    state->soft.count = state->frames.count = 0;
    for (size_t i = 0; i < state->near.count; i++) {
        const neighbours *near = &state->near.items[i];
        const mover *a = &state->movers.items[near->a], *b = &state->movers.items[near->b];
        soft_pair pair = {near->a,
                          near->b,
                          near->middle,
                          {1 / near->half.x, 1 / near->half.y},
                          2 / (1 / a->weight + 1 / b->weight),
                          OV2_NONE};
        if (a->is_upright && b->is_upright) {
            pair.strength *= near->half.x * near->half.y;
            ADD(state, soft, pair);
        } else {
            add_turned_pair(state, pair);
        }
    }
}

ALWAYS_INLINE ov2_vec2 overlap_shares(ov2_vec2 offset, ov2_vec2 per_half) {
    return (ov2_vec2){greater(1 - fabs(offset.x) * per_half.x, 0),
                      greater(1 - fabs(offset.y) * per_half.y, 0)};
}

/* Returns whether the pair overlaps. */
ALWAYS_INLINE bool add_pair_force(layout *state, const soft_pair *pair, double stiffness) {
    ov2_vec2 offset = minus(offset_of(state, pair->a, pair->b), pair->middle);
    soft_frame frame = {{1, 0}, pair->per_half};
    if (pair->frames != OV2_NONE) {
        const soft_frame *frames = state->frames.items + pair->frames;
        ov2_vec2 first = overlap_shares(turned_back(offset, frames[0].axis), frames[0].per_half);
        ov2_vec2 second = overlap_shares(turned_back(offset, frames[1].axis), frames[1].per_half);
        frame = frames[second.x * second.y < first.x * first.y];
        offset = turned_back(offset, frame.axis);
    }
    ov2_vec2 shares = overlap_shares(offset, frame.per_half);
    double both = shares.x * shares.y, strength = stiffness * pair->strength;
    if (both == 0) {
        return false;
    }
    ov2_vec2 rate = {copysign(shares.y * frame.per_half.x, offset.x),
                     copysign(shares.x * frame.per_half.y, offset.y)};
    ov2_vec2 bend = scaled(stretched(rate, rate), strength);
    if (pair->frames != OV2_NONE) {
        rate = turned(rate, frame.axis);
        bend.x = bend.y = bend.x + bend.y;
    }
    ov2_vec2 push = scaled(rate, strength * both);
    soft_body *a = &state->soft_bodies.items[pair->a], *b = &state->soft_bodies.items[pair->b];
    a->slope = plus(a->slope, push);
    b->slope = minus(b->slope, push);
    a->curvature = plus(a->curvature, bend);
    b->curvature = plus(b->curvature, bend);
    return true;
}

/* Picks out the overlapping pairs first, with no branch to mispredict. Returns their number. */
static size_t add_overlap_forces(layout *state, double stiffness) {
    size_t overlapping = 0, close[BATCH] = {0};
    for (size_t first = 0; first < state->soft.count; first += BATCH) {
        size_t count = 0;
        for (size_t i = first; i < fewer(first + BATCH, state->soft.count); i++) {
            const soft_pair *pair = &state->soft.items[close[count] = i];
            ov2_vec2 offset = minus(offset_of(state, pair->a, pair->b), pair->middle);
            count += largest_part(stretched(offset, pair->per_half)) < 1;
        }
        for (size_t i = 0; i < count; i++) {
            overlapping += add_pair_force(state, &state->soft.items[close[i]], stiffness);
        }
    }
    return overlapping;
}

/* Each axis's step is scaled by the cost's curvature along it. A body that overlaps nothing is
 * given that of one overlap, or it would run at its neighbours and bounce off. */
static void move_bodies(layout *state, double momentum, double stiffness) {
    bool limited = state->bounded || is_locked(state);
    for (size_t slot = 0; slot < state->count; slot++) {
        soft_body *one = &state->soft_bodies.items[slot];
        ov2_vec2 at = state->at.items[slot];
        ov2_vec2 force = plus(scaled(one->slope, one->mobility), minus(one->home, at));
        ov2_vec2 bend = plus(scaled(one->curvature, one->mobility), scaled(one->aspect, stiffness));
        ov2_vec2 step = {force.x / (1 + bend.x), force.y / (1 + bend.y)};
        step = clamped(plus(scaled(one->velocity, momentum), step),
                       (rect){opposite(one->most), one->most});
        if (limited && one->mobility > 0) {
            state->at.items[slot] = confined(state, slot, plus(at, step));
            step = minus(state->at.items[slot], at);
        } else {
            state->at.items[slot] = plus(at, step);
        }
        one->velocity = step;
        one->slope = one->curvature = (ov2_vec2){0, 0};
    }
}

static void start_body(layout *state, size_t slot, uint64_t *seed, double share) {
    const mover *one = &state->movers.items[slot];
    const motion *going = &state->motions.items[slot];
    soft_body *soft = &state->soft_bodies.items[slot];
    *soft = (soft_body){.home = state->at.items[slot]};
    if (is_free(state, slot)) {
        ov2_vec2 size = minus(one->box.high, one->box.low), nudge;
        *soft = (soft_body){.home = going->home,
                            {size.y / size.x, size.x / size.y},
                            scaled(size, LONGEST_STEP),
                            1 / one->weight};
        /* This breaks the symmetry of bodies on one spot or in one row. */
        nudge.x = (double)random_below(seed, 2001) - 1000;
        nudge.y = (double)random_below(seed, 2001) - 1000;
        state->at.items[slot] = clamped(
            plus(state->at.items[slot], scaled(nudge, share / 1000 * one->size)), going->range);
    }
}

/* A heap too dense to list starts out scattered over about the room that it will need. */
static void scatter_heaps(layout *state, uint64_t *seed) {
    for (size_t i = 0; i < state->near.count; i++) {
        state->soft_bodies.items[state->near.items[i].a].slope.x++;
        state->soft_bodies.items[state->near.items[i].b].slope.x++;
    }
    for (size_t slot = 0; slot < state->count; slot++) {
        soft_body *one = &state->soft_bodies.items[slot];
        double area = one->most.x * one->most.y / (LONGEST_STEP * LONGEST_STEP);
        /* The squared radius of a disc that holds all its neighbours, with a little to spare. */
        double room = ldexp(one->slope.x, state->thinned) * area / 4;
        double distance = sqrt(room * (double)random_below(seed, 1000) / 1000);
        ov2_vec2 at = plus(state->at.items[slot],
                           scaled(ov2_direction(GOLDEN_ANGLE * (double)slot), distance));
        state->at.items[slot] = one->mobility > 0 ? clamped(at, state->motions.items[slot].range)
                                                  : state->at.items[slot];
        one->slope.x = 0;
    }
}

spreading ov2_start_spreading(layout *state, uint64_t seed, double nudge) {
    state->out_of_memory |= !RESERVE(state->allocator, &state->soft_bodies, state->count);
    for (size_t slot = 0; slot < state->count && !state->out_of_memory; slot++) {
        start_body(state, slot, &seed, nudge);
    }
    ov2_refresh_neighbours(state, SKIN, 0);
    if (state->thinned && !state->out_of_memory) {
        scatter_heaps(state, &seed);
    }
    return (spreading){0, FIRST_STIFFNESS, MOMENTUM};
}

bool ov2_spread_further(layout *state, spreading *spread) {
    bool first = spread->step == 0;
    if (state->out_of_memory) {
        return false;
    }
    if (ov2_refresh_neighbours(state, SKIN, state->count / BODIES_FOR_EACH_MISS) || first) {
        list_soft_pairs(state);
    }
    size_t overlapping = add_overlap_forces(state, spread->stiffness);
    if (first && (double)overlapping > CROWDED_OVERLAPS * (double)state->members.count) {
        spread->momentum = CROWDED_MOMENTUM;
    }
    move_bodies(state, spread->momentum, spread->stiffness);
    spread->stiffness *= STIFFENING;
    return ++spread->step < STEPS;
}

void ov2_spread(layout *state, uint64_t seed, double nudge) {
    spreading spread = ov2_start_spreading(state, seed, nudge);
    while (ov2_spread_further(state, &spread)) {
    }
}
