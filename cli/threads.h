#ifndef CLI_THREADS_H
#define CLI_THREADS_H

#include "overlap2d/base.h"

enum {
    MOST_THREADS = 256
};

size_t core_count(void);

/* Runs tasks on as many threads as the count says, the calling one included. */
ov2_scheduler thread_scheduler(size_t *thread_count);

#endif
