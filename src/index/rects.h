/* The broad phase of the index and the world: sweep and prune, in strips, over 2D AABBs (rects). It
 * is rebuilt from nothing whenever they move, and allocates only to grow. Rects that touch overlap.
 * Answers and their order depend on the rects alone.
 *
 * The plane is cut into level strips, each a few rects high, and each strip is swept along x. A
 * rect is copied into every strip that it reaches. The one slow case is thousands of very tall
 * rects, which keep strips high, beside thousands that share their x. */
#ifndef OV2_INDEX_RECTS_H
#define OV2_INDEX_RECTS_H

#include "base/memory.h"
#include "index/quantiser.h"
#include "overlap2d/index.h"

enum {
    MOST_RECTS = 1 << 30,
    RECT_BATCH = 128
};

typedef LIST(ov2_pair) pair_list;

/* The high sides are negated, so that one comparison of all four tests for overlap. */
typedef struct quantised_rect {
    int32_t low_x, low_y, minus_high_x, minus_high_y;
} quantised_rect;

typedef struct numbered_rect {
    quantised_rect quantised;
    uint32_t number;
} numbered_rect;

/* Zeroed, it is empty. */
typedef struct rect_index {
    const rect *rects;
    size_t count;
    quantiser across, up;
    int column_shift, row_shift; /* from quantised coordinates to columns and rows */
    index_list strip_of_row;
    index_list strip_starts; /* among the entries; one more than there are strips */
    /* Strip after strip, each in order of the low side's column and then padded with blanks. */
    LIST(quantised_rect) entries;
    index_list numbers;    /* of the entries' rects, with COPIED in all strips but the lowest */
    LIST(int32_t) reaches; /* for each strip, a Fenwick tree of the least minus_high_x of blocks */
    index_list tallies;    /* this and the next are scratch */
    LIST(numbered_rect) by_column;
} rect_index;

/* Indexes at most MOST_RECTS rects, which must stay as they are while it is used. Each has low <=
 * high, and may be infinite. False when out of memory, and the index is then empty. */
bool ov2_rects_set(const ov2_allocator *allocator, rect_index *index, const rect *rects,
                   size_t count);

void ov2_rects_free(const ov2_allocator *allocator, rect_index *index);

/* Replaces `pairs` with exactly the pairs that overlap, a < b. False when out of memory. */
bool ov2_rects_pairs(const ov2_allocator *allocator, const rect_index *index, pair_list *pairs);

/* The same pairs a batch at a time, with a few that only nearly overlap. Start from zero. */
typedef struct rect_sweep {
    size_t entry, ahead;
    uint64_t steps; /* a measure of the work so far */
} rect_sweep;

/* Returns how many it wrote, which may be 0 before the end. */
size_t ov2_sweep_next(const rect_index *index, rect_sweep *sweep, ov2_pair pairs[RECT_BATCH]);

static inline bool sweep_is_over(const rect_index *index, const rect_sweep *sweep) {
    return sweep->entry >= index->entries.count;
}

/* A query under way. It only reads the index. */
typedef struct rect_cursor {
    const rect_index *index;
    rect area, previous; /* a segment is covered by pieces, each an area */
    ov2_vec2 from, to;
    size_t piece, piece_count;
    quantised_rect probe;
    size_t first_strip, strip, end_strip;
    size_t blocks_left; /* in this strip */
} rect_cursor;

/* Exactly the rects that overlap an area. */
void ov2_rects_in(const rect_index *index, rect area, rect_cursor *cursor);

/* The rects that a segment with finite ends meets, and some near it; roughly from first to last. */
void ov2_rects_along(const rect_index *index, ov2_vec2 from, ov2_vec2 to, rect_cursor *cursor);

/* Writes the next of their numbers, none twice, and returns how many; 0 at the end. */
size_t ov2_cursor_next(rect_cursor *cursor, uint32_t found[RECT_BATCH]);

#endif
