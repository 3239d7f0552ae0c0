#include "support/escape.h"
#include "tests/support/random.h"
#include "tests/support/unit.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Ours prints under the locale given, and the C library under the C locale. */
#define assert_as_printf(locale, ...)                 \
    do {                                              \
        char ours[512], theirs[512];                  \
        snprintf(theirs, sizeof theirs, __VA_ARGS__); \
        setlocale(LC_ALL, locale);                    \
        format_text(ours, sizeof ours, __VA_ARGS__);  \
        setlocale(LC_ALL, "C");                       \
        assert_string_equal(ours, theirs);            \
    } while (0)

static void compare_under(const char *locale) {
    assert_as_printf(locale, "%s, %.2s|%*s|%-4s|%c%%", "a,b", "abc", 3, "x", "y", 'z');
    assert_as_printf(locale, "%d %ld %lld %u %zu %llu \\u%04x", -1, -2L, -3LL, 4u, SIZE_MAX, 6ULL,
                     27u);
    assert_as_printf(locale, "%g %g %.0f %.2f %.8Lg", INFINITY, -0.0, -1e308, 0.125, 1234.5L);
    rng random = {1};
    for (int round = 0; round < 300; round++) {
        double value = ldexp(random_real(&random, -1, 1), random_int(&random, -60, 60));
        assert_as_printf(locale, "%.*g,%.2f,%g", round % 17 + 1, value, value, value);
    }
}

TEST(formats_as_printf_does) {
    compare_under("C");
}

TEST(a_decimal_comma_changes_nothing) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) {
        print_message("the locale de_DE.UTF-8 is absent (locales on Debian)\n");
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
    compare_under("de_DE.UTF-8");
}

TEST(a_long_text_is_cut_between_characters) {
    char text[6];
    format_text(text, sizeof text, "%s%s", "é", "éé");
    assert_string_equal(text, "éé");
}

static bool keep(void *kept, const void *bytes, size_t size) {
    assert_true(size > 0);
    out_bytes(kept, bytes, size);
    return true;
}

TEST(a_sink_gets_pieces_of_any_size_in_order) {
    static char bytes[40 * OUTPUT_PIECE_SIZE];
    rng random = {1};
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (char)random_int(&random, 0, 255);
    }
    output kept = {0}, out = {.sink = {keep, &kept}};
    size_t sent = 0;
    for (size_t size; (size = (size_t)1 << random_int(&random, 0, 15)) < sizeof bytes - sent;) {
        out_bytes(&out, bytes + sent, size - 1);
        out_char(&out, bytes[sent + size - 1]);
        sent += size;
    }
    assert_true(out_flush(&out));
    assert_int_equal(kept.held.count, sent);
    assert_memory_equal(kept.held.items, bytes, sent);
    free(out.held.items);
    free(kept.held.items);
}

TEST(text_stays_text_in_xml) {
    output out = {0};
    put_for_xml(&out, "<a b=\"&'\">\x1b\xe9\xef\xbf\xbf", SIZE_MAX);
    put_for_xml(&out, "ééé", 2);
    assert_string_equal(out_gathered(&out),
                        "&#60;a b=&#34;&#38;&#39;&#34;&#62;\\u001bé\xef\xbf\xbdéé...");
    free(out.held.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_as_printf_does),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(a_long_text_is_cut_between_characters),
        cmocka_unit_test(a_sink_gets_pieces_of_any_size_in_order),
        cmocka_unit_test(text_stays_text_in_xml),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
