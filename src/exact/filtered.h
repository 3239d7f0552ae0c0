/* Filtered predicates. It lets a formula be written once and compiled twice: in doubles that carry
 * a bound on their error, and, for when that leaves a sign open, exactly. The formula must be
 * inlined into both callers. */
#ifndef OV2_EXACT_FILTERED_H
#define OV2_EXACT_FILTERED_H

#include "base/vector.h"
#include "exact/big.h"

typedef struct calculation {
    bool exact;
    bool unsure; /* some sign could not be told, so the result is worthless */
} calculation;

typedef struct quantity {
    double value, error;
    big exact;
} quantity;

/* The vector to - from, not yet rounded. */
typedef struct span {
    ov2_vec2 from, to;
} span;

/* Covers underflow, and is large enough that products of errors do not underflow themselves. */
#define LEAST_ERROR 0x1p-400

ALWAYS_INLINE void set_zero(const calculation *work, quantity *result) {
    if (work->exact) {
        ov2_big_set(&result->exact, 0);
    }
    result->value = result->error = 0;
}

ALWAYS_INLINE void set_cross(const calculation *work, quantity *result, span a, span b) {
    if (work->exact) {
        ov2_big_cross(&result->exact, a.from, a.to, b.from, b.to);
    }
    ov2_vec2 first = minus(a.to, a.from), second = minus(b.to, b.from);
    double left = first.x * second.y, right = first.y * second.x;
    result->value = left - right;
    result->error = 0x1p-50 * (fabs(left) + fabs(right)) + LEAST_ERROR;
}

ALWAYS_INLINE void set_dot(const calculation *work, quantity *result, span a, span b) {
    set_cross(work, result, a, (span){perpendicular(b.from), perpendicular(b.to)});
}

ALWAYS_INLINE void set_difference(const calculation *work, quantity *result, double a, double b) {
    if (work->exact) {
        ov2_big_difference(&result->exact, a, b);
    }
    result->value = a - b;
    result->error = 0x1p-52 * fabs(result->value) + LEAST_ERROR;
}

ALWAYS_INLINE void add_estimate(quantity *sum, double term, double error) {
    sum->value += term;
    sum->error += error + 0x1p-52 * (fabs(term) + fabs(sum->value)) + LEAST_ERROR;
}

/* sum += factor * a */
ALWAYS_INLINE void add_multiple(const calculation *work, quantity *sum, int factor,
                                const quantity *a) {
    if (work->exact) {
        ov2_big_accumulate(&sum->exact, factor, &a->exact, NULL);
    }
    add_estimate(sum, factor * a->value, fabs((double)factor) * a->error);
}

/* sum += factor * a * b */
ALWAYS_INLINE void add_product(const calculation *work, quantity *sum, int factor,
                               const quantity *a, const quantity *b) {
    if (work->exact) {
        ov2_big_accumulate(&sum->exact, factor, &a->exact, &b->exact);
    }
    double error = fabs(a->value) * b->error + (fabs(b->value) + b->error) * a->error;
    add_estimate(sum, factor * (a->value * b->value), fabs((double)factor) * error);
}

ALWAYS_INLINE void set_product(const calculation *work, quantity *result, int factor,
                               const quantity *a, const quantity *b) {
    set_zero(work, result);
    add_product(work, result, factor, a, b);
}

/* The extra hundredth covers the rounding of the errors. Overflow leaves the comparison false. */
ALWAYS_INLINE int sign_in(calculation *work, const quantity *a) {
    if (work->exact) {
        return a->exact.sign;
    }
    work->unsure |= !(fabs(a->value) > 1.01 * a->error);
    return a->value > 0 ? 1 : -1;
}

#endif
