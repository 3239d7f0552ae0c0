/* Builds the strips by two counting sorts: by column, then by strip. */
#include "index/strips.h"

enum {
    /* A strip ends once this many rects have begun in it for each that would cross its top, so the
     * copies are at most a fraction of the rects, whatever their sizes. */
    BEGUN_PER_COPY = 3,
    MOST_ROW_BITS = 16,
    CACHED_COLUMN_BITS = 12
};

static const quantised_rect BLANK = {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX};

static int bits_to_hold(size_t count) {
    int bits = 1;
    while (bits < QUANTISED_BITS && (size_t)1 << bits < count) {
        bits++;
    }
    return bits;
}

static void quantise_rects(const rect_index *index, quantised_rect *restrict quantised) {
#ifdef __SSE2__
    if (index->across.interval_bits == 0 && index->up.interval_bits == 0) {
        __m128d origin = _mm_setr_pd(index->across.knots[0], index->up.knots[0]);
        __m128d scale = _mm_setr_pd(index->across.scale, index->up.scale);
        __m128d zero = _mm_setzero_pd(), top = _mm_set1_pd((1 << QUANTISED_BITS) - 1);
        const rect *rects = index->rects;
        for (size_t i = 0, count = index->count; i < count; i++) {
            __m128d low = (_mm_loadu_pd(&rects[i].low.x) - origin) * scale;
            __m128d high = (_mm_loadu_pd(&rects[i].high.x) - origin) * scale;
            __m128i lows = _mm_cvttpd_epi32(_mm_min_pd(_mm_max_pd(low, zero), top));
            __m128i highs = _mm_cvttpd_epi32(-_mm_min_pd(_mm_max_pd(high, zero), top));
            _mm_storeu_si128((__m128i *)&quantised[i], _mm_unpacklo_epi64(lows, highs));
        }
        return;
    }
#endif
    for (size_t i = 0; i < index->count; i++) {
        quantised[i] = quantise_rect(index, &index->rects[i]);
    }
}

/* Gathers rows into strips, and returns the most entries that any has. */
static size_t lay_out_strips(rect_index *index, const quantised_rect *quantised, size_t rows,
                             size_t least_begun) {
    uint32_t *begin = index->tallies.items, *end = begin + rows;
    int shift = index->row_shift;
    memset(begin, 0, 2 * rows * sizeof *begin);
    for (size_t i = 0; i < index->count; i++) {
        begin[quantised[i].low_y >> shift]++;
        end[-quantised[i].minus_high_y >> shift]++;
    }
    uint32_t *starts = index->strip_starts.items, strip = 0;
    size_t begun = 0, copies = 0, crossing = 0, fullest = 0;
    starts[0] = 0;
    for (size_t row = 0; row < rows; row++) {
        index->strip_of_row.items[row] = strip;
        begun += begin[row];
        crossing = crossing + begin[row] - end[row];
        if ((begun >= least_begun && begun >= BEGUN_PER_COPY * crossing) || row == rows - 1) {
            size_t held = begun + copies;
            starts[strip + 1] = starts[strip] + (uint32_t)(held / BLOCK + 3) * BLOCK;
            strip++;
            fullest = held > fullest ? held : fullest;
            begun = 0;
            copies = crossing;
        }
    }
    /* Every rect that began has ended. */
    assert(crossing == 0);
    index->strip_starts.count = strip + 1;
    return fullest;
}

static void sort_by_column(rect_index *index, const quantised_rect *quantised, size_t columns) {
    uint32_t *next = index->tallies.items, count = (uint32_t)index->count;
    numbered_rect *sorted = index->by_column.items;
    int shift = index->column_shift;
    memset(next, 0, columns * sizeof *next);
    for (size_t i = 0; i < count; i++) {
        next[quantised[i].low_x >> shift]++;
    }
    for (uint32_t column = 0, total = 0; column < columns; column++) {
        uint32_t here = next[column];
        next[column] = total;
        total += here;
    }
    for (uint32_t i = 0; i < count; i++) {
        numbered_rect *to = &sorted[next[quantised[i].low_x >> shift]++];
        __builtin_prefetch(to + 3, 1);
        to->quantised = quantised[i];
        to->number = i;
    }
}

static void fill_strips(rect_index *index) {
    const uint32_t *strip_of_row = index->strip_of_row.items, *starts = index->strip_starts.items;
    const numbered_rect *sorted = index->by_column.items;
    quantised_rect *entries = index->entries.items;
    uint32_t *next = index->tallies.items, *numbers = index->numbers.items;
    size_t strips = index->strip_starts.count - 1;
    int shift = index->row_shift;
    memcpy(next, starts, (strips + 1) * sizeof *next);
    for (size_t i = 0; i < index->count; i++) {
        const numbered_rect *one = &sorted[i];
        size_t strip = strip_of_row[one->quantised.low_y >> shift];
        size_t last = strip_of_row[-one->quantised.minus_high_y >> shift];
        uint32_t at = next[strip]++, number = one->number;
        __builtin_prefetch(entries + at + 2 * BLOCK, 1);
        __builtin_prefetch(numbers + at + 4 * BLOCK, 1);
        entries[at] = one->quantised;
        numbers[at] = number;
        /* One copy is always written, but kept only if needed: a branch would often be
         * mispredicted. */
        do {
            at = next[++strip];
            next[strip] = at + (strip <= last);
            entries[at] = one->quantised;
            numbers[at] = number | COPIED;
        } while (strip < last);
    }
    for (size_t strip = 0; strip <= strips; strip++) {
        size_t end = strip < strips ? starts[strip + 1] : starts[strips] + 3 * BLOCK;
        for (size_t at = next[strip]; at < end; at++) {
            entries[at] = BLANK;
            numbers[at] = 0;
        }
    }
}

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

/* Node n of a strip, counting from 1, covers as many blocks up to the nth as n's lowest bit. */
static void note_reaches(rect_index *index) {
    const uint32_t *starts = index->strip_starts.items;
    for (size_t strip = 0; strip + 1 < index->strip_starts.count; strip++) {
        const quantised_rect *at = index->entries.items + starts[strip];
        int32_t *reaches = index->reaches.items + starts[strip] / BLOCK;
        size_t blocks = (starts[strip + 1] - starts[strip]) / BLOCK;
        for (size_t block = 0; block < blocks; block++, at += BLOCK) {
            reaches[block] = least(least(at[0].minus_high_x, at[1].minus_high_x),
                                   least(at[2].minus_high_x, at[3].minus_high_x));
        }
        for (size_t half = 1; 2 * half <= blocks; half *= 2) {
            for (size_t block = 2 * half - 1; block < blocks; block += 2 * half) {
                reaches[block] = least(reaches[block], reaches[block - half]);
            }
        }
    }
}

static bool build(const ov2_allocator *allocator, rect_index *index) {
    size_t count = index->count, least_begun = 8 + (size_t)sqrt((double)count) / 2;
    int row_bits = (int)fewer(bits_to_hold(count / 8), MOST_ROW_BITS);
    /* Room for the worst case, so that the same number of rects never needs more. */
    size_t rows = (size_t)1 << row_bits, most_strips = count / least_begun + 1;
    size_t most_entries = count + count / BEGUN_PER_COPY + 3 * BLOCK * (most_strips + 2);
    if (!RESERVE(allocator, &index->entries, most_entries) ||
        !RESERVE(allocator, &index->numbers, most_entries) ||
        !RESERVE(allocator, &index->reaches, most_entries / BLOCK) ||
        !RESERVE(allocator, &index->by_column, count + 3) ||
        !RESERVE(allocator, &index->strip_of_row, rows) ||
        !RESERVE(allocator, &index->strip_starts, most_strips + 1) ||
        !RESERVE(allocator, &index->tallies, 2 * count + 4)) {
        return false;
    }
    ov2_fit_quantiser(&index->across, index->rects, count, 0);
    ov2_fit_quantiser(&index->up, index->rects, count, 1);
    quantised_rect *quantised = index->entries.items;
    quantise_rects(index, quantised);

    index->row_shift = QUANTISED_BITS - row_bits;
    size_t fullest = lay_out_strips(index, quantised, rows, least_begun);
    assert(index->strip_starts.count <= most_strips + 1);
    assert(index->strip_starts.items[index->strip_starts.count - 1] + 3 * BLOCK <= most_entries);
    size_t wanted = fewer(count / 4, 1 << CACHED_COLUMN_BITS);
    int column_bits = bits_to_hold(fullest > wanted ? fullest : wanted);
    index->column_shift = QUANTISED_BITS - column_bits;
    sort_by_column(index, quantised, (size_t)1 << column_bits);
    fill_strips(index);
    note_reaches(index);
    index->entries.count = index->strip_starts.items[index->strip_starts.count - 1];
    return true;
}

bool ov2_rects_set(const ov2_allocator *allocator, rect_index *index, const rect *rects,
                   size_t count) {
    assert(count <= MOST_RECTS);
    index->rects = rects;
    index->count = count;
    index->entries.count = 0;
    if (count > 0 && !build(allocator, index)) {
        index->count = 0;
        return false;
    }
    return true;
}

void ov2_rects_free(const ov2_allocator *allocator, rect_index *index) {
    ov2_release(allocator, index->strip_of_row.items);
    ov2_release(allocator, index->strip_starts.items);
    ov2_release(allocator, index->entries.items);
    ov2_release(allocator, index->numbers.items);
    ov2_release(allocator, index->reaches.items);
    ov2_release(allocator, index->tallies.items);
    ov2_release(allocator, index->by_column.items);
    *index = (rect_index){0};
}
