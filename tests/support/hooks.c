#include "tests/support/hooks.h"

#include <stdlib.h>

static void *resize(void *user, void *block, size_t size) {
    ledger *book = user;
    if (size == 0) {
        book->live_blocks--;
        free(block);
        return NULL;
    }
    if (++book->requests == book->fail_at) {
        return NULL;
    }
    book->live_blocks += block == NULL;
    return realloc(block, size);
}

ov2_allocator counting_allocator(ledger *book) {
    return (ov2_allocator){resize, book};
}

static void run_backwards(void *user, size_t count, ov2_task *task, void *context) {
    *(size_t *)user += count;
    while (count > 0) {
        task(context, --count);
    }
}

ov2_scheduler backwards_scheduler(size_t *task_count) {
    return (ov2_scheduler){run_backwards, task_count};
}
