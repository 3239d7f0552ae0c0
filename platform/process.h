/* A child process, and a two-way connection to it. */
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The process at the other end. In the child, a zeroed one is the parent. */
typedef struct process {
    int id, connection;
} process;

/* A program with no slash in its name is sought on the PATH. What it prints is thrown away. A
 * failure sets errno. */
bool process_start(process *child, const char *program, const char *argument);

/* False once the other end has gone. */
bool process_send(const process *other, const void *bytes, size_t size);

/* Waits that long at most, and gives the count of bytes, which may be 0. False once the other end
 * has gone. */
bool process_receive(const process *other, void *bytes, size_t most, int milliseconds,
                     size_t *count);

/* Waits for the child, after killing it if asked. True if it had used up its CPU time. */
bool process_end(const process *child, bool kills);

/* Limits the calling process to that much more memory, where the system can, and CPU time. */
void process_confine(uint64_t bytes, uint64_t seconds);

#endif
