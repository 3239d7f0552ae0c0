/* Shares work among the host's threads. */
#ifndef OV2_BASE_TASKS_H
#define OV2_BASE_TASKS_H

#include "base/progress.h"

/* What the host lends to a long computation. */
typedef struct host {
    ov2_allocator allocator;
    ov2_scheduler scheduler;
    meter *meter; /* the calling thread's; a task must use the one that it is given */
} host;

typedef void metered_task(void *context, size_t index, meter *own);

typedef struct scheduled_work {
    metered_task *task;
    void *context;
    progress *shared;
} scheduled_work;

static inline void run_scheduled_task(void *context, size_t index) {
    const scheduled_work *work = context;
    meter own = meter_on(work->shared);
    if (ov2_flush_meter(&own)) {
        work->task(work->context, index, &own);
        ov2_flush_meter(&own);
    }
}

/* False after a cancel. Some tasks may then have stopped early, or not have run at all. */
static inline bool run_tasks(const host *lent, size_t count, metered_task *task, void *context) {
    if (lent->scheduler.run && count > 1 && !has_stopped(lent->meter)) {
        lent->scheduler.run(lent->scheduler.user, count, run_scheduled_task,
                            &(scheduled_work){task, context, lent->meter->shared});
        return ov2_flush_meter(lent->meter);
    }
    for (size_t i = 0; i < count && !has_stopped(lent->meter); i++) {
        task(context, i, lent->meter);
    }
    return !has_stopped(lent->meter);
}

typedef void stretch_task(void *context, size_t start, size_t end, meter *own);

typedef struct stretch_work {
    stretch_task *task;
    void *context;
    size_t count, length;
} stretch_work;

static inline void run_one_stretch(void *context, size_t index, meter *own) {
    const stretch_work *work = context;
    size_t start = index * work->length;
    work->task(work->context, start, start + fewer(work->length, work->count - start), own);
}

static inline size_t stretches_in(size_t count, size_t length) {
    return (count + length - 1) / length;
}

/* Shares out the numbers below a count, in stretches of one length. False as for run_tasks. */
static inline bool run_stretches(const host *lent, size_t count, size_t length, stretch_task *task,
                                 void *context) {
    return run_tasks(lent, stretches_in(count, length), run_one_stretch,
                     &(stretch_work){task, context, count, length});
}

#endif
