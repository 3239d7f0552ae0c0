#ifndef OV2_BASE_TASKS_H
#define OV2_BASE_TASKS_H

#include "overlap2d/base.h"

/* What the host lends to a long computation. */
typedef struct host {
    ov2_allocator allocator;
    ov2_scheduler scheduler;
} host;

static inline void run_tasks(const ov2_scheduler *scheduler, size_t count, ov2_task *task,
                             void *context) {
    if (scheduler->run && count > 1) {
        scheduler->run(scheduler->user, count, task, context);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        task(context, i);
    }
}

#endif
