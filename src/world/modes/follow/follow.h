/* What the parts of follow share. */
#ifndef OV2_WORLD_FOLLOW_FOLLOW_H
#define OV2_WORLD_FOLLOW_FOLLOW_H

#include "world/world.h"

enum {
    LONG_AGO = 1000,
    /* Ticks that a fresh layout may take several at a time. Most rest in fewer. */
    HURRIED_TICKS = 400,
    /* Ticks without a change after which nothing is drawn home or hops, so that rest is certain. */
    FOLLOW_PATIENCE = 300,
    /* Ticks for which a goal must stay put to count as stopped, and not as slow or noisy. */
    STOPPED = 8
};

/* In sizes. Pushed bodies end this far apart, or a crowd's last overlaps would take very long. */
#define FOLLOW_MARGIN 0.002
/* In sizes. Homes that move less than this against each other, as breathing units' do, only shove
 * bodies clear. More would show as a stutter when homes part slowly. */
#define DEAD_BAND 0.11
/* In sizes. Each body's box is this much wider in the broad phase: more than a tick's pull. */
#define FOLLOW_SKIN 0.15

typedef struct island {
    int quiet;
    bool unclear;
    bool overfull;            /* on a locked axis, there is no room for it */
    double farthest, fastest; /* in sizes: from its goal, and in this tick */
} island;

typedef struct solver_row {
    follower *a, *b;
    ov2_vec2 normal, move_a, move_b; /* the moves are for a unit of force */
    double limit, force, stiffness;
    pair_plane *plane; /* to keep the force in; NULL in a sleeping island */
} solver_row;

/* Pushes, or notes that memory ran out. */
#define APPEND(state, list, ...)       \
    ((state)->solver->out_of_memory |= \
     !PUSH((state)->solver->allocator, &(state)->list, __VA_ARGS__))
#define MAKE_ROOM(state, list, wanted)   \
    (!((state)->solver->out_of_memory |= \
       !RESERVE((state)->solver->allocator, &(state)->list, wanted)))

static inline bool is_pushable(const follower *one) {
    return one->standing == HAS_PLACE && !one->pinned;
}

static inline const mover *mover_of(const following *state, const follower *one) {
    return &state->solver->movers.items[one->slot];
}

static inline const solid *solid_of(const following *state, const follower *one) {
    return &state->solver->solids.items[one->slot];
}

static inline ov2_vec2 within_range(const following *state, const follower *one, ov2_vec2 at) {
    return confined(state->solver, one->slot, at);
}

static inline int stacking_axis(const following *state) {
    return state->solver->free_axes.y > 0;
}

static inline double middle_at(const follower *one, ov2_vec2 at, int axis) {
    return coordinate(plus(at, rect_center(one->box)), axis);
}

static inline bool is_out_of_order(const following *state, const follower *a, const follower *b) {
    if (!state->solver->keep_order) {
        return false;
    }
    double lead =
        middle_at(a, a->at, stacking_axis(state)) - middle_at(b, b->at, stacking_axis(state));
    return a->rank > b->rank ? lead < 0 : lead > 0;
}

/* At random, by up to so many sizes. */
static inline void nudge_follower(following *state, follower *one, double sizes) {
    ov2_vec2 way;
    way.x = (double)random_below(&state->random, 2001) / 1000 - 1;
    way.y = (double)random_below(&state->random, 2001) / 1000 - 1;
    one->at = within_range(state, one, plus(one->at, scaled(way, sizes * one->size)));
}

static inline void wake(follower *one) {
    one->quiet = 0;
}

static inline void set_standing(follower *one, standing next) {
    one->standing = next;
    one->tenure = 0;
    one->pressure = (ov2_vec2){0, 0};
    one->wants_spot = next == SEEKS_PLACE;
}

/* A's box is within the gap of B's while at[a] - at[b] is in this. */
static inline rect blocked_offsets(const following *state, const follower *a, const follower *b) {
    return rect_grown((rect){minus(b->box.low, a->box.high), minus(b->box.high, a->box.low)},
                      state->solver->gap);
}

/* roster.c */
/* Takes in the world's bodies, and carries each target along with its home. Returns whether most
 * are new. */
bool ov2_update_roster(ov2_world *world);
/* Enrols the skipped walls that a follower might meet in an area. No follower moves in
 * memory. Then the second call puts those from `first` on in order. */
void ov2_enrol_walls(following *state, const follower *one, rect area);
void ov2_order_arrivals(following *state, size_t first);
/* With the walls that are not enrolled. */
static inline size_t bodies_in_play(const following *state) {
    return state->all.count + (state->solver->skips_fixed ? state->solver->walls.count : 0);
}
/* Sorts `keys`, made by this, heaviest first. */
static inline uint64_t heaviest_first(const follower *one, uint32_t number) {
    return make_key(~(uint32_t)(bits_of(one->weight) >> 31), number);
}

/* fresh.c */
/* Puts every body at its goal, nudged by up to so many sizes, and starts to spread them. */
void ov2_start_fresh(following *state, double nudge);
/* Goes on with that while the credit lasts. */
void ov2_spread_some(following *state);

/* broad_phase.c */
void ov2_index_followers(following *state, double skin);
/* Lists the near pairs in `keys`. False if there is a heap with too many, which it thins. */
bool ov2_list_near_keys(following *state, double skin);
/* Makes `pairs` of the keys. Those that were listed before keep their state. */
void ov2_renew_pairs(following *state);

/* narrow_phase.c */
/* Whether they are as far apart as the gap asks, beyond doubt, with A at a place. */
bool ov2_followers_clear(following *state, const follower *a, ov2_vec2 at, const follower *b);
/* Brings the planes up to date, and wakes bodies. Returns whether every pair is clear. */
bool ov2_measure_pairs(following *state);

/* islands.c */
/* Draws waking bodies home and parts those that overlap. Returns whether all were asleep. */
bool ov2_solve_islands(following *state);

/* stacks.c */
/* On a locked axis, ranks the bodies along it: by their homes to keep order, or else as they lie.
 */
void ov2_rank_followers(following *state);
/* Clears what overlap the rows still have, in every island that has room. */
void ov2_part_stacks(following *state);

/* jams.c */
/* Takes bodies out of the layout where pushing does not part them. */
void ov2_break_jams(following *state);

/* search.c */
/* Finds places for bodies with none, and nearer ones for the rest, while the credit lasts. Returns
 * whether there was nothing to do. */
bool ov2_search_spots(following *state);
/* Puts bodies exactly at their goals where those are free. Returns whether there were none. */
bool ov2_review_goals(following *state);

#endif
