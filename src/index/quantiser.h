/* Quantises the coordinates along one axis to whole numbers, spread about evenly.
 *
 * A greater coordinate never gets a lesser number, whatever overflows on the way. So rects that
 * overlap still do once quantised, and a bad fit costs only time. */
#ifndef OV2_INDEX_QUANTISER_H
#define OV2_INDEX_QUANTISER_H

#include "base/vector.h"

enum {
    QUANTISED_BITS = 30,
    MOST_INTERVALS = 256
};

/* One linear scale where that will do. For clusters and outliers, it is linear between each two
 * knots. */
typedef struct quantiser {
    int interval_bits; /* 0 if linear */
    double scale;      /* if linear */
    double knots[MOST_INTERVALS + 1];
} quantiser;

/* Fits it to the low sides of a sample of the rects, of which there is at least one. Axis 0 is
 * x. */
void ov2_fit_quantiser(quantiser *fitted, const rect *rects, size_t count, int axis);

/* NaN gives 0. It comes only from the start of a scale, or from a scale that is 0 throughout. */
static inline int32_t clamped_step(double value, int32_t limit) {
    return (int32_t)lesser(greater(value, 0), limit - 1);
}

static inline int32_t quantise(const quantiser *along, double at) {
    if (along->interval_bits == 0) {
        return clamped_step((at - along->knots[0]) * along->scale, 1 << QUANTISED_BITS);
    }
    int32_t interval = 0, steps = 1 << (QUANTISED_BITS - along->interval_bits);
    for (int32_t step = 1 << (along->interval_bits - 1); step > 0; step /= 2) {
        interval += step & -(int32_t)(at >= along->knots[interval + step]);
    }
    const double *ends = along->knots + interval;
    return interval * steps + clamped_step((at - ends[0]) / (ends[1] - ends[0]) * steps, steps);
}

#endif
