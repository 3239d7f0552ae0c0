#include "platform/threads.h"

#include "platform/windows/system.h"

#include <stdlib.h>

struct thread {
    HANDLE handle;
    void (*run)(void *context);
    void *context;
};

struct monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
};

size_t system_core_count(void) {
    DWORD cores = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return cores < 1 ? 1 : cores;
}

double clock_seconds(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

static DWORD WINAPI enter(void *argument) {
    const thread *self = argument;
    self->run(self->context);
    return 0;
}

thread *thread_start(void (*run)(void *context), void *context) {
    thread *made = malloc(sizeof *made);
    if (!made) {
        return NULL;
    }
    *made = (thread){.run = run, .context = context};
    made->handle =
        CreateThread(NULL, THREAD_STACK_SIZE, enter, made, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!made->handle) {
        free(made);
        return NULL;
    }
    return made;
}

void thread_join(thread *running) {
    WaitForSingleObject(running->handle, INFINITE);
    CloseHandle(running->handle);
    free(running);
}

monitor *monitor_create(void) {
    monitor *guard = malloc(sizeof *guard);
    if (guard) {
        *guard = (monitor){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
    }
    return guard;
}

void monitor_free(monitor *guard) {
    free(guard);
}

void monitor_lock(monitor *guard) {
    AcquireSRWLockExclusive(&guard->lock);
}

void monitor_unlock(monitor *guard) {
    ReleaseSRWLockExclusive(&guard->lock);
}

void monitor_wait(monitor *guard) {
    SleepConditionVariableSRW(&guard->changed, &guard->lock, INFINITE, 0);
}

void monitor_wake_all(monitor *guard) {
    WakeAllConditionVariable(&guard->changed);
}
