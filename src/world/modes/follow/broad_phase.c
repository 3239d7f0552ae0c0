/* Lists the pairs of followers that are near, and carries their state from tick to tick. */
#include "world/modes/follow/follow.h"

enum {
    /* More pairs than this for each body, with newcomers about, is a heap. A packed crowd has 5. */
    HEAP_PAIRS = 14,
    HEAP_PAIRS_ANYWAY = 300,
    /* By then a heap has been scattered over thousands of sizes, unless its range prevents it. */
    MOST_SCATTERINGS = 14,
    /* Work units. */
    INDEXING_WORK = 12,
    LISTING_WORK = 3
};

static rect skinned(const following *state, const follower *one, ov2_vec2 at, double skin) {
    return rect_grown(rect_moved(one->box, at),
                      skin * one->size + state->solver->gap / 2 + mover_of(state, one)->grid);
}

static bool must_be_listed(const following *state, const follower *a, const follower *b,
                           double skin) {
    return layers_meet(mover_of(state, a), mover_of(state, b)) && !(a->pinned && b->pinned) &&
           (!state->solver->keep_order || is_out_of_order(state, a, b) ||
            rects_meet(skinned(state, a, a->at, skin), skinned(state, b, b->at, skin)));
}

void ov2_index_followers(following *state, double skin) {
    state->indexed.count = state->rects.count = state->strays.count = 0;
    size_t count = state->all.count;
    bool room = MAKE_ROOM(state, indexed, count) && MAKE_ROOM(state, rects, count);
    for (uint32_t i = 0; i < count && room; i++) {
        const follower *one = &state->all.items[i];
        if (one->standing == HAS_PLACE) {
            /* Bodies that have passed each other have crossed on their ways from home. */
            ov2_vec2 from = state->solver->keep_order ? one->home : one->at;
            state->indexed.items[state->indexed.count++] = i;
            state->rects.items[state->rects.count++] =
                rect_union(skinned(state, one, one->at, skin), skinned(state, one, from, skin));
        }
    }
    state->solver->out_of_memory |= !ov2_rects_set(state->solver->allocator, &state->index,
                                                   state->rects.items, state->rects.count);
    state->credit -= INDEXING_WORK * (double)count;
}

/* Throws the newcomers that have many neighbours farther at each try. Those that cannot go so far
 * are left to search for a place. */
static void thin_heap(following *state) {
    follower *all = state->all.items;
    uint32_t *degrees = state->numbers.items;
    memset(degrees, 0, state->all.count * sizeof *degrees);
    for (size_t i = 0; i < state->keys.count; i++) {
        degrees[key_group(state->keys.items[i])]++;
        degrees[key_member(state->keys.items[i])]++;
    }
    double sizes = ldexp(1, state->scatterings++);
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &all[i];
        if (!is_pushable(one) || !one->is_new ||
            (degrees[i] < HEAP_PAIRS && !state->solver->keep_order)) {
            continue;
        }
        if (state->solver->keep_order) {
            double share = (double)one->rank / (double)state->all.count;
            ov2_vec2 way = scaled(state->solver->free_axes, 2 * sizes * one->size);
            bool rises = coordinate(minus(one->goal, one->range.low), stacking_axis(state)) == 0,
                 sinks = coordinate(minus(one->goal, one->range.high), stacking_axis(state)) == 0;
            share -= rises ? 0 : sinks ? 1 : 0.5;
            one->at = within_range(state, one, plus(one->goal, scaled(way, share)));
        } else {
            nudge_follower(state, one, sizes);
        }
        if (state->scatterings > MOST_SCATTERINGS ||
            sizes * one->size > 4 * largest_part(minus(one->range.high, one->range.low))) {
            set_standing(one, SEEKS_PLACE);
        }
    }
}

/* To push in among bodies that press on each other would shove them all. A newcomer there looks for
 * a free spot instead, unless it is the heavier. */
static void turn_newcomers_away(following *state) {
    follower *all = state->all.items;
    for (size_t i = 0; i < state->keys.count && !state->solver->keep_order; i++) {
        follower *a = &all[key_group(state->keys.items[i])],
                 *b = &all[key_member(state->keys.items[i])];
        follower *guest = a->is_new ? a : b, *host = a->is_new ? b : a;
        if (guest->is_new && is_pushable(guest) && !host->is_new && host->load > 0 &&
            !host->pinned && guest->weight <= host->weight &&
            !ov2_followers_clear(state, guest, guest->at, host)) {
            set_standing(guest, SEEKS_PLACE);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < state->keys.count; i++) {
        uint64_t key = state->keys.items[kept] = state->keys.items[i];
        kept +=
            all[key_group(key)].standing == HAS_PLACE && all[key_member(key)].standing == HAS_PLACE;
    }
    state->keys.count = kept;
}

static void enrol_near_walls(following *state, double skin) {
    size_t first = state->all.count;
    for (size_t i = 0; i < first && state->solver->skips_fixed; i++) {
        const follower *one = &state->all.items[i];
        if (is_pushable(one)) {
            /* The wall's skin too, as far as the smaller of a pair can need it. */
            ov2_enrol_walls(
                state, one,
                rect_grown(skinned(state, one, one->at, 2 * skin), state->solver->gap / 2));
        }
    }
    ov2_order_arrivals(state, first);
}

bool ov2_list_near_keys(following *state, double skin) {
    enrol_near_walls(state, skin);
    follower *all = state->all.items;
    bool any_new = false;
    for (size_t i = 0; i < state->all.count; i++) {
        any_new |= all[i].is_new && is_pushable(&all[i]);
    }
    ov2_index_followers(state, skin);
    size_t most = any_new && state->scatterings < 2 * MOST_SCATTERINGS
                      ? HEAP_PAIRS * state->all.count + HEAP_PAIRS_ANYWAY + state->pairs.count
                      : SIZE_MAX;
    state->keys.count = 0;
    for (rect_sweep sweep = {0}; !sweep_is_over(&state->index, &sweep) &&
                                 state->keys.count <= most && !state->solver->out_of_memory;) {
        ov2_pair found[RECT_BATCH];
        for (size_t i = 0, count = ov2_sweep_next(&state->index, &sweep, found); i < count; i++) {
            uint32_t a = state->indexed.items[found[i].a], b = state->indexed.items[found[i].b];
            if (must_be_listed(state, &all[a], &all[b], skin)) {
                APPEND(state, keys, a < b ? make_key(a, b) : make_key(b, a));
            }
        }
    }
    state->credit -= LISTING_WORK * (double)state->keys.count;
    if (state->keys.count > most) {
        thin_heap(state);
        return false;
    }
    state->scatterings = 0;
    if (any_new) {
        turn_newcomers_away(state);
    }
    for (size_t i = 0; i < state->all.count; i++) {
        all[i].is_new = false;
    }
    return !state->solver->out_of_memory;
}

/* What leant on a body that has gone is free to move. */
static void part_pair(following *state, const near_pair *pair) {
    if (pair->loaded) {
        wake(&state->all.items[pair->a]);
        wake(&state->all.items[pair->b]);
    }
}

void ov2_renew_pairs(following *state) {
    near_pair_list spare = state->old_pairs;
    state->old_pairs = state->pairs;
    state->pairs = spare;
    state->pairs.count = 0;
    state->solver->out_of_memory |= !ov2_sort_keys(&state->solver->scratch, &state->keys);
    if (!MAKE_ROOM(state, pairs, state->keys.count)) {
        return;
    }
    const near_pair *old = state->old_pairs.items;
    size_t next = 0, old_count = state->old_pairs.count;
    for (size_t i = 0; i < state->keys.count; i++) {
        uint64_t key = state->keys.items[i];
        for (; next < old_count && make_key(old[next].a, old[next].b) < key; next++) {
            part_pair(state, &old[next]);
        }
        uint32_t a = key_group(key), b = key_member(key);
        bool known = next < old_count && old[next].a == a && old[next].b == b &&
                     !state->all.items[a].displaced && !state->all.items[b].displaced;
        state->pairs.items[state->pairs.count++] =
            known ? old[next++]
                  : (near_pair){a, b,
                                .noted = minus(state->all.items[a].goal, state->all.items[b].goal)};
    }
    for (; next < old_count; next++) {
        part_pair(state, &old[next]);
    }
    state->credit -= LISTING_WORK * (double)state->keys.count;
}
