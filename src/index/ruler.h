/* Turns the coordinates along one axis into whole-number marks, spread about evenly.
 *
 * A greater coordinate never gets a lesser mark, whatever overflows on the way. So rects that
 * overlap have marks that overlap, and a bad fit costs only time. */
#ifndef OV2_INDEX_RULER_H
#define OV2_INDEX_RULER_H

#include "base/vector.h"

enum {
    MARK_BITS = 30,
    MOST_PIECES = 256
};

/* One straight scale where that will do. For clusters and strays, a scale between each two knots.
 */
typedef struct ruler {
    int piece_bits; /* 0 if straight */
    double scale;   /* if straight */
    double knots[MOST_PIECES + 1];
} ruler;

/* To the low sides of a sample of the rects, of which there is at least one. Axis 0 is x. */
void ov2_fit_ruler(ruler *fitted, const rect *rects, size_t count, int axis);

/* NaN gives 0. It comes only from the start of a scale, or from a scale that is 0 throughout. */
static inline int32_t clamped_mark(double value, int32_t limit) {
    return (int32_t)lesser(greater(value, 0), limit - 1);
}

static inline int32_t mark_of(const ruler *along, double at) {
    if (along->piece_bits == 0) {
        return clamped_mark((at - along->knots[0]) * along->scale, 1 << MARK_BITS);
    }
    int32_t piece = 0, marks = 1 << (MARK_BITS - along->piece_bits);
    for (int32_t step = 1 << (along->piece_bits - 1); step > 0; step /= 2) {
        piece += step & -(int32_t)(at >= along->knots[piece + step]);
    }
    const double *ends = along->knots + piece;
    return piece * marks + clamped_mark((at - ends[0]) / (ends[1] - ends[0]) * marks, marks);
}

#endif
