/* What the parts of the rect index share. */
#ifndef OV2_INDEX_STRIPS_H
#define OV2_INDEX_STRIPS_H

#include "index/rects.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Two copies have both been in the strip below, and were paired there. */
#define COPIED 0x80000000u

/* Entries are tested a block at a time. Strips are whole blocks, and end in more than two blocks of
 * blanks. */
enum {
    BLOCK = 4
};

static inline quantised_rect quantise_rect(const rect_index *index, const rect *box) {
    return (quantised_rect){quantise(&index->across, box->low.x), quantise(&index->up, box->low.y),
                            -quantise(&index->across, box->high.x),
                            -quantise(&index->up, box->high.y)};
}

/* The most that each member may be in a rect that overlaps this one. */
static inline quantised_rect probe_of(quantised_rect box) {
    return (quantised_rect){-box.minus_high_x, -box.minus_high_y, -box.low_x, -box.low_y};
}

/* After an entry with a greater low_x than this, none in the strip overlaps the probe. */
static inline int32_t last_low_x(const rect_index *index, quantised_rect probe) {
    return probe.low_x | ((1 << index->column_shift) - 1);
}

/* A bit for each entry of a block that overlaps, unless it and `own` are both COPIED. */
ALWAYS_INLINE unsigned block_overlaps(const quantised_rect *entries, const uint32_t *numbers,
                                      quantised_rect probe, uint32_t own) {
#ifdef __SSE2__
    const __m128i *at = (const __m128i *)entries;
    __m128i most = _mm_loadu_si128((const __m128i *)&probe);
    __m128i first = _mm_packs_epi32(_mm_cmpgt_epi32(_mm_loadu_si128(at), most),
                                    _mm_cmpgt_epi32(_mm_loadu_si128(at + 1), most));
    __m128i second = _mm_packs_epi32(_mm_cmpgt_epi32(_mm_loadu_si128(at + 2), most),
                                     _mm_cmpgt_epi32(_mm_loadu_si128(at + 3), most));
    __m128i hits = _mm_cmpeq_epi32(_mm_packs_epi16(first, second), _mm_setzero_si128());
    __m128i copies =
        _mm_and_si128(_mm_loadu_si128((const __m128i *)numbers), _mm_set1_epi32((int)own));
    return (unsigned)_mm_movemask_ps(_mm_castsi128_ps(_mm_andnot_si128(copies, hits)));
#else
    unsigned hits = 0;
    for (int i = 0; i < BLOCK; i++) {
        hits |= (unsigned)((entries[i].low_x <= probe.low_x) & (entries[i].low_y <= probe.low_y) &
                           (entries[i].minus_high_x <= probe.minus_high_x) &
                           (entries[i].minus_high_y <= probe.minus_high_y) &
                           !(numbers[i] & own & COPIED))
                << i;
    }
    return hits;
#endif
}

#endif
