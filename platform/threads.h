#ifndef PLATFORM_THREADS_H
#define PLATFORM_THREADS_H

#include <stddef.h>

enum {
    /* Linux's usual size. Other systems give a thread too little to read deeply nested JSON. */
    THREAD_STACK_SIZE = 8 << 20
};

/* At least 1. */
size_t system_core_count(void);

/* From some fixed moment. It never goes back. */
double clock_seconds(void);

typedef struct thread thread;

/* NULL if it cannot be started. */
thread *thread_start(void (*run)(void *context), void *context);
void thread_join(thread *running);

/* A mutex, and a condition variable that goes with it. */
typedef struct monitor monitor;

/* NULL when out of memory. */
monitor *monitor_create(void);
void monitor_free(monitor *guard);
void monitor_lock(monitor *guard);
void monitor_unlock(monitor *guard);
void monitor_wait(monitor *guard);
void monitor_wake_all(monitor *guard);

#endif
