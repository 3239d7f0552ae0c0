/* Shares tasks among threads. */
#ifndef PLATFORM_SCHEDULER_H
#define PLATFORM_SCHEDULER_H

#include "overlap2d/base.h"

#include <stdatomic.h>

enum {
    MOST_THREADS = 256
};

size_t core_count(void);

/* Runs the tasks on up to that many threads, the calling one included. */
void run_on_threads(size_t threads, size_t count, ov2_task *task, void *context);

/* Runs tasks on the calling thread, and on as many more as it can borrow from the spare cores. */
ov2_scheduler thread_scheduler(atomic_long *spare_cores);

#endif
