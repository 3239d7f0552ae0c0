/* Sweeps the strips: each entry against those that follow it, until they start beyond its end. */
#include "index/strips.h"

/* For each four bits, the places of those that are set, and how many they are. */
static const uint32_t PLACES[16][BLOCK] = {
    {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
    {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
static const uint8_t SET_BITS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

enum {
    MOST_STEPS = 4096 /* in one call, so that the caller can give up */
};

size_t ov2_sweep_next(const rect_index *index, rect_sweep *sweep, ov2_pair pairs[RECT_BATCH]) {
    const marked_rect *entries = index->entries.items;
    const uint32_t *numbers = index->numbers.items;
    uint32_t firsts[RECT_BATCH], seconds[RECT_BATCH];
    size_t count = 0, entry = sweep->entry, next = entry + 1 + sweep->ahead, steps = 0;
    for (; entry < index->entries.count && count <= RECT_BATCH - BLOCK && steps < MOST_STEPS;
         steps++) {
        marked_rect probe = probe_of(entries[entry]);
        uint32_t own = numbers[entry];
        unsigned hits = block_overlaps(entries + next, numbers + next, probe, own);
        for (size_t i = 0; i < BLOCK; i++) {
            firsts[count + i] = own;
            seconds[count + i] = (uint32_t)next + PLACES[hits][i];
        }
        count += SET_BITS[hits];
        next += BLOCK;
        if (entries[next].low_x > last_low_x(index, probe)) {
            next = ++entry + 1;
        }
    }
    *sweep = (rect_sweep){entry, next - entry - 1, sweep->steps + steps};
    for (size_t i = 0; i < count; i++) {
        uint32_t a = firsts[i] & ~COPIED, b = numbers[seconds[i]] & ~COPIED;
        pairs[i] = (ov2_pair){a < b ? a : b, a < b ? b : a};
    }
    return count;
}

bool ov2_rects_pairs(const ov2_allocator *allocator, const rect_index *index, pair_list *pairs) {
    pairs->count = 0;
    for (rect_sweep sweep = {0}; !sweep_is_over(index, &sweep);) {
        if (!RESERVE(allocator, pairs, pairs->count + RECT_BATCH)) {
            return false;
        }
        ov2_pair *batch = pairs->items + pairs->count;
        size_t count = ov2_sweep_next(index, &sweep, batch), kept = 0;
        for (size_t i = 0; i < count; i++) {
            ov2_pair pair = batch[i];
            batch[kept] = pair;
            kept += rects_meet(index->rects[pair.a], index->rects[pair.b]);
        }
        pairs->count += kept;
    }
    return true;
}
