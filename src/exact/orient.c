/* The error-free sum and product are Knuth's and Dekker's; staging them follows Shewchuk,
 * "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates" (1997). */
#include "exact/orient.h"

#include "exact/big.h"

#include <float.h>

#if FLT_EVAL_METHOD != 0 || defined(__FAST_MATH__)
#error "overlap2d needs IEEE 754 arithmetic: no -ffast-math, and -mfpmath=sse on 32-bit x86"
#endif

/* A rounded result, and exactly what the rounding lost. */
typedef struct rounded {
    double value, lost;
} rounded;

static rounded difference(double a, double b) {
    double value = a - b, b_part = a - value, a_part = value + b_part;
    return (rounded){value, (a - a_part) + (b_part - b)};
}

static double upper_half(double value) {
    double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
}

static rounded product(double a, double b) {
    double value = a * b;
    double a_high = upper_half(a), a_low = a - a_high;
    double b_high = upper_half(b), b_low = b - b_high;
    double lost = ((a_high * b_high - value) + a_high * b_low + a_low * b_high) + a_low * b_low;
    return (rounded){value, lost};
}

static bool is_moderate(rounded number) {
    return fabs(number.value) >= 0x1p-400 && fabs(number.value) <= 0x1p400;
}

int ov2_cross_sign_closely(ov2_vec2 a, ov2_vec2 b, ov2_vec2 c, ov2_vec2 d) {
    /* A rounded difference has the true sign, even when it overflows. */
    int left_sign = sign_of(b.x - a.x) * sign_of(d.y - c.y);
    int right_sign = sign_of(b.y - a.y) * sign_of(d.x - c.x);
    if (left_sign != right_sign || left_sign == 0) {
        return (left_sign > right_sign) - (left_sign < right_sign);
    }

    rounded p = difference(b.x, a.x), q = difference(d.y, c.y);
    rounded r = difference(b.y, a.y), s = difference(d.x, c.x);
    if (is_moderate(p) && is_moderate(q) && is_moderate(r) && is_moderate(s)) {
        rounded left = product(p.value, q.value), right = product(r.value, s.value);
        if (p.lost == 0 && q.lost == 0 && r.lost == 0 && s.lost == 0) {
            return sign_of(left.value != right.value ? left.value - right.value
                                                     : left.lost - right.lost);
        }
        double left_rest = left.lost + (p.value * q.lost + p.lost * q.value);
        double right_rest = right.lost + (r.value * s.lost + r.lost * s.value);
        double determinant = (left.value - right.value) + (left_rest - right_rest);
        if (fabs(determinant) > 0x1p-100 * (fabs(left.value) + fabs(right.value))) {
            return sign_of(determinant);
        }
    }

    big determinant;
    ov2_big_cross(&determinant, a, b, c, d);
    return determinant.sign;
}

/* from + (to - from) * reach / whole */
static double interpolate(double from, double to, const big *reach, const big *whole) {
    if (from == to) {
        return from;
    }
    big factor, base, step, numerator;
    ov2_big_set(&factor, from);
    ov2_big_multiply(&base, &factor, whole);
    ov2_big_difference(&factor, to, from);
    ov2_big_multiply(&step, &factor, reach);
    ov2_big_add(&numerator, &base, &step);
    return ov2_big_quotient(&numerator, whole);
}

ov2_vec2 ov2_line_crossing(ov2_vec2 a, ov2_vec2 b, ov2_vec2 c, ov2_vec2 d) {
    big reach, whole;
    ov2_big_cross(&reach, a, c, c, d);
    ov2_big_cross(&whole, a, b, c, d);
    return (ov2_vec2){interpolate(a.x, b.x, &reach, &whole), interpolate(a.y, b.y, &reach, &whole)};
}
