/* Runs a third party's decoder, in a worker process if the host has named one. A damaged file can
 * crash a decoder, hang it or make it ask for any amount of memory, and that must not stop the
 * other files. */
#ifndef FORMATS_WORKER_WORKER_H
#define FORMATS_WORKER_WORKER_H

#include "formats/worker/channel.h"

typedef struct decoder {
    const char *name;
    size_t job_size;
    void (*carry_input)(void *job, channel *link); /* the worker's job starts zeroed */
    bool (*decode)(void *job, pool *memory, read_error *error);
    void (*carry_output)(void *job, channel *link);
} decoder;

/* What is decoded goes into `memory`. The worker's allowance grows with the input's size. */
bool worker_run(const decoder *which, void *job, const model_request *request, uint64_t input_size,
                pool *memory, read_error *error);

/* The worker's side, for a list that ends with NULL. False if it was not given a job. */
bool worker_serve(const decoder *const *decoders);

#endif
