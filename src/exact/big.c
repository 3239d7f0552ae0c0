#include "exact/big.h"

#include "base/scalar.h"

#include <float.h>

static void trim(big *number) {
    while (number->length > 0 && number->limbs[number->length - 1] == 0) {
        number->length--;
    }
    int zeros = 0;
    while (zeros < number->length && number->limbs[zeros] == 0) {
        zeros++;
    }
    if (zeros > 0) {
        number->length -= zeros;
        number->exponent += zeros;
        memmove(number->limbs, number->limbs + zeros, number->length * sizeof(uint32_t));
    }
    if (number->length == 0) {
        number->sign = number->exponent = 0;
    }
}

void ov2_big_set(big *result, double value) {
    assert(isfinite(value));
    const uint64_t hidden_bit = (uint64_t)1 << 52;
    const int lowest_limb = -34;
    uint64_t bits = bits_of(value), mantissa = bits % hidden_bit;
    int biased = (int)(bits >> 52 & 0x7ff);
    mantissa |= biased ? hidden_bit : 0;
    int lowest_bit = (biased ? biased : 1) - 1075 - 32 * lowest_limb, shift = lowest_bit % 32;
    result->sign = bits >> 63 ? -1 : 1;
    result->exponent = lowest_bit / 32 + lowest_limb;
    result->length = 3;
    result->limbs[0] = (uint32_t)(mantissa << shift);
    result->limbs[1] = (uint32_t)(mantissa >> (32 - shift));
    result->limbs[2] = (uint32_t)(mantissa >> 32 >> (32 - shift));
    trim(result);
}

static uint32_t limb_at(const big *number, int place) {
    int index = place - number->exponent;
    return index >= 0 && index < number->length ? number->limbs[index] : 0;
}

static int top_of(const big *number) {
    return number->exponent + number->length;
}

static void add_signed(big *result, const big *a, const big *b, int b_sign) {
    assert(result != a && result != b);
    /* A zero has no places of its own, and must not widen the range. */
    const big *first = a->sign ? a : b, *second = b_sign ? b : a;
    int low = first->exponent < second->exponent ? first->exponent : second->exponent;
    int top = top_of(first) > top_of(second) ? top_of(first) : top_of(second);

    int differs = top - 1;
    while (differs > low && limb_at(a, differs) == limb_at(b, differs)) {
        differs--;
    }
    int sign = limb_at(a, differs) >= limb_at(b, differs) ? a->sign : b_sign;

    int64_t a_factor = a->sign * sign, b_factor = b_sign * sign, carry = 0;
    int length = top - low + 1;
    assert(length <= BIG_LIMBS);
    for (int i = 0; i < length; i++) {
        int64_t sum = carry + a_factor * limb_at(a, low + i) + b_factor * limb_at(b, low + i);
        uint32_t limb = (uint32_t)sum;
        result->limbs[i] = limb;
        carry = (sum - limb) / ((int64_t)1 << 32);
    }
    /* The sign was chosen so that the magnitude is not negative. */
    assert(carry == 0);
    result->sign = sign;
    result->exponent = low;
    result->length = length;
    trim(result);
}

void ov2_big_add(big *result, const big *a, const big *b) {
    add_signed(result, a, b, b->sign);
}

void ov2_big_subtract(big *result, const big *a, const big *b) {
    add_signed(result, a, b, -b->sign);
}

void ov2_big_multiply(big *result, const big *a, const big *b) {
    assert(result != a && result != b);
    assert(a->length + b->length <= BIG_LIMBS);
    result->sign = a->sign * b->sign;
    result->exponent = a->exponent + b->exponent;
    result->length = a->length + b->length;
    memset(result->limbs, 0, result->length * sizeof(uint32_t));
    for (int i = 0; i < a->length; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < b->length; j++) {
            carry += (uint64_t)a->limbs[i] * b->limbs[j] + result->limbs[i + j];
            result->limbs[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        result->limbs[i + b->length] = (uint32_t)carry;
    }
    trim(result);
}

void ov2_big_accumulate(big *sum, int factor, const big *a, const big *b) {
    big first, second, term;
    ov2_big_set(&first, factor);
    ov2_big_multiply(b ? &second : &term, &first, a);
    if (b) {
        ov2_big_multiply(&term, &second, b);
    }
    memcpy(&first, sum, offsetof(big, limbs) + sum->length * sizeof(uint32_t));
    ov2_big_add(sum, &first, &term);
}

void ov2_big_difference(big *result, double a, double b) {
    big first, second;
    ov2_big_set(&first, a);
    ov2_big_set(&second, b);
    ov2_big_subtract(result, &first, &second);
}

void ov2_big_cross(big *result, ov2_vec2 a, ov2_vec2 b, ov2_vec2 c, ov2_vec2 d) {
    big across, up, left, right;
    ov2_big_difference(&across, b.x, a.x);
    ov2_big_difference(&up, d.y, c.y);
    ov2_big_multiply(&left, &across, &up);
    ov2_big_difference(&across, d.x, c.x);
    ov2_big_difference(&up, b.y, a.y);
    ov2_big_multiply(&right, &across, &up);
    ov2_big_subtract(result, &left, &right);
}

/* The number over 2^(32 * (top - 3)), to within three roundings. */
static double leading_part(const big *number) {
    double part = 0;
    for (int place = top_of(number) - 1; place >= top_of(number) - 3; place--) {
        part = part * 0x1p32 + limb_at(number, place);
    }
    return number->sign * part;
}

static double rough_quotient(const big *numerator, const big *denominator) {
    double quotient = ldexp(leading_part(numerator) / leading_part(denominator),
                            32 * (top_of(numerator) - top_of(denominator)));
    return greater(lesser(quotient, DBL_MAX), -DBL_MAX);
}

double ov2_big_quotient(const big *numerator, const big *denominator) {
    assert(denominator->sign != 0);
    double rough = rough_quotient(numerator, denominator);
    big estimate, product, remainder;
    ov2_big_set(&estimate, rough);
    ov2_big_multiply(&product, &estimate, denominator);
    ov2_big_subtract(&remainder, numerator, &product);
    return rough + rough_quotient(&remainder, denominator);
}
