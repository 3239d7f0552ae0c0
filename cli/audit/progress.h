/* A bar on standard error, if that is a terminal and there are several files or a slow one. */
#ifndef CLI_AUDIT_PROGRESS_H
#define CLI_AUDIT_PROGRESS_H

#include "platform/threads.h"

#include <stdbool.h>

/* Zeroed, it is never drawn. */
typedef struct progress {
    monitor *guard; /* over the rest; NULL if no bar is wanted */
    size_t total, done, failed;
    double share, drawn_at; /* of the next file, and after how many seconds of it */
    bool drawn, paused;
} progress;

void start_progress(progress *bar, size_t total);

/* The bar is left out once all are done. */
void draw_progress(progress *bar, size_t done, size_t failed);

/* From any thread, and at any rate. Only the file that is awaited is shown. */
void draw_file_progress(progress *bar, size_t file, double seconds, bool is_read, double done);

/* Call before printing anything else. The bar stays away until the next draw_progress. */
void erase_progress(progress *bar);

void free_progress(progress *bar);

#endif
