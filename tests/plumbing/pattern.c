/* Our shell patterns, beside the C library's. */
#include "support/pattern.h"
#include "tests/support/random.h"
#include "tests/support/unit.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

static void draw(rng *random, const char *const *parts, size_t count, int most, char text[256]) {
    text[0] = '\0';
    for (int left = random_int(random, 0, most); left > 0; left--) {
        size_t used = strlen(text);
        snprintf(text + used, 256 - used, "%s", parts[random_int(random, 0, (int)count - 1)]);
    }
}

TEST(matches_what_fnmatch_does) {
    static const char *const elements[] = {
        "*",    "*",    "?",     "a",     "b",    "1",    "é",           "]",
        "-",    "\\*",  "\\a",   "[ab]",  "[!a]", "[^b]", "[a-c]",       "[]a]",
        "[!]]", "[a-]", "[c-a]", "[\\]]", "[*?]", "[[]",  "[[:digit:]]", "[![:alpha:]_]"};
    static const char *const letters[] = {"a", "a", "b", "c", "1", "é", "]", "-", "*", "[", "/"};
    rng random = {1};
    int matched = 0;
    for (int round = 0; round < 200000; round++) {
        char pattern[256], text[256];
        draw(&random, elements, COUNT_OF(elements), 4, pattern);
        draw(&random, letters, COUNT_OF(letters), 4, text);
        bool expected = fnmatch(pattern, text, 0) == 0;
        if (pattern_matches(pattern, text) != expected) {
            fail_msg("%s should%s match %s", pattern, expected ? "" : " not", text);
        }
        matched += expected;
    }
    assert_in_range(matched, 10000, 100000);
}

TEST(each_class_holds_the_same_bytes) {
    const char *const names[] = {"alnum", "alpha", "blank", "cntrl", "digit", "graph",
                                 "lower", "print", "punct", "space", "upper", "xdigit"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char pattern[16];
        snprintf(pattern, sizeof pattern, "[[:%s:]]", names[i]);
        for (int byte = 1; byte < 256; byte++) {
            const char text[] = {(char)byte, '\0'};
            assert_int_equal(pattern_matches(pattern, text), fnmatch(pattern, text, 0) == 0);
        }
    }
}

TEST(an_open_bracket_is_itself_and_a_last_backslash_is_nothing) {
    assert_true(pattern_matches("Door [old*", "Door [old one"));
    assert_false(pattern_matches("a\\", "a\\"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_what_fnmatch_does),
        cmocka_unit_test(each_class_holds_the_same_bytes),
        cmocka_unit_test(an_open_bracket_is_itself_and_a_last_backslash_is_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
