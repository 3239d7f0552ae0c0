/* Doubles as GMP integers: whole multiples of a power of two that they all share. */
#ifndef TESTS_WHOLE_H
#define TESTS_WHOLE_H

#include "overlap2d/base.h"

#include <gmp.h>
#include <math.h>

enum {
    COARSEST_POWER = 1023
};

/* The greatest power, up to the one given, of which the value is a multiple. */
static inline int power_dividing(double value, int power) {
    if (value == 0) {
        return power;
    }
    int exponent;
    uint64_t digits = (uint64_t)(fabs(frexp(value, &exponent)) * 0x1p53);
    exponent += __builtin_ctzll(digits) - 53;
    return exponent < power ? exponent : power;
}

static inline int power_dividing_point(ov2_vec2 point, int power) {
    return power_dividing(point.x, power_dividing(point.y, power));
}

static inline void set_whole(mpz_t whole, double value, int power) {
    int exponent;
    mpz_set_d(whole, frexp(value, &exponent) * 0x1p53);
    int shift = exponent - 53 - power;
    if (shift >= 0) {
        mpz_mul_2exp(whole, whole, shift);
    } else {
        mpz_tdiv_q_2exp(whole, whole, -shift);
    }
}

/* a d - b c */
static inline void set_determinant(mpz_t result, const mpz_t a, const mpz_t b, const mpz_t c,
                                   const mpz_t d) {
    mpz_mul(result, a, d);
    mpz_submul(result, b, c);
}

#endif
