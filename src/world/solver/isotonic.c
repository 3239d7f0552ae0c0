/* Isotonic regression by pooling adjacent violators: points that press on each other move as one
 * block, which lies at the weighted mean of their wishes. */
#include "world/solver/isotonic.h"

/* A block is described at its last point, by that point's position and limits. */
static double place_of_block(const row_point *last) {
    return lesser(greater(last->block_at, last->low), last->high);
}

static void pool_blocks(const row_point *before, row_point *last, double distance) {
    double weight = before->block_weight + last->block_weight;
    last->block_at +=
        (before->block_at + distance - last->block_at) * before->block_weight / weight;
    last->block_weight = weight;
    last->low = greater(last->low, before->low + distance);
    last->high = lesser(last->high, before->high + distance);
    last->block_start = before->block_start;
}

void ov2_fit_row(row_point *points, size_t count) {
    double offset = 0;
    for (size_t i = 0; i < count; i++) {
        row_point *last = &points[i];
        last->offset = offset += last->spacing;
        last->block_at = last->at;
        last->block_weight = last->weight;
        last->block_start = i;
        while (last->block_start > 0) {
            const row_point *before = &points[last->block_start - 1];
            if (place_of_block(before) + (offset - before->offset) <= place_of_block(last)) {
                break;
            }
            pool_blocks(before, last, offset - before->offset);
        }
    }
    for (size_t end = count; end > 0; end = points[end - 1].block_start) {
        const row_point *last = &points[end - 1];
        for (size_t i = last->block_start; i < end; i++) {
            points[i].at = place_of_block(last) - (last->offset - points[i].offset);
        }
    }
}
