/* A bar on standard error, if that is a terminal and there are several files. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct progress {
    size_t total;
    bool wanted, drawn;
} progress;

progress start_progress(size_t total);

/* The bar is left out once all are done. */
void draw_progress(progress *bar, size_t done, size_t failed);

/* Call before printing anything else. */
void erase_progress(progress *bar);

#endif
