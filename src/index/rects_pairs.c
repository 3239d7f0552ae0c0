/* Sweeps the strips: each entry against those that follow it, until they start beyond its end. */
#include "index/avx2.h"
#include "index/strips.h"

/* For each four bits, the places of those that are set, and how many they are. */
static const uint32_t PLACES[16][BLOCK] = {
    {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
    {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
static const uint8_t SET_BITS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

enum {
    STRIDE = 2 * BLOCK, /* entries in a step */
    MOST_STEPS = 2048   /* in one call, so that the caller can give up */
};

/* As block_overlaps, for two blocks. */
typedef unsigned stride_test(const quantised_rect *entries, const uint32_t *numbers,
                             const quantised_rect *box, uint32_t own);

/* Writes a block's numbers that have a bit in `hits`, and anything after them up to a block. */
typedef void block_picker(const uint32_t *numbers, unsigned hits, uint32_t *picked);

ALWAYS_INLINE size_t sweep_with(stride_test *test, block_picker *pick, const rect_index *index,
                                rect_sweep *sweep, ov2_pair *pairs) {
    const quantised_rect *entries = index->entries.items;
    const uint32_t *numbers = index->numbers.items;
    uint32_t firsts[RECT_BATCH], seconds[RECT_BATCH];
    size_t count = 0, entry = sweep->entry, next = entry + 1 + sweep->ahead, steps = 0;
    for (; entry < index->entries.count && count <= RECT_BATCH - STRIDE && steps < MOST_STEPS;
         steps++) {
        uint32_t own = numbers[entry];
        unsigned hits = test(entries + next, numbers + next, entries + entry, own);
        for (size_t i = 0; i < STRIDE; i++) {
            firsts[count + i] = own;
        }
        for (size_t block = 0; block < 2; block++, next += BLOCK, hits >>= BLOCK) {
            pick(numbers + next, hits % 16, seconds + count);
            count += SET_BITS[hits % 16];
        }
        if (entries[next].low_x > last_low_x(index, probe_of(entries[entry]))) {
            next = ++entry + 1;
        }
    }
    *sweep = (rect_sweep){entry, next - entry - 1, sweep->steps + 2 * steps};
    for (size_t i = 0; i < count; i++) {
        uint32_t a = firsts[i] & ~COPIED, b = seconds[i] & ~COPIED;
        pairs[i] = (ov2_pair){a < b ? a : b, a < b ? b : a};
    }
    return count;
}

ALWAYS_INLINE unsigned test_two_blocks(const quantised_rect *entries, const uint32_t *numbers,
                                       const quantised_rect *box, uint32_t own) {
    return block_overlaps(entries, numbers, probe_of(*box), own) |
           block_overlaps(entries + BLOCK, numbers + BLOCK, probe_of(*box), own) << BLOCK;
}

ALWAYS_INLINE void pick_each(const uint32_t *numbers, unsigned hits, uint32_t *picked) {
    for (size_t i = 0; i < BLOCK; i++) {
        picked[i] = numbers[PLACES[hits][i]];
    }
}

#ifdef OV2_X86_KERNELS
WITH_AVX2 ALWAYS_INLINE void pick_with_avx2(const uint32_t *numbers, unsigned hits,
                                            uint32_t *picked) {
    __m128 all = _mm_castsi128_ps(_mm_loadu_si128((const __m128i *)numbers));
    __m128 some = _mm_permutevar_ps(all, _mm_loadu_si128((const __m128i *)PLACES[hits]));
    _mm_storeu_si128((__m128i *)picked, _mm_castps_si128(some));
}

WITH_AVX2 ALWAYS_INLINE unsigned test_with_avx2(const quantised_rect *entries,
                                                const uint32_t *numbers, const quantised_rect *box,
                                                uint32_t own) {
    const __m256i *at = (const __m256i *)entries, zero = _mm256_setzero_si256();
    __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)box));
    __m256i most = _mm256_sub_epi32(zero, _mm256_shuffle_epi32(twice, _MM_SHUFFLE(1, 0, 3, 2)));
    __m256i first = _mm256_packs_epi32(_mm256_cmpgt_epi32(_mm256_loadu_si256(at), most),
                                       _mm256_cmpgt_epi32(_mm256_loadu_si256(at + 1), most));
    __m256i second = _mm256_packs_epi32(_mm256_cmpgt_epi32(_mm256_loadu_si256(at + 2), most),
                                        _mm256_cmpgt_epi32(_mm256_loadu_si256(at + 3), most));
    __m256i hits =
        _mm256_permutevar8x32_epi32(_mm256_cmpeq_epi32(_mm256_packs_epi16(first, second), zero),
                                    _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    __m256i copies =
        _mm256_and_si256(_mm256_loadu_si256((const __m256i *)numbers), _mm256_set1_epi32((int)own));
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_andnot_si256(copies, hits)));
}

WITH_AVX2 static size_t sweep_with_avx2(const rect_index *index, rect_sweep *sweep,
                                        ov2_pair *pairs) {
    return sweep_with(test_with_avx2, pick_with_avx2, index, sweep, pairs);
}
#endif

size_t ov2_sweep_next(const rect_index *index, rect_sweep *sweep, ov2_pair pairs[RECT_BATCH]) {
#ifdef OV2_X86_KERNELS
    if (has_avx2()) {
        return sweep_with_avx2(index, sweep, pairs);
    }
#endif
    return sweep_with(test_two_blocks, pick_each, index, sweep, pairs);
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
