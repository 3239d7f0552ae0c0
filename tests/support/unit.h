/* cmocka, with the headers that it needs before it. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* In place of cmocka's own, so that main returns 1 after a failure, or else 77 after a skip. */
void unit_skip(const char *file, int line);
int unit_run(const char *name, const struct CMUnitTest *tests, size_t count,
             CMFixtureFunction setup, CMFixtureFunction teardown);
#undef skip
#define skip() unit_skip(__FILE__, __LINE__)
#undef cmocka_run_group_tests
#define cmocka_run_group_tests(tests, setup, teardown) \
    unit_run(#tests, tests, COUNT_OF(tests), setup, teardown)

/* cmocka's own comparison rounds to float. */
#define assert_near(actual, expected, tolerance)                                  \
    do {                                                                          \
        double actual_ = (actual), expected_ = (expected);                        \
        if (!(fabs(actual_ - expected_) <= (tolerance))) {                        \
            fail_msg("%s is %.17g, expected %.17g", #actual, actual_, expected_); \
        }                                                                         \
    } while (0)

#endif
