/* On a locked axis bodies form stacks, which may be far too tall for a tick's sweeps. There they
 * are in one order, so a pass up and a pass down part them all, as shock propagation does. */
#include "base/sort.h"
#include "world/modes/follow/follow.h"

enum {
    /* Bodies that one may pass in a tick, on average, before it is quicker to sort afresh. */
    MOST_PASSES = 8,
    /* Work units. */
    RANKING_WORK = 6,
    STACKING_WORK = 5
};

typedef struct stacked_body {
    double key;
    uint32_t number;
    double start, raised; /* by follower: its position before the passes, and after the first two */
} stacked_body;

static int compare_stacked(const void *first, const void *second) {
    const stacked_body *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->number > b->number) - (a->number < b->number);
}

/* An insertion sort in which moving homes must pass each other by a margin, or homes that are level
 * would swap their bodies at every breath. Returns false if it gave up. */
static bool amend_order(following *state) {
    stacked_body *order = state->stacked.items;
    size_t passes = 0, count = state->all.count;
    for (size_t i = 1; i < count && passes < MOST_PASSES * count; i++) {
        stacked_body next = order[i];
        const follower *one = &state->all.items[next.number];
        size_t place = i;
        for (; place > 0; place--, passes++) {
            const follower *other = &state->all.items[order[place - 1].number];
            bool moving =
                state->solver->keep_order && (one->still < STOPPED || other->still < STOPPED);
            if (next.key >=
                order[place - 1].key - moving * DEAD_BAND * lesser(one->size, other->size)) {
                break;
            }
            order[place] = order[place - 1];
        }
        order[place] = next;
    }
    return passes < MOST_PASSES * count;
}

void ov2_rank_followers(following *state) {
    follower *all = state->all.items;
    size_t count = state->all.count;
    bool any_new = false;
    state->keys.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        APPEND(state, keys, make_key(all[i].rank, i));
        any_new |= all[i].is_new;
    }
    state->solver->out_of_memory |= !ov2_sort_keys(&state->solver->scratch, &state->keys);
    if (!MAKE_ROOM(state, stacked, count)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t number = key_member(state->keys.items[i]);
        const follower *one = &all[number];
        ov2_vec2 at = state->solver->keep_order ? one->home : one->at;
        state->stacked.items[i] =
            (stacked_body){middle_at(one, at, stacking_axis(state)), .number = number};
    }
    if (any_new || !amend_order(state)) {
        ov2_sort(state->stacked.items, count, sizeof(stacked_body), compare_stacked, &(meter){0});
    }
    for (uint32_t i = 0; i < count; i++) {
        all[state->stacked.items[i].number].rank = i;
    }
    state->credit -= RANKING_WORK * (double)count;
}

static double *height_of(const following *state, follower *one) {
    return stacking_axis(state) ? &one->at.y : &one->at.x;
}

/* How far the upper body of a row must rise. */
static double lift_for(const following *state, const solver_row *row) {
    return (row->limit - dot(row->normal, minus(row->a->at, row->b->at))) /
           fabs(coordinate(row->normal, stacking_axis(state)));
}

/* Pushes only the upper body of each row, from the bottom up; or the other way about. */
static void pass_along(following *state, bool upward) {
    for (size_t i = 0, count = state->keys.count; i < count; i++) {
        const solver_row *row =
            &state->rows.items[key_member(state->keys.items[upward ? i : count - 1 - i])];
        follower *pushed = (row->a->rank > row->b->rank) == upward ? row->a : row->b;
        double lift = lift_for(state, row);
        if (lift > 0 && pushed->mobility > 0) {
            *height_of(state, pushed) += upward ? lift : -lift;
            pushed->at = clamped(pushed->at, pushed->range);
        }
    }
}

void ov2_part_stacks(following *state) {
    follower *all = state->all.items;
    stacked_body *heights = state->stacked.items;
    state->keys.count = 0;
    for (uint32_t i = 0; i < state->rows.count; i++) {
        const solver_row *row = &state->rows.items[i];
        /* Concave shapes may hook under each other. */
        if ((coordinate(row->normal, stacking_axis(state)) > 0) == (row->a->rank > row->b->rank)) {
            APPEND(state, keys, make_key((uint32_t)fewer(row->a->rank, row->b->rank), i));
        }
    }
    state->solver->out_of_memory |= !ov2_sort_keys(&state->solver->scratch, &state->keys);
    if (state->solver->out_of_memory) {
        return;
    }
    for (size_t i = 0; i < state->all.count; i++) {
        all[i].at = all[i].mobility > 0 ? clamped(all[i].at, all[i].range) : all[i].at;
        heights[i].start = *height_of(state, &all[i]);
    }
    /* Each order of the passes gives a clear layout if there is one, and so does their mean. */
    pass_along(state, true);
    pass_along(state, false);
    for (size_t i = 0; i < state->all.count; i++) {
        heights[i].raised = *height_of(state, &all[i]);
        *height_of(state, &all[i]) = heights[i].start;
    }
    pass_along(state, false);
    pass_along(state, true);
    for (size_t i = 0; i < state->all.count; i++) {
        *height_of(state, &all[i]) = (*height_of(state, &all[i]) + heights[i].raised) / 2;
    }
    /* In a stack with no room, the sweeps' answer shows which bodies are to blame. */
    for (size_t i = 0; i < state->keys.count; i++) {
        const solver_row *row = &state->rows.items[key_member(state->keys.items[i])];
        if (lift_for(state, row) > FOLLOW_MARGIN * lesser(row->a->size, row->b->size)) {
            state->islands.items[row->a->island].overfull = true;
            state->islands.items[row->b->island].overfull = true;
        }
    }
    for (size_t i = 0; i < state->all.count; i++) {
        if (state->islands.items[all[i].island].overfull) {
            *height_of(state, &all[i]) = heights[i].start;
        }
    }
    state->credit -= STACKING_WORK * (double)(state->all.count + state->rows.count);
}
