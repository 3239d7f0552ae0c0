/* An allocator and a scheduler that make life hard. */
#ifndef TESTS_HOOKS_H
#define TESTS_HOOKS_H

#include "overlap2d/base.h"

typedef struct ledger {
    size_t requests;
    size_t fail_at; /* the one request to refuse, counting from 1 */
    size_t live_blocks;
} ledger;

ov2_allocator counting_allocator(ledger *book);

/* Runs tasks last first, and adds their number to the count. */
ov2_scheduler backwards_scheduler(size_t *task_count);

#endif
