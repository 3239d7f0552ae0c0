/* Small helpers on numbers. */
#ifndef OV2_BASE_SCALAR_H
#define OV2_BASE_SCALAR_H

#include "overlap2d/base.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Unlike fmin and fmax, one instruction each. With a NaN, they give b. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline size_t fewer(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline int sign_of(double value) {
    return (value > 0) - (value < 0);
}

static inline uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* From a caller's array, which need not be aligned. */
static inline double load_number(const void *at, ov2_number_type type) {
    if (type == OV2_FLOAT) {
        float narrow;
        memcpy(&narrow, at, sizeof narrow);
        return narrow;
    }
    double wide;
    memcpy(&wide, at, sizeof wide);
    return wide;
}

static inline size_t number_size(ov2_number_type type) {
    return type == OV2_FLOAT ? sizeof(float) : sizeof(double);
}

static inline uint64_t hash_step(uint64_t hash, uint64_t value) {
    hash = (hash ^ value ^ (value >> 32)) * 0x9e3779b97f4a7c15u;
    return hash ^ (hash >> 29);
}

/* Adding zero makes -0 hash as 0, which it equals. */
static inline uint64_t hash_number(uint64_t hash, double value) {
    return hash_step(hash, bits_of(value + 0.0));
}

/* A repeatable pseudo-random number below a limit of at most 2^32. */
static inline size_t random_below(uint64_t *state, size_t limit) {
    assert(limit > 0 && limit - 1 <= UINT32_MAX);
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(((*state >> 32) * limit) >> 32);
}

#endif
