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

typedef void chunk_task(void *context, size_t start, size_t end, meter *own);

typedef struct chunk_work {
    chunk_task *task;
    void *context;
    size_t count, length;
} chunk_work;

static inline void run_chunk(void *context, size_t index, meter *own) {
    const chunk_work *work = context;
    size_t start = index * work->length;
    work->task(work->context, start, start + fewer(work->length, work->count - start), own);
}

static inline size_t chunks_in(size_t count, size_t length) {
    assert(length > 0);
    return (count + length - 1) / length;
}

/* Shares out the numbers below a count, in chunks of one length. False as for run_tasks. */
static inline bool parallel_for(const host *lent, size_t count, size_t length, chunk_task *task,
                                void *context) {
    return run_tasks(lent, chunks_in(count, length), run_chunk,
                     &(chunk_work){task, context, count, length});
}

#endif
