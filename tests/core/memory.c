/* The allocations that count their work, at sizes that the audit's tests do not reach. */
#include "base/memory.h"
#include "tests/support/hooks.h"
#include "tests/support/unit.h"

enum {
    KEYS = 1 << 21 /* 16 MB */
};

static bool count_down(void *user, double done) {
    (void)done;
    return --*(long *)user > 0;
}

/* Pushes until it fails or has KEYS, checks what is there, and returns how many. */
static size_t fill_list(long *calls_left, ledger *book) {
    ov2_allocator allocator = counting_allocator(book);
    progress shared = {.hook = {count_down, calls_left}};
    meter own = meter_on(&shared);
    key_list keys = {0};
    for (uint64_t key = 0; key < KEYS && PUSH_METERED(&allocator, &own, &keys, ~key);) {
        key++;
    }
    size_t wrong = 0;
    for (uint64_t i = 0; i < keys.count; i++) {
        wrong += keys.items[i] != ~i;
    }
    assert_int_equal(wrong, 0);
    ov2_release(&allocator, keys.items);
    assert_int_equal(book->live_blocks, 0);
    return keys.count;
}

TEST(a_large_list_keeps_its_items_however_its_move_ends) {
    ledger book = {0};
    long calls_left = 1000;
    assert_int_equal(fill_list(&calls_left, &book), KEYS);
    long calls = 1000 - calls_left;
    assert_true(calls > 0);
    assert_in_range(fill_list(&(long){calls}, &(ledger){0}), 1, KEYS - 1);
    assert_in_range(fill_list(&(long){1000}, &(ledger){.fail_at = book.requests}), 1, KEYS - 1);
}

TEST(a_large_block_is_filled_or_after_a_cancel_freed) {
    ledger book = {0};
    ov2_allocator allocator = counting_allocator(&book);
    uint32_t *nones = PAGED_NONES(&allocator, &(meter){0}, KEYS);
    uint32_t all = OV2_NONE;
    for (size_t i = 0; i < KEYS; i++) {
        all &= nones[i];
    }
    assert_int_equal(all, OV2_NONE);
    ov2_release(&allocator, nones);

    progress shared = {.hook = {count_down, &(long){1}}};
    meter own = meter_on(&shared);
    assert_null(PAGED_NONES(&allocator, &own, KEYS));
    assert_int_equal(book.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_list_keeps_its_items_however_its_move_ends),
        cmocka_unit_test(a_large_block_is_filled_or_after_a_cancel_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
