/* The sort that can be cancelled, against the C library's. */
#include "base/sort.h"
#include "tests/support/random.h"
#include "tests/support/unit.h"

#include <stdlib.h>

enum {
    MOST = 40000
};

/* Wider than the buffer that swaps it. */
typedef struct record {
    uint64_t key, copies[9];
} record;

static record items[MOST], expected[MOST];
static size_t comparisons;

static int compare_records(const void *a, const void *b) {
    uint64_t first = ((const record *)a)->key, second = ((const record *)b)->key;
    comparisons++;
    return (first > second) - (first < second);
}

typedef enum pattern {
    RANDOM,
    FEW_VALUES,
    EQUAL,
    RISING,
    FALLING,
    PATTERNS
} pattern;

static void fill(pattern order, size_t count) {
    rng random = {count};
    for (size_t i = 0; i < count; i++) {
        uint64_t any = random_bits(&random), keys[PATTERNS] = {any, any % 3, 7, i, count - i};
        items[i] = (record){keys[order], {[8] = ~keys[order]}};
        expected[i] = items[i];
    }
    qsort(expected, count, sizeof *expected, compare_records);
    comparisons = 0;
}

TEST(it_agrees_with_qsort_in_n_log_n_comparisons) {
    const size_t counts[] = {1, 2, 4096, 4097, MOST};
    for (pattern order = RANDOM; order < PATTERNS; order++) {
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            fill(order, counts[i]);
            assert_true(ov2_sort(items, counts[i], sizeof *items, compare_records, &(meter){0}));
            assert_memory_equal(items, expected, counts[i] * sizeof *items);
            assert_in_range(comparisons, 0, 32 * counts[i]);
        }
    }
}

static bool refuse(void *user, double done) {
    (void)done;
    *(size_t *)user = comparisons;
    return false;
}

TEST(a_cancel_stops_it_and_loses_no_item) {
    fill(RANDOM, MOST);
    size_t at_cancel = 0;
    progress shared = {.hook = {refuse, &at_cancel}};
    meter own = meter_on(&shared);
    assert_false(ov2_sort(items, MOST, sizeof *items, compare_records, &own));
    assert_true(at_cancel > 0);
    assert_int_equal(comparisons, at_cancel);
    qsort(items, MOST, sizeof *items, compare_records);
    assert_memory_equal(items, expected, sizeof items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_qsort_in_n_log_n_comparisons),
        cmocka_unit_test(a_cancel_stops_it_and_loses_no_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
