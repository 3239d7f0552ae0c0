#include "support/number.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_EXACT_POWER = 22,
    MOST_UINT64_DIGITS = 19,
    /* A value halfway between two doubles has at most 768 significant digits. */
    MOST_DECIDING_DIGITS = 800,
    LEAST_PLAIN_POWER = -5,
    MOST_PLAIN_POWER = 15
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

/* whole * 10^power */
typedef struct decimal {
    uint64_t whole;
    int power;
} decimal;

static char *put_whole(char *out, uint64_t whole) {
    char digits[MOST_UINT64_DIGITS + 1];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + whole % 10);
        whole /= 10;
    } while (whole > 0);
    memcpy(out, digits + first, sizeof digits - first);
    return out + (sizeof digits - first);
}

static void put_exponent(char *out, int power) {
    *out++ = 'e';
    if (power < 0) {
        *out++ = '-';
    }
    *put_whole(out, (uint64_t)abs(power)) = '\0';
}

static bool reads_back(decimal number, double magnitude) {
    if (number.power <= 0 && operands_are_exact(number.whole, 1, number.power)) {
        return (double)number.whole / powers_of_ten[-number.power] == magnitude;
    }
    char spelling[32];
    put_exponent(put_whole(spelling, number.whole), number.power);
    return strtod(spelling, NULL) == magnitude;
}

/* The locale's decimal point, whatever it is, is passed over. */
static decimal round_to_digits(double magnitude, int count) {
    char spelling[64];
    snprintf(spelling, sizeof spelling, "%.*e", count - 1, magnitude);
    const char *exponent = strrchr(spelling, 'e');
    uint64_t whole = (uint64_t)(spelling[0] - '0');
    append_digits(exponent - (count - 1), &whole);
    return (decimal){whole, (int)strtol(exponent + 1, NULL, 10) - (count - 1)};
}

/* Drops digits while one of the two neighbours at that length reads back. The farther one can be
 * the only one that does, since doubles are closer together just below a power of two. */
static decimal fewest_digits(double magnitude) {
    decimal full = round_to_digits(magnitude, DBL_DECIMAL_DIG), best = full;
    uint64_t unit = 10;
    for (int count = DBL_DECIMAL_DIG - 1; count > 0; count--, unit *= 10) {
        uint64_t below = full.whole / unit, rest = full.whole % unit;
        bool round_up =
            rest == unit / 2 ? round_to_digits(magnitude, count).whole != below : rest > unit / 2;
        decimal nearer = {below + round_up, best.power + 1};
        decimal farther = {below + !round_up, best.power + 1};
        if (rest == 0 || reads_back(nearer, magnitude)) {
            best = nearer;
        } else if (reads_back(farther, magnitude)) {
            best = farther;
        } else {
            break;
        }
    }
    return best.whole == 10 ? (decimal){1, best.power + 1} : best;
}

/* Pads with zeros as far as the point, which comes after `point` of the digits. */
static char *put_plain(char *out, const char *digits, int count, int point) {
    for (int at = point > 0 ? 0 : point - 1; at < count || at < point; at++) {
        if (at == point) {
            *out++ = '.';
        }
        *out++ = (char)(at >= 0 && at < count ? digits[at] : '0');
    }
    return out;
}

number_text number_format(double value) {
    if (!isfinite(value)) {
        return isnan(value) ? (number_text){"nan"}
               : value > 0  ? (number_text){"inf"}
                            : (number_text){"-inf"};
    }
    decimal number = value == 0 ? (decimal){0, 0} : fewest_digits(fabs(value));
    char digits[MOST_UINT64_DIGITS + 1] = "";
    int count = (int)(put_whole(digits, number.whole) - digits);
    int leading_power = number.power + count - 1;
    number_text result = {""};
    char *out = result.text;
    if (signbit(value)) {
        *out++ = '-';
    }
    if (leading_power >= LEAST_PLAIN_POWER && leading_power <= MOST_PLAIN_POWER) {
        put_plain(out, digits, count, leading_power + 1);
    } else {
        put_exponent(put_plain(out, digits, count, 1), leading_power);
    }
    return result;
}
