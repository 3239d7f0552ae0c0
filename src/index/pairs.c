/* The leaves of the pair search: every AABB against every other, and the queue for the narrow
 * phase. */
#include "base/float4.h"
#include "index/bucket.h"

enum {
    BLOCK = 64
};

void ov2_test_pairs(const searcher *search, const item_pair *pairs, size_t count, uint8_t *meets) {
    assert(count <= SEARCH_BATCH);
    if (!count_pass(search->meter, count, search->items->test ? 3 * MEDIUM_WORK : LIGHT_WORK)) {
        memset(meets, 0, count);
    } else if (!search->items->test) {
        memset(meets, 1, count);
    } else if (count > 0) {
        keep_going(search->meter, search->items->test(search->items->context, pairs, count, meets));
    }
}

void ov2_keep_pair(searcher *search, item_pair pair) {
    assert(pair.a != pair.b);
    uint64_t key = pair.a < pair.b ? make_key(pair.a, pair.b) : make_key(pair.b, pair.a);
    search->out_of_memory |= !PUSH_METERED(search->allocator, search->meter, &search->found, key);
}

void ov2_mark_gap(searcher *search, uint32_t item) {
    search->out_of_memory |=
        !PUSH_METERED(search->allocator, search->meter, &search->found, make_key(item, item));
}

void ov2_flush_pairs(searcher *search) {
    uint8_t meets[SEARCH_BATCH];
    ov2_test_pairs(search, search->waiting, search->waiting_count, meets);
    for (size_t i = 0; i < search->waiting_count; i++) {
        if (meets[i]) {
            ov2_keep_pair(search, search->waiting[i]);
        }
    }
    search->waiting_count = 0;
}

typedef struct box_block {
    float low[3][BLOCK], high[3][BLOCK];
    uint32_t repeats[BLOCK];
} box_block;

/* Filled up to a multiple of four with copies of the last, which callers mask out. */
static void fill_block(box_block *block, const aabb *boxes, const member *members, size_t count) {
    for (size_t i = 0; i < (count + 3) / 4 * 4; i++) {
        member one = members[fewer(i, count - 1)];
        for (int axis = 0; axis < 3; axis++) {
            block->low[axis][i] = boxes[one.item].low[axis];
            block->high[axis][i] = boxes[one.item].high[axis];
        }
        block->repeats[i] = one.repeats;
    }
}

/* A bit for each of four members from `first` on: its box overlaps, and the pair is no repeat. */
ALWAYS_INLINE unsigned four_overlaps(const box_block *block, size_t first, const aabb *box,
                                     uint32_t repeats) {
    int4 hits = ((int4)load_float4(block->repeats + first) & (int32_t)repeats) == 0;
    for (int axis = 0; axis < 3; axis++) {
        hits &= (load_float4(block->low[axis] + first) < box->high[axis]) &
                (load_float4(block->high[axis] + first) > box->low[axis]);
    }
    return bits_of_int4(hits);
}

/* Against the first `count` members of the block, at least one. */
ALWAYS_INLINE uint64_t overlaps_in(const box_block *block, size_t count, aabb box,
                                   uint32_t repeats) {
    assert(count >= 1 && count <= BLOCK);
    uint64_t hits = 0;
    for (size_t first = 0; first < count; first += 4) {
        hits |= (uint64_t)four_overlaps(block, first, &box, repeats) << first;
    }
    return hits & (UINT64_MAX >> (BLOCK - count));
}

/* Each member of a block against those before it in the block, and all after the block. Gives up,
 * returning false, once the budget of pairs is spent. */
static bool try_block(searcher *search, const bucket *all, size_t first, size_t *budget) {
    const aabb *boxes = search->items->boxes;
    const member *members = all->members + first;
    size_t in_block = fewer(all->rest - first, BLOCK);
    box_block block;
    fill_block(&block, boxes, members, in_block);
    FOR_EACH_METERED (before, all->count - first - 1, search->meter, MEDIUM_WORK) {
        member one = members[before + 1];
        uint64_t hits =
            overlaps_in(&block, fewer(before + 1, in_block), boxes[one.item], one.repeats);
        for (; hits; hits &= hits - 1) {
            member other = members[__builtin_ctzll(hits)];
            if (other.tag == one.tag) {
                continue;
            }
            if ((*budget)-- == 0) {
                return false;
            }
            search->waiting[search->waiting_count] = (item_pair){other.item, one.item};
            search->waiting_count += is_wanted(search, one, other);
            if (search->waiting_count == SEARCH_BATCH) {
                ov2_flush_pairs(search);
            }
        }
    }
    return true;
}

bool ov2_try_all_pairs(searcher *search, const bucket *all) {
    /* Which pairs a flood keeps depends on the items' order, so small buckets, like a grating whose
     * boxes all overlap, are spared it. */
    bool every_pair = search->query->every_pair || all->count <= SMALL_BUCKET;
    size_t budget = every_pair ? SIZE_MAX : FLOOD_ABOVE * all->count;
    for (size_t first = 0;
         first < all->rest && !has_too_many(search) && !has_stopped(search->meter);
         first += BLOCK) {
        if (!try_block(search, all, first, &budget)) {
            return false;
        }
    }
    return true;
}
