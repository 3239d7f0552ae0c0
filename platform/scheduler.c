#include "platform/scheduler.h"

#include "platform/threads.h"

typedef struct queue {
    ov2_task *task;
    void *context;
    size_t count;
    atomic_size_t next;
} queue;

size_t core_count(void) {
    size_t cores = system_core_count();
    return cores > MOST_THREADS ? MOST_THREADS : cores;
}

static void drain(void *argument) {
    queue *tasks = argument;
    for (size_t i; (i = atomic_fetch_add(&tasks->next, 1)) < tasks->count;) {
        tasks->task(tasks->context, i);
    }
}

/* A thread that fails to start leaves its share to the others. */
void run_on_threads(size_t threads, size_t count, ov2_task *task, void *context) {
    size_t started = 0;
    queue tasks = {task, context, count, 0};
    thread *helpers[MOST_THREADS];
    while (started + 1 < threads && started + 1 < count &&
           (helpers[started] = thread_start(drain, &tasks))) {
        started++;
    }
    drain(&tasks);
    while (started > 0) {
        thread_join(helpers[--started]);
    }
}

static void run_on_spare_cores(void *user, size_t count, ov2_task *task, void *context) {
    atomic_long *spare_cores = user;
    long spare = *spare_cores, wanted = count > 0 ? (long)count - 1 : 0, borrowed;
    do {
        borrowed = spare < 0 ? 0 : spare < wanted ? spare : wanted;
    } while (!atomic_compare_exchange_weak(spare_cores, &spare, spare - borrowed));
    run_on_threads((size_t)borrowed + 1, count, task, context);
    *spare_cores += borrowed;
}

ov2_scheduler thread_scheduler(atomic_long *spare_cores) {
    return (ov2_scheduler){run_on_spare_cores, spare_cores};
}
