#include "support/number.h"
#include "tests/support/random.h"
#include "tests/support/unit.h"

#include <float.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_reads(const char *text, double expected, const char *rest) {
    double value = NAN;
    const char *end = number_parse(text, &value);
    assert_non_null(end);
    assert_string_equal(end, rest);
    if (value != expected || !signbit(value) != !signbit(expected)) {
        fail_msg("%s was read as %a, not %a", text, value, expected);
    }
}

TEST(reads_each_spelling) {
    assert_reads("-1", -1, "");
    assert_reads("+.5", 0.5, "");
    assert_reads("2.", 2, "");
    assert_reads("1e-3", 0.001, "");
    assert_reads("1.25E+2", 125, "");
    assert_reads("-0.0", -0.0, "");
    assert_reads("000000000000000000000000007", 7, "");
}

TEST(stops_at_the_end_of_the_number) {
    assert_reads("1,5", 1, ",5");
    assert_reads("1e", 1, "e");
    assert_reads("1e+ 2", 1, "e+ 2");
    assert_reads("1.2.3", 1.2, ".3");
    assert_reads("0x10", 0, "x10");
}

TEST(refuses_what_is_not_a_decimal) {
    const char *texts[] = {"", " 1", "-", ".", "+.e1", "e5", "nan", "-inf", "--1"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        double value;
        assert_null(number_parse(texts[i], &value));
    }
}

TEST(reaches_both_ends_of_the_range) {
    assert_reads("1.7976931348623157e308", DBL_MAX, "");
    assert_reads("-1e309", -INFINITY, "");
    assert_reads("1e99999999999999999999999", INFINITY, "");
    assert_reads("5e-324", 0x1p-1074, "");
    assert_reads("1e-99999999999999999999999", 0, "");
    assert_reads("0e999", 0, "");
    assert_reads("18446744073709551617", 0x1p64, "");
}

/* 2^53 + 1 lies halfway between two doubles. */
TEST(a_distant_digit_breaks_a_tie) {
    char text[2100];
    snprintf(text, sizeof text, "9007199254740993.%02000d", 0);
    assert_reads(text, 0x1p53, "");
    snprintf(text, sizeof text, "9007199254740993.%02000d", 1);
    assert_reads(text, 0x1p53 + 2, "");
}

TEST(agrees_with_the_c_library) {
    rng random = {1};
    for (int round = 0; round < 200000; round++) {
        char text[64] = "-";
        int length = random_int(&random, 0, 1), digits = random_int(&random, 1, 24);
        int point = random_int(&random, 0, digits);
        for (int i = 0; i < digits; i++) {
            if (i == point) {
                text[length++] = '.';
            }
            text[length++] = (char)random_int(&random, '0', '9');
        }
        if (round % 3 > 0) {
            int reach = round % 3 == 1 ? 25 : 330;
            snprintf(text + length, 16, "e%d", random_int(&random, -reach, reach));
        }
        assert_reads(text, strtod(text, NULL), "");
    }
}

TEST(prints_each_spelling) {
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0, "0"},
                 {-0.0, "-0"},
                 {250, "250"},
                 {-12.5, "-12.5"},
                 {0.1 + 0.2, "0.30000000000000004"},
                 {1.5e-5, "0.000015"},
                 {1.5e-6, "1.5e-6"},
                 {1e15, "1000000000000000"},
                 {1e16, "1e16"},
                 {1e23, "1e23"},
                 {0x1p-1074, "5e-324"},
                 {-DBL_MAX, "-1.7976931348623157e308"},
                 {0x1p-44, "5.684341886080802e-14"}, /* ...801e-14 is nearer, but another double */
                 {NAN, "nan"},
                 {-INFINITY, "-inf"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        number_text printed = number_format(cases[i].value);
        assert_string_equal(printed.text, cases[i].text);
    }
}

static int significant_digits(const char *text) {
    int count = 0, last_nonzero = 0;
    for (text += strspn(text, "-0."); *text && *text != 'e'; text++) {
        count += *text != '.';
        last_nonzero = *text > '0' ? count : last_nonzero;
    }
    return last_nonzero;
}

TEST(what_is_printed_reads_back_and_has_no_digit_to_spare) {
    rng random = {2};
    for (int round = 0; round < 60000; round++) {
        double value = round < 2098 ? ldexp(1, round - 1074)
                       : round % 2
                           ? random_int(&random, -9999999, 9999999) / 1000.0
                           : ldexp(random_real(&random, -2, 2), random_int(&random, -1074, 1022));
        number_text printed = number_format(value);
        assert_near(strtod(printed.text, NULL), value, 0);
        int digits = significant_digits(printed.text);
        char shorter[64];
        snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
        if (digits > 1 && strtod(shorter, NULL) == value) {
            fail_msg("%s would do for %s", shorter, printed.text);
        }
    }
}

TEST(ignores_a_locale_with_a_decimal_comma) {
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        print_message("the locale de_DE.UTF-8 is absent (locales on Debian)\n");
        skip();
    }
    assert_reads("0.50000000000000000000000", 0.5, "");
    number_text printed = number_format(0.25);
    assert_string_equal(printed.text, "0.25");
    setlocale(LC_NUMERIC, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_spelling),
        cmocka_unit_test(stops_at_the_end_of_the_number),
        cmocka_unit_test(refuses_what_is_not_a_decimal),
        cmocka_unit_test(reaches_both_ends_of_the_range),
        cmocka_unit_test(a_distant_digit_breaks_a_tie),
        cmocka_unit_test(agrees_with_the_c_library),
        cmocka_unit_test(prints_each_spelling),
        cmocka_unit_test(what_is_printed_reads_back_and_has_no_digit_to_spare),
        cmocka_unit_test(ignores_a_locale_with_a_decimal_comma),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
