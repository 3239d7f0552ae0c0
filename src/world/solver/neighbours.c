/* Lists the pairs that are near, with a skin so that the list lasts while bodies move a little. */
#include "world/solver/constraints.h"

/* A heap has too many pairs to list, and a sample is enough to spread it. The most that are listed
 * are far more for each body than can touch it, and a few megabytes' worth besides. */
enum {
    PAIRS_FOR_EACH = 48,
    PAIRS_ANYWAY = 1 << 18
};

static void add_member(layout *state, uint32_t slot, double skin) {
    mover *one = &state->movers.items[slot];
    one->indexed = one->present;
    if (one->present) {
        ov2_vec2 at = state->motions.items[slot].listed = state->at.items[slot];
        double margin = skin * one->size + state->gap / 2 + one->tiny;
        ADD(state, members, slot);
        ADD(state, rects, rect_grown(rect_moved(one->box, at), margin));
    }
}

static void index_added_members(layout *state) {
    size_t count = state->out_of_memory ? 0 : state->rects.count;
    state->out_of_memory |=
        !ov2_rects_set(state->allocator, &state->index, state->rects.items, count);
}

static void index_members(layout *state, double skin) {
    state->members.count = state->rects.count = state->strays.count = 0;
    for (uint32_t slot = 0; slot < state->count; slot++) {
        add_member(state, slot, skin);
    }
    index_added_members(state);
}

void ov2_index_active(layout *state) {
    state->members.count = state->rects.count = state->strays.count = 0;
    FOR_EACH_ACTIVE (slot, state) {
        add_member(state, slot, 0);
    }
    index_added_members(state);
}

neighbours ov2_pair_of(const layout *state, uint32_t a, uint32_t b) {
    rect first = state->movers.items[a].box, second = state->movers.items[b].box;
    rect blocked = {minus(second.low, first.high), minus(second.high, first.low)};
    ov2_vec2 middle = rect_center(blocked);
    return (neighbours){a, b, middle, minus(rect_grown(blocked, state->gap).high, middle)};
}

static bool is_sampled(uint64_t key, uint64_t seed, int halvings) {
    return halvings == 0 || hash_step(hash_step(seed, key), 0) >> (64 - halvings) == 0;
}

static bool can_collide(const layout *state, uint32_t a, uint32_t b) {
    const mover *first = &state->movers.items[a], *second = &state->movers.items[b];
    return layers_meet(first, second) && !(is_pinned(first) && is_pinned(second));
}

/* Stops once it has found more than `most`. */
static size_t count_pairs(layout *state, size_t most, bool only_unclear) {
    index_members(state, 0);
    state->skin = -1;
    size_t found = 0;
    for (rect_sweep sweep = {0}; found <= most && !sweep_is_over(&state->index, &sweep);) {
        ov2_pair pairs[RECT_BATCH];
        size_t count = ov2_sweep_next(&state->index, &sweep, pairs);
        for (size_t i = 0; i < count && found <= most; i++) {
            neighbours pair = ov2_pair_of(state, state->members.items[pairs[i].a],
                                          state->members.items[pairs[i].b]);
            found +=
                can_collide(state, pair.a, pair.b) && !(only_unclear && ov2_is_clear(state, &pair));
        }
    }
    return found;
}

bool ov2_are_all_clear(layout *state) {
    return count_pairs(state, 0, true) == 0;
}

bool ov2_has_more_pairs(layout *state, size_t most) {
    return count_pairs(state, most, false) > most;
}

static void collect_keys(layout *state) {
    key_list *keys = &state->keys;
    size_t most = PAIRS_FOR_EACH * state->members.count + PAIRS_ANYWAY;
    uint64_t seed = state->members.count ? bits_of(state->rects.items[0].low.x) : 0;
    int halvings = 0;
    keys->count = 0;
    for (rect_sweep sweep = {0}; !sweep_is_over(&state->index, &sweep) && !state->out_of_memory;) {
        ov2_pair pairs[RECT_BATCH];
        for (size_t i = 0, count = ov2_sweep_next(&state->index, &sweep, pairs); i < count; i++) {
            uint32_t a = state->members.items[pairs[i].a], b = state->members.items[pairs[i].b];
            uint64_t key = a < b ? make_key(a, b) : make_key(b, a);
            if (is_sampled(key, seed, halvings) && can_collide(state, a, b)) {
                ADD(state, keys, key);
            }
        }
        if (keys->count > most) {
            size_t count = keys->count;
            halvings++;
            keys->count = 0;
            for (size_t i = 0; i < count; i++) {
                keys->items[keys->count] = keys->items[i];
                keys->count += is_sampled(keys->items[i], seed, halvings);
            }
        }
    }
    state->thinned = halvings;
}

static bool has_gone_stale(const layout *state, double skin, size_t tolerated) {
    if (state->skin != skin || state->thinned) {
        return true;
    }
    size_t escaped = 0;
    for (size_t i = 0; i < state->members.count && escaped <= tolerated; i++) {
        uint32_t slot = state->members.items[i];
        escaped += largest_part(minus(state->at.items[slot], state->motions.items[slot].listed)) >
                   skin * state->movers.items[slot].size;
    }
    return escaped > tolerated;
}

bool ov2_refresh_neighbours(layout *state, double skin, size_t tolerated) {
    if (!has_gone_stale(state, skin, tolerated)) {
        return false;
    }
    index_members(state, skin);
    collect_keys(state);
    state->out_of_memory |= !ov2_sort_keys(&state->scratch, &state->keys) ||
                            !RESERVE(state->allocator, &state->near, state->keys.count);
    state->near.count = state->out_of_memory ? 0 : state->keys.count;
    for (size_t i = 0; i < state->near.count; i++) {
        uint64_t key = state->keys.items[i];
        state->near.items[i] = ov2_pair_of(state, key_group(key), key_member(key));
    }
    state->skin = skin;
    return true;
}
