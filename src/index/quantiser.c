#include "index/quantiser.h"

#include <float.h>

enum {
    /* RUN samples in a row that are CLOSER times closer than on average are a cluster. */
    RUN = 4,
    CLOSER = 64,
    LEAST_BITS = 3
};

static void insert_sorted(double *values, size_t count, double value) {
    for (; count > 0 && values[count - 1] > value; count--) {
        values[count] = values[count - 1];
    }
    values[count] = value;
}

static bool is_even(const double *sorted, size_t count) {
    double least = (sorted[count - 1] - sorted[0]) / (double)count * RUN / CLOSER;
    size_t close = 0;
    for (size_t i = RUN; i < count; i++) {
        close += sorted[i] - sorted[i - RUN] < least;
    }
    return close <= count / 16;
}

void ov2_fit_quantiser(quantiser *fitted, const rect *rects, size_t count, int axis) {
    assert(count > 0);
    int bits = LEAST_BITS;
    while ((1 << bits) < MOST_INTERVALS && (size_t)8 << 2 * bits < count) {
        bits++;
    }
    size_t samples = ((size_t)1 << bits) - 1;
    double *sample = fitted->knots + 1;
    uint64_t seed = count;
    for (size_t i = 0; i < samples; i++) {
        ov2_vec2 low = rects[(i * (uint64_t)count + random_below(&seed, count)) / samples].low;
        insert_sorted(sample, i, greater(lesser(axis ? low.y : low.x, DBL_MAX), -DBL_MAX));
    }
    /* The margins are for the tails that the sample missed. */
    double range = sample[samples - 1] - sample[0];
    fitted->knots[0] = sample[0] - range / 2;
    sample[samples] = sample[samples - 1] + range / 2;
    fitted->scale = (1 << QUANTISED_BITS) / (sample[samples] - fitted->knots[0]);
    bool linear = fitted->scale > 0 && isfinite(fitted->scale) && is_even(sample, samples);
    fitted->interval_bits = linear ? 0 : bits;
}
