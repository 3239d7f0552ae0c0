#include "cli/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct queue {
    ov2_task *task;
    void *context;
    size_t count;
    atomic_size_t next;
} queue;

size_t core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores > MOST_THREADS ? MOST_THREADS : (size_t)cores;
}

static void *drain(void *argument) {
    queue *tasks = argument;
    for (size_t i; (i = atomic_fetch_add(&tasks->next, 1)) < tasks->count;) {
        tasks->task(tasks->context, i);
    }
    return NULL;
}

/* A thread that fails to start leaves its share to the others. */
static void run(void *user, size_t count, ov2_task *task, void *context) {
    size_t wanted = *(size_t *)user, started = 0;
    queue tasks = {task, context, count, 0};
    pthread_t helpers[MOST_THREADS];
    while (started + 1 < wanted && started + 1 < count &&
           pthread_create(&helpers[started], NULL, drain, &tasks) == 0) {
        started++;
    }
    drain(&tasks);
    while (started > 0) {
        pthread_join(helpers[--started], NULL);
    }
}

ov2_scheduler thread_scheduler(size_t *thread_count) {
    return (ov2_scheduler){run, thread_count};
}
