/* Queries the strips. In each, it finds the last block that starts before the area's end, and walks
 * back, skipping runs of blocks that do not reach the area. */
#include "index/strips.h"

static size_t strip_at(const rect_index *index, int32_t mark) {
    return index->strip_of_row.items[mark >> index->row_shift];
}

static void enter_strip(rect_cursor *cursor, size_t strip) {
    assert(strip + 1 < cursor->index->strip_starts.count);
    const rect_index *index = cursor->index;
    const uint32_t *starts = index->strip_starts.items + strip;
    const quantised_rect *entries = index->entries.items + starts[0];
    int32_t limit = last_low_x(index, cursor->probe);
    size_t last = 0;
    for (size_t span = (starts[1] - starts[0]) / BLOCK; span > 1; span -= span / 2) {
        last += entries[(last + span / 2) * BLOCK].low_x <= limit ? span / 2 : 0;
    }
    cursor->strip = strip;
    cursor->blocks_left = last + 1;
}

static void enter_area(rect_cursor *cursor, rect area) {
    quantised_rect quantised = quantise_rect(cursor->index, &area);
    cursor->area = area;
    cursor->probe = probe_of(quantised);
    cursor->first_strip = strip_at(cursor->index, quantised.low_y);
    cursor->end_strip = strip_at(cursor->index, -quantised.minus_high_y) + 1;
    enter_strip(cursor, cursor->first_strip);
}

/* The pieces advance steadily on both axes, so those that overlap any one rect are consecutive. */
static rect piece_of_segment(const rect_cursor *cursor) {
    ov2_vec2 from = cursor->from, to = cursor->to;
    double piece = (double)cursor->piece, count = (double)cursor->piece_count;
    ov2_vec2 ends[2] = {between(from, to, piece / count), between(from, to, (piece + 1) / count)};
    ov2_vec2 rounding = {0x1p-49 * greater(fabs(from.x), fabs(to.x)) + 0x1p-1070,
                         0x1p-49 * greater(fabs(from.y), fabs(to.y)) + 0x1p-1070};
    rect box = rect_around(ends, 2);
    return (rect){minus(box.low, rounding), plus(box.high, rounding)};
}

void ov2_rects_in(const rect_index *index, rect area, rect_cursor *cursor) {
    *cursor = (rect_cursor){.index = index};
    if (index->count > 0) {
        enter_area(cursor, area);
    }
}

void ov2_rects_along(const rect_index *index, ov2_vec2 from, ov2_vec2 to, rect_cursor *cursor) {
    assert(is_finite_point(from) && is_finite_point(to));
    ov2_rects_in(index, rect_of_ends(from, to), cursor);
    size_t strips = cursor->end_strip - cursor->first_strip;
    if (strips > 2 && is_finite_point(scaled(minus(to, from), 2))) {
        cursor->from = from;
        cursor->to = to;
        cursor->piece_count = strips;
        enter_area(cursor, piece_of_segment(cursor));
    }
}

static bool advance(rect_cursor *cursor) {
    if (cursor->strip + 1 < cursor->end_strip) {
        enter_strip(cursor, cursor->strip + 1);
    } else if (cursor->piece + 1 < cursor->piece_count) {
        cursor->previous = cursor->area;
        cursor->piece++;
        enter_area(cursor, piece_of_segment(cursor));
    }
    return cursor->blocks_left > 0;
}

static size_t walk_strip(rect_cursor *cursor, uint32_t *found, size_t count) {
    const rect_index *index = cursor->index;
    size_t start = index->strip_starts.items[cursor->strip], node = cursor->blocks_left;
    const int32_t *reaches = index->reaches.items + start / BLOCK;
    uint32_t own = cursor->strip > cursor->first_strip ? COPIED : 0;
    while (node > 0 && count <= RECT_BATCH - BLOCK) {
        if (reaches[node - 1] > cursor->probe.minus_high_x) {
            node &= node - 1;
            continue;
        }
        size_t at = start + --node * BLOCK;
        const uint32_t *numbers = index->numbers.items + at;
        unsigned hits = block_overlaps(index->entries.items + at, numbers, cursor->probe, own);
        for (; hits; hits &= hits - 1) {
            found[count] = numbers[__builtin_ctz(hits)] & ~COPIED;
            const rect *box = &index->rects[found[count]];
            bool seen = cursor->piece > 0 && rects_meet(*box, cursor->previous);
            count += rects_meet(*box, cursor->area) && !seen;
        }
    }
    cursor->blocks_left = node;
    return count;
}

size_t ov2_cursor_next(rect_cursor *cursor, uint32_t found[RECT_BATCH]) {
    size_t count = 0;
    while (count <= RECT_BATCH - BLOCK && (cursor->blocks_left > 0 || advance(cursor))) {
        count = walk_strip(cursor, found, count);
    }
    return count;
}
