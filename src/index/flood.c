/* Flood fill: connects a heap breadth first. A member, once reached, is never a target again, so
 * the denser the heap, the fewer the tests. */
#include "index/bucket.h"

enum {
    PROBES = 32,
    PATIENCE = 8, /* steps in a row that reach few members */
    FEW_IS_ONE_IN = 64
};

/* Members not yet reached. */
typedef struct targets {
    member *members;
    size_t count;
} targets;

typedef struct flood {
    searcher *search;
    targets rest, common;
    uint32_t common_tag;
    member *reached; /* in the order they were */
    size_t reached_count;
} flood;

bool ov2_looks_like_heap(const searcher *search, const bucket *all) {
    const aabb *boxes = search->items->boxes;
    uint64_t seed = seed_of(all);
    item_pair pairs[PROBES];
    size_t count = 0, hits = 0;
    for (int i = 0; i < PROBES; i++) {
        member a = all->members[random_below(&seed, all->rest)];
        member b = all->members[random_below(&seed, all->count)];
        if (is_wanted(search, a, b) && aabbs_overlap(&boxes[a.item], &boxes[b.item])) {
            pairs[count++] = (item_pair){a.item, b.item};
        }
    }
    uint8_t meets[PROBES];
    ov2_test_pairs(search, pairs, count, meets);
    for (size_t i = 0; i < count; i++) {
        hits += meets[i];
    }
    /* Where each member meets only a few, as bars do on a tiled floor, all pairs are cheap to list.
     */
    return hits >= 3 && hits * all->rest > FLOOD_ABOVE * PROBES;
}

static void reach_from(flood *state, member source, targets *pool) {
    searcher *search = state->search;
    const aabb *boxes = search->items->boxes;
    size_t kept = 0;
    for (size_t next = 0; next < pool->count;) {
        member tested[SEARCH_BATCH];
        item_pair pairs[SEARCH_BATCH];
        size_t count = 0;
        for (; next < pool->count && count < SEARCH_BATCH; next++) {
            member target = pool->members[next];
            if (aabbs_overlap(&boxes[source.item], &boxes[target.item]) &&
                is_wanted(search, source, target)) {
                tested[count] = target;
                pairs[count++] = (item_pair){source.item, target.item};
            } else {
                pool->members[kept++] = target;
            }
        }
        uint8_t meets[SEARCH_BATCH];
        ov2_test_pairs(search, pairs, count, meets);
        for (size_t i = 0; i < count; i++) {
            if (meets[i]) {
                ov2_keep_pair(search, pairs[i]);
                state->reached[state->reached_count++] = tested[i];
            } else {
                pool->members[kept++] = tested[i];
            }
        }
    }
    pool->count = kept;
}

/* Members that are connected already are all reached as soon as one is. */
static void reach_common(flood *state, member source) {
    size_t before = state->common.count;
    reach_from(state, source, &state->common);
    if (state->common.count < before && (state->common_tag & CONNECTED)) {
        while (state->common.count > 0) {
            state->reached[state->reached_count++] = state->common.members[--state->common.count];
        }
    }
}

/* Spreads from one member, until no more can be reached or, unless told to finish, until it reaches
 * few. */
static void spread(flood *state, size_t start, bool finish) {
    size_t next = state->reached_count;
    state->reached[state->reached_count++] = state->rest.members[start];
    state->rest.members[start] = state->rest.members[--state->rest.count];
    for (int idle = 0; next < state->reached_count && (finish || idle < PATIENCE); next++) {
        size_t before = state->rest.count + state->common.count;
        size_t targets_left =
            state->rest.count +
            (state->reached[next].tag != state->common_tag ? state->common.count : 0);
        if (!count_pass(state->search->meter, targets_left + 1, LIGHT_WORK)) {
            return;
        }
        member source = state->reached[next];
        reach_from(state, source, &state->rest);
        if (source.tag != state->common_tag) {
            reach_common(state, source);
        }
        size_t gained = before - state->rest.count - state->common.count;
        idle = gained * FEW_IS_ONE_IN > before ? 0 : idle + 1;
    }
}

/* Puts the reached members back, under one tag. */
static void retag(flood *state, bucket *all) {
    assert(state->rest.count + state->common.count + state->reached_count == all->count);
    uint32_t tag = CONNECTED | state->reached[0].item;
    memmove(all->members + state->rest.count, state->common.members,
            state->common.count * sizeof(member));
    member *back = all->members + state->rest.count + state->common.count;
    for (size_t i = 0; i < state->reached_count; i++) {
        back[i] = state->reached[i];
        back[i].tag = tag;
    }
}

void ov2_flood(searcher *search, bucket *all, bool finish) {
    assert(all->rest > 0 && all->rest < all->count);
    flood state = {search,
                   {all->members, all->rest},
                   {all->members + all->rest, all->count - all->rest},
                   all->members[all->rest].tag,
                   ALLOCATE(search->allocator, member, all->count),
                   0};
    if (!state.reached) {
        search->out_of_memory = true;
        return;
    }
    uint64_t seed = seed_of(all);
    do {
        size_t first = state.reached_count;
        spread(&state, random_below(&seed, state.rest.count), finish);
        if (search->marks_gaps && state.reached_count > first + 2) {
            ov2_mark_gap(search, state.reached[first].item);
        }
    } while (finish && state.rest.count > 0 && !has_stopped(search->meter));
    if (!finish) {
        retag(&state, all);
    }
    ov2_release(search->allocator, state.reached);
}
