/* The exit status of a cmocka program. cmocka's own is a count of failures, which ignores skips. */
#include "tests/support/unit.h"

#include <stdbool.h>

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

int unit_run(const char *name, const struct CMUnitTest *tests, size_t count,
             CMFixtureFunction setup, CMFixtureFunction teardown) {
    group_teardown = teardown;
    if (_cmocka_run_group_tests(name, tests, count, setup, teardown ? watch_teardown : NULL) != 0 ||
        teardown_failed) {
        return STATUS_FAILED;
    }
    return skipped ? STATUS_SKIPPED : STATUS_PASSED;
}
