/* The exit status of a cmocka program. cmocka's own is a count of failures, which ignores skips. */
#include "tests/support/unit.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATUS_PASSED = 0,
    STATUS_FAILED = 1,
    STATUS_SKIPPED = 77
};

static bool skipped, teardown_failed;
static CMFixtureFunction group_teardown;

void unit_skip(const char *file, int line) {
    skipped = true;
    _skip(file, line);
}

/* cmocka prints a failure here, but does not count it. A failed assertion does not return. */
static int watch_teardown(void **state) {
    teardown_failed = true;
    int result = group_teardown(state);
    teardown_failed = result != 0;
    return result;
}

/* tests/windows runs the command's tests again, without those of what Windows does not have. */
static size_t choose_tests(const struct CMUnitTest *tests, size_t count,
                           struct CMUnitTest *chosen) {
    const char *left_out = getenv("OV2_LEAVE_OUT");
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (left_out && strstr(left_out, tests[i].name)) {
            print_message("Left out: %s\n", tests[i].name);
        } else {
            chosen[kept++] = tests[i];
        }
    }
    return kept;
}

int unit_run(const char *name, const struct CMUnitTest *tests, size_t count,
             CMFixtureFunction setup, CMFixtureFunction teardown) {
    group_teardown = teardown;
    struct CMUnitTest *chosen = calloc(count, sizeof *chosen);
    count = chosen ? choose_tests(tests, count, chosen) : 0;
    bool failed = count == 0 || _cmocka_run_group_tests(name, chosen, count, setup,
                                                        teardown ? watch_teardown : NULL) != 0;
    free(chosen);
    if (failed || teardown_failed) {
        return STATUS_FAILED;
    }
    return skipped ? STATUS_SKIPPED : STATUS_PASSED;
}
