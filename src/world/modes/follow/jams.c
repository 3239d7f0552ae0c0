/* A chain of bodies between two walls or pins may be too long for any pushing to part. One of them
 * then leaves the layout, and searches for another place. */
#include "base/union_find.h"
#include "world/modes/follow/follow.h"

enum {
    /* Ticks of strain that make a jam, for a deep overlap and a slight one. Less would take a long
     * chain that is still parting for one. */
    DEEP_JAM_TICKS = 6,
    JAM_TICKS = 16,
    /* A stack that is still parting turns a body back once or twice. */
    MOST_BOUNCES = 6
};

/* In sizes. An overlap this deep is a jam of its own, which no other body's leaving will end. */
static const double DEEP_JAM = 0.2;

/* In sizes. A tick's move that is longer than any draw towards home. */
static const double LONG_SHOVE = 0.13;

/* The lighter leaves; or else the one that has least to lose, being farther from home. */
static bool leaves_before(const follower *a, const follower *b) {
    if (a->weight != b->weight) {
        return a->weight < b->weight;
    }
    ov2_vec2 first = minus(a->at, a->goal), second = minus(b->at, b->goal);
    return dot(first, first) != dot(second, second) ? dot(first, first) > dot(second, second)
                                                    : a > b;
}

static uint32_t loser_of(const following *state, const near_pair *pair) {
    return leaves_before(&state->all.items[pair->a], &state->all.items[pair->b]) ? pair->a
                                                                                 : pair->b;
}

static bool is_jammed(const near_pair *pair) {
    return pair->strain >= (pair->depth > DEEP_JAM ? DEEP_JAM_TICKS : JAM_TICKS);
}

static void evict_follower(following *state, uint32_t number) {
    set_standing(&state->all.items[number], SEEKS_PLACE);
    state->since_jam = 0;
    state->refused = OV2_NONE;
}

/* On a locked axis, two steep walls may each push a body deep into the other. Every tick parts the
 * pair that it sees, so neither shows strain. */
static void evict_bouncers(following *state) {
    for (uint32_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        double shove = coordinate(minus(one->at, one->before), stacking_axis(state));
        if (state->unchanged < STOPPED || !is_pushable(one)) {
            one->bounces = 0;
        } else if (fabs(shove) > LONG_SHOVE * one->size) {
            one->bounces += shove * one->last_shove < 0;
            one->last_shove = shove;
        }
        if (one->bounces >= MOST_BOUNCES) {
            one->bounces = 0;
            evict_follower(state, i);
        }
    }
}

void ov2_break_jams(following *state) {
    if (is_locked(state->solver)) {
        evict_bouncers(state);
    }
    follower *all = state->all.items;
    near_pair *pairs = state->pairs.items;
    bool any = false;
    for (size_t i = 0; i < state->pairs.count; i++) {
        any |= is_jammed(&pairs[i]);
    }
    if (!any) {
        return;
    }
    /* A jam is a set of bodies that strained pairs join. */
    uint32_t *jams = state->numbers.items, *leavers = state->edged.items;
    for (uint32_t i = 0; i < state->all.count; i++) {
        jams[i] = i;
        leavers[i] = OV2_NONE;
    }
    for (size_t i = 0; i < state->pairs.count; i++) {
        if (pairs[i].strain > 0 && !all[pairs[i].a].pinned && !all[pairs[i].b].pinned) {
            sets_join(jams, pairs[i].a, pairs[i].b);
        }
    }
    for (size_t i = 0; i < state->pairs.count; i++) {
        const near_pair *pair = &pairs[i];
        if (!is_jammed(pair) || all[pair->a].standing != HAS_PLACE ||
            all[pair->b].standing != HAS_PLACE) {
            continue;
        }
        uint32_t loser = loser_of(state, pair), *leaver = &leavers[sets_root(jams, loser)];
        if (pair->depth > DEEP_JAM || state->unchanged >= FOLLOW_PATIENCE) {
            evict_follower(state, loser);
        }
        if (*leaver == OV2_NONE || all[loser].standing != HAS_PLACE ||
            (all[*leaver].standing == HAS_PLACE && leaves_before(&all[loser], &all[*leaver]))) {
            *leaver = loser;
        }
    }
    /* The forces in a jam have grown without limit, and would fling the rest apart. */
    for (size_t i = 0; i < state->pairs.count; i++) {
        near_pair *pair = &pairs[i];
        if (pair->strain > 0 && leavers[sets_root(jams, loser_of(state, pair))] != OV2_NONE) {
            pair->strain = pair->strain < JAM_TICKS - 4 ? pair->strain : JAM_TICKS - 4;
            pair->strain = pair->depth > DEEP_JAM ? DEEP_JAM_TICKS / 2 : pair->strain;
            for (size_t k = 0; k < pair->plane_count; k++) {
                state->planes.items[pair->first_plane + k].force = 0;
            }
            all[pair->a].pressure = all[pair->b].pressure = (ov2_vec2){0, 0};
        }
    }
    for (size_t i = 0; i < state->all.count; i++) {
        if (leavers[i] != OV2_NONE) {
            evict_follower(state, leavers[i]);
        }
    }
}
