#include "formats/number.h"

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_EXACT_POWER = 22,
    MOST_UINT64_DIGITS = 19,
    /* A value halfway between two doubles has at most 768 significant digits. */
    MOST_DECIDING_DIGITS = 800
};

/* Beyond any text's length, so that capping an exponent here changes no value. */
#define EXPONENT_CAP INT64_C(1000000000000000)

static const double powers_of_ten[MOST_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Wraps around when there are too many digits; the caller counts them. */
static const char *append_digits(const char *text, uint64_t *whole) {
    uint64_t value = *whole;
    for (uint64_t digit; (digit = (uint64_t)(uint8_t)*text - '0') < 10; text++) {
        value = value * 10 + digit;
    }
    *whole = value;
    return text;
}

/* An "e" with no digits after it is not part of the number. */
static const char *add_exponent(const char *text, int64_t *power) {
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    bool negative = text[1] == '-';
    const char *digit = text + 1 + (negative || text[1] == '+');
    if (!is_digit(*digit)) {
        return text;
    }
    int64_t exponent = 0;
    for (; is_digit(*digit); digit++) {
        if (exponent < EXPONENT_CAP) {
            exponent = exponent * 10 + (*digit - '0');
        }
    }
    *power += negative ? -exponent : exponent;
    return digit;
}

/* Respells the number as whole digits and a power of ten. The decimal point is all that a locale
 * changes, so strtod reads that spelling the same way everywhere. */
static double round_slowly(const char *digit, const char *end, int64_t power) {
    char spelling[MOST_DECIDING_DIGITS + 32];
    size_t length = 0;
    bool dropped_nonzero = false;
    for (; digit < end; digit++) {
        if (*digit == '.' || (*digit == '0' && length == 0)) {
            continue;
        }
        if (length < MOST_DECIDING_DIGITS) {
            spelling[length++] = *digit;
        } else {
            dropped_nonzero |= *digit != '0';
            power++;
        }
    }
    spelling[length++] = dropped_nonzero ? '1' : '0';
    snprintf(spelling + length, sizeof spelling - length, "e%lld", (long long)power - 1);
    return strtod(spelling, NULL);
}

/* With both operands exact, the one rounding of a product or quotient is the correct one
 * (Clinger, "How to read floating point numbers accurately", 1990). */
static bool operands_are_exact(uint64_t whole, int64_t digit_count, int64_t power) {
    return FLT_EVAL_METHOD == 0 && digit_count <= MOST_UINT64_DIGITS &&
           whole <= UINT64_C(1) << DBL_MANT_DIG && power >= -MOST_EXACT_POWER &&
           power <= MOST_EXACT_POWER;
}

static const char *skip_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

/* Signs come at random in a model, so a branch on them would often be mispredicted. */
static double apply_sign(const char *text, double magnitude) {
    static const double signs[2] = {1, -1};
    return magnitude * signs[*text == '-'];
}

/* Kept out of line so that the usual case needs no stack frame. */
__attribute__((noinline)) static const char *finish_unusual(const char *text, double *value,
                                                            const char *digits_end, uint64_t whole,
                                                            int64_t digit_count, int64_t power) {
    const char *end = add_exponent(digits_end, &power);
    double magnitude;
    if (!operands_are_exact(whole, digit_count, power)) {
        magnitude = round_slowly(skip_sign(text), digits_end, power);
    } else if (power < 0) {
        magnitude = (double)whole / powers_of_ten[-power];
    } else {
        magnitude = (double)whole * powers_of_ten[power];
    }
    *value = apply_sign(text, magnitude);
    return end;
}

const char *number_parse(const char *text, double *value) {
    const char *digits = skip_sign(text);
    uint64_t whole = 0;
    const char *end = append_digits(digits, &whole);
    int64_t digit_count = end - digits;
    int64_t decimals = 0;
    if (*end == '.') {
        const char *fraction = end + 1;
        end = append_digits(fraction, &whole);
        decimals = end - fraction;
        digit_count += decimals;
    }
    if (digit_count == 0) {
        return NULL;
    }
    if (FLT_EVAL_METHOD != 0 || digit_count > DBL_DIG || *end == 'e' || *end == 'E') {
        return finish_unusual(text, value, end, whole, digit_count, -decimals);
    }
    *value = apply_sign(text, (double)(int64_t)whole / powers_of_ten[decimals]);
    return end;
}
