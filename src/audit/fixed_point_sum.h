/* A fixed-point sum of texels that does not depend on the order of its terms: each is cut to a
 * multiple of 2^-30, and whole numbers add without rounding. */
#ifndef OV2_AUDIT_FIXED_POINT_SUM_H
#define OV2_AUDIT_FIXED_POINT_SUM_H

#include "base/scalar.h"

typedef struct fixed_point_sum {
    double whole;
    int64_t fraction;
} fixed_point_sum;

/* The term must not be negative. */
static inline void add_fixed_point(fixed_point_sum *sum, double term) {
    assert(!(term < 0));
    double whole = term < 0x1p52 ? (double)(int64_t)term : term;
    sum->whole += whole;
    sum->fraction += term < 0x1p52 ? (int64_t)((term - whole) * 0x1p30) : 0;
}

static inline void add_sums(fixed_point_sum *sum, fixed_point_sum other) {
    sum->whole += other.whole;
    sum->fraction += other.fraction;
}

static inline double total_of(fixed_point_sum sum) {
    return sum.whole + (double)sum.fraction * 0x1p-30;
}

#endif
