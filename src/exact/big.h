/* Exact sums and products of doubles, with no overflow, underflow or allocation. */
#ifndef OV2_EXACT_BIG_H
#define OV2_EXACT_BIG_H

#include "overlap2d/base.h"

/* A sum of a few doubles has bits from 2^-1074 to about 2^1027, which lie in 67 limbs. There is
 * room for sums of products of sixteen such numbers. */
enum {
    BIG_LIMBS = 16 * 67 + 8
};

/* sign * (limbs, least first, in base 2^32) * 2^(32 * exponent) */
typedef struct big {
    int sign, exponent, length;
    uint32_t limbs[BIG_LIMBS];
} big;

/* A result must not be one of the operands. */
void ov2_big_set(big *result, double value);
void ov2_big_add(big *result, const big *a, const big *b);
void ov2_big_subtract(big *result, const big *a, const big *b);
void ov2_big_multiply(big *result, const big *a, const big *b);

/* Adds factor * a * b to the sum, in place. The factor is a small whole number; b may be NULL
 * for 1.
 */
void ov2_big_accumulate(big *sum, int factor, const big *a, const big *b);

/* a - b */
void ov2_big_difference(big *result, double a, double b);

/* (b - a) x (d - c) */
void ov2_big_cross(big *result, ov2_vec2 a, ov2_vec2 b, ov2_vec2 c, ov2_vec2 d);

/* One of the two doubles around the quotient, which must be in range; itself, if it is one. */
double ov2_big_quotient(const big *numerator, const big *denominator);

#endif
