/* Keeps a layout of targets, and leaves the bodies to glide to them. A call carries each target
 * along with its home, and then runs one tick; or several, while a fresh layout is being made. */
#include "world/modes/follow/follow.h"

enum {
    /* If at rest no more bodies than this lack a place, so many other layouts are tried unseen. */
    FEW_UNPLACED = 3,
    MOST_TRIALS = 14,
    /* Room for a packed crowd, so that frames do not allocate as it gathers. */
    PAIRS_RESERVED = 6
};

/* In sizes. Each trial starts this much farther from the goals than the last. */
static const double TRIAL_NUDGE = 0.5;

void ov2_free_following(following *state) {
    const ov2_allocator *allocator = state->solver->allocator;
    void *blocks[] = {state->all.items,      state->pairs.items,      state->old_pairs.items,
                      state->planes.items,   state->old_planes.items, state->indexed.items,
                      state->strays.items,   state->rects.items,      state->cells.items,
                      state->keys.items,     state->numbers.items,    state->edged.items,
                      state->rows.items,     state->islands.items,    state->stacked.items,
                      state->spreading.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(allocator, blocks[i]);
    }
    ov2_rects_free(allocator, &state->index);
}

void ov2_forget_following(following *state) {
    state->all.count = state->pairs.count = 0;
    state->search.kind = SEARCH_NONE;
    state->in_trial = false;
    state->spread_steps = 0;
    state->credit = 0;
}

static bool reserve_for_crowd(following *state) {
    size_t count = PAIRS_RESERVED * state->all.count;
    return MAKE_ROOM(state, pairs, count) && MAKE_ROOM(state, old_pairs, count) &&
           MAKE_ROOM(state, planes, count) && MAKE_ROOM(state, old_planes, count) &&
           MAKE_ROOM(state, keys, count) && MAKE_ROOM(state, strays, 32);
}

static int older(int age) {
    return age + (age < LONG_AGO);
}

static void age_followers(following *state) {
    state->unchanged = older(state->unchanged);
    state->since_jam = older(state->since_jam);
    state->hurry -= state->hurry > 0;
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        one->still = older(one->still);
        one->tenure = older(one->tenure);
        /* The searches among moving homes were choosy. */
        one->wants_spot |= state->unchanged == STOPPED && one->standing == HAS_NO_PLACE &&
                           mover_of(state, one)->present;
    }
}

static bool are_all_at_goals(const following *state) {
    bool all = true;
    for (size_t i = 0; i < state->all.count && all; i++) {
        const follower *one = &state->all.items[i];
        all = one->standing == HAS_PLACE ? same_point(one->at, one->goal)
                                         : !mover_of(state, one)->present;
    }
    return all;
}

/* Has those with no place search once more, if the layout has moved since they were last asked.
 * Returns whether there are any. */
static bool ask_unplaced_again(following *state) {
    bool any = false;
    for (size_t i = 0; i < state->all.count && state->moved; i++) {
        follower *one = &state->all.items[i];
        one->wants_spot = one->standing == HAS_NO_PLACE && mover_of(state, one)->present;
        any |= one->wants_spot;
    }
    state->refused = any ? OV2_NONE : state->refused;
    state->moved = false;
    return any;
}

/* Returns whether the layout is at rest. */
static bool run_tick(following *state) {
    if (is_locked(state->solver)) {
        ov2_rank_followers(state);
    }
    if (state->solver->out_of_memory || !ov2_list_near_keys(state, FOLLOW_SKIN)) {
        return false;
    }
    ov2_renew_pairs(state);
    bool clear = ov2_measure_pairs(state);
    if (state->solver->out_of_memory) {
        return false;
    }
    if (clear && are_all_at_goals(state)) {
        return true;
    }
    bool asleep = ov2_solve_islands(state) && clear;
    if (state->solver->out_of_memory) {
        return false;
    }
    ov2_break_jams(state);
    state->moved |= !asleep;
    state->reviewed &= asleep;
    bool idle = ov2_search_spots(state);
    bool done = asleep && idle && state->unchanged > STOPPED && ov2_review_goals(state) &&
                !ask_unplaced_again(state);
    age_followers(state);
    return done;
}

/* The weight with no place, now or before the trial. */
static double weight_left_out(const following *state, bool before) {
    double total = 0;
    for (size_t i = 0; i < state->all.count; i++) {
        const follower *one = &state->all.items[i];
        total += (before ? one->kept_standing : one->standing) != HAS_PLACE ? one->weight : 0;
    }
    return total;
}

static void abandon_trial(following *state) {
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        set_standing(one, one->kept_standing);
        one->at = one->kept;
        one->quiet = LONG_AGO;
    }
    state->pairs.count = 0;
    state->search.kind = SEARCH_NONE;
    state->spread_steps = state->hurry = 0;
    state->in_trial = false;
}

/* Near their goals, for the rest to make way. That disturbs less than a fresh layout. */
static void force_unplaced_in(following *state, double nudge) {
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        if (one->standing != HAS_PLACE && mover_of(state, one)->present) {
            set_standing(one, HAS_PLACE);
            one->at = one->goal;
            nudge_follower(state, one, nudge);
            wake(one);
        }
    }
    state->hurry = HURRIED_TICKS;
}

/* The last resort for bodies that found no spot: everything may move. A body that is hidden by its
 * reach is no reason for that. Returns whether a trial has begun. */
static bool start_trial(following *state) {
    size_t count = 0, lacking = 0;
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        const mover *own = mover_of(state, one);
        lacking += one->standing != HAS_PLACE && own->present;
        count += one->standing != HAS_PLACE && own->present && own->reach == INFINITY;
        one->kept = one->at;
        one->kept_standing = one->standing;
    }
    /* In order, a body can seldom come back unless the others make way. */
    bool in_order = state->solver->keep_order;
    if (in_order ? lacking == 0 || state->trials > 0
                 : count == 0 || count > FEW_UNPLACED || state->trials == MOST_TRIALS) {
        return false;
    }
    state->trials++;
    if (in_order || state->trials % 3 == 0) {
        ov2_start_fresh(state, in_order ? 0 : TRIAL_NUDGE * state->trials);
    } else {
        force_unplaced_in(state, TRIAL_NUDGE * (state->trials - 1));
    }
    state->unchanged = 0;
    return state->in_trial = true;
}

static void publish_targets(ov2_world *world) {
    const following *state = &world->follow;
    for (size_t i = 0; i < state->all.count; i++) {
        const follower *one = &state->all.items[i];
        standing shown = state->in_trial ? one->kept_standing : one->standing;
        plan *last = &world->bodies.items[one->slot].last;
        last->state = shown == HAS_NO_PLACE ? BODY_UNPLACED : BODY_PLACED;
        last->target = shown == HAS_NO_PLACE ? one->home : state->in_trial ? one->kept : one->at;
    }
}

static void take_changes(ov2_world *world) {
    following *state = &world->follow;
    if (state->in_trial) {
        abandon_trial(state);
    }
    bool mostly_new = ov2_update_roster(world);
    state->unchanged = state->trials = 0;
    state->reviewed = false;
    state->refused = OV2_NONE;
    /* Among moving homes, haste would make bodies hop about. */
    state->hurry = state->spread_steps > 0 ? state->hurry : (int)fewer(state->hurry / 2, 60);
    if (reserve_for_crowd(state) && mostly_new) {
        ov2_start_fresh(state, 0);
    }
}

void ov2_plan_follow(ov2_world *world) {
    following *state = &world->follow;
    if (world->changed) {
        take_changes(world);
    }
    state->effort = world->options.effort;
    double allowance = state->allowance * state->effort;
    state->credit = greater(lesser(state->credit, 0), -allowance / 2) + allowance;
    bool resting = false;
    for (bool again = true; again && !world->solver.out_of_memory;) {
        double before = state->credit;
        if (state->spread_steps > 0) {
            ov2_spread_some(state);
        } else if (run_tick(state)) {
            if (state->in_trial && weight_left_out(state, false) >= weight_left_out(state, true)) {
                abandon_trial(state);
            }
            state->in_trial = false;
            state->hurry = 0;
            resting = !start_trial(state);
        }
        again = !resting && (state->hurry > 0 || state->in_trial) &&
                (allowance == INFINITY || state->credit > (before - state->credit) / 2);
    }
    if (world->solver.out_of_memory) {
        ov2_forget_following(state);
        return;
    }
    publish_targets(world);
    world->resting = resting;
}
