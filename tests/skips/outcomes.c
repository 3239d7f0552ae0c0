/* Usage: outcomes WORD... Runs one cmocka test for each word: pass, skip, fail or litter. */
#include "tests/support/unit.h"

#include <string.h>

static int littered;

static void act(void **state) {
    const char *word = *state;
    if (strcmp(word, "skip") == 0) {
        skip();
    }
    littered |= strcmp(word, "litter") == 0;
    assert_string_not_equal(word, "fail");
}

static int tidy(void **state __attribute__((unused))) {
    return littered;
}

int main(int count, char **words) {
    struct CMUnitTest tests[100];
    size_t used = 0;
    for (int i = 1; i < count && used < COUNT_OF(tests); i++) {
        tests[used++] =
            (struct CMUnitTest){.name = words[i], .test_func = act, .initial_state = words[i]};
    }
    return unit_run("outcomes", tests, used, NULL, tidy);
}
