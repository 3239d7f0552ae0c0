#include "platform/threads.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

struct thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

size_t system_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : (size_t)cores;
}

double clock_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void *enter(void *argument) {
    const thread *self = argument;
    self->run(self->context);
    return NULL;
}

thread *thread_start(void (*run)(void *context), void *context) {
    thread *made = malloc(sizeof *made);
    pthread_attr_t attributes;
    if (!made || pthread_attr_init(&attributes) != 0) {
        free(made);
        return NULL;
    }
    *made = (thread){.run = run, .context = context};
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    if (pthread_create(&made->handle, &attributes, enter, made) != 0) {
        free(made);
        made = NULL;
    }
    pthread_attr_destroy(&attributes);
    return made;
}

void thread_join(thread *running) {
    pthread_join(running->handle, NULL);
    free(running);
}

monitor *monitor_create(void) {
    monitor *guard = malloc(sizeof *guard);
    if (guard) {
        pthread_mutex_init(&guard->lock, NULL);
        pthread_cond_init(&guard->changed, NULL);
    }
    return guard;
}

void monitor_free(monitor *guard) {
    if (guard) {
        pthread_cond_destroy(&guard->changed);
        pthread_mutex_destroy(&guard->lock);
        free(guard);
    }
}

void monitor_lock(monitor *guard) {
    pthread_mutex_lock(&guard->lock);
}

void monitor_unlock(monitor *guard) {
    pthread_mutex_unlock(&guard->lock);
}

void monitor_wait(monitor *guard) {
    pthread_cond_wait(&guard->changed, &guard->lock);
}

void monitor_wake_all(monitor *guard) {
    pthread_cond_broadcast(&guard->changed);
}
