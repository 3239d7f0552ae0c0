/* The worker greets, is given one job, and answers. */
#include "formats/worker/worker.h"

#include "formats/worker/serve.h"
#include "model/allowance.h"

#include <stdlib.h>
#include <string.h>

/* Structs cross as they are, so both sides must lay them out alike. */
typedef struct greeting {
    char release[32];
    uint32_t protocol; /* raise it whenever what is carried changes */
    uint32_t sizes[5];
} greeting;

static const greeting own_greeting = {"overlap2d " OV2_VERSION,
                                      2,
                                      {sizeof(ov2_scene_names), sizeof(ov2_mesh),
                                       sizeof(ov2_uv_set), sizeof(ov2_material),
                                       sizeof(ov2_instance)}};

static bool carry_greeting(channel *link) {
    greeting said = own_greeting;
    channel_bytes(link, &said, sizeof said);
    channel_turn(link);
    return memcmp(&said, &own_greeting, sizeof said) == 0;
}

static bool carry_outcome(channel *link, bool decoded, read_error *error) {
    uint8_t flag = decoded;
    channel_bytes(link, &flag, sizeof flag);
    if (!flag) {
        channel_bytes(link, error, sizeof *error);
    }
    return flag;
}

static bool converse(const decoder *which, void *job, uint64_t input_size, channel *link,
                     read_error *error) {
    channel_text(link, which->name);
    channel_bytes(link, &input_size, sizeof input_size);
    which->carry_input(job, link);
    channel_turn(link);
    bool decoded = carry_outcome(link, false, error);
    if (decoded) {
        which->carry_output(job, link);
    }
    return decoded;
}

static bool run_elsewhere(const decoder *which, void *job, const char *worker, uint64_t input_size,
                          channel *link, read_error *error) {
    if (!process_start(&link->other, worker, WORKER_ARGUMENT)) {
        return read_fail_system(error, "start a process to decode it");
    }
    bool greeted = carry_greeting(link);
    bool decoded = greeted && converse(which, job, input_size, link, error);
    bool ran_on =
        process_end(&link->other, !greeted || link->out_of_memory || link->meter->cancelled);
    if (link->meter->cancelled) {
        return read_fail_cancelled(error);
    }
    if (link->out_of_memory) {
        return read_fail_memory(error);
    }
    if (!greeted) {
        return read_fail_argument(error, "the worker is not the overlap2d command of this release");
    }
    if (link->broken) {
        return read_fail(error, "%s %s; the file is probably damaged", which->name,
                         ran_on ? "took too long" : "crashed or ran out of memory");
    }
    return decoded;
}

bool worker_run(const decoder *which, void *job, const model_request *request, uint64_t input_size,
                pool *memory, read_error *error) {
    if (!request->options.worker) {
        return which->decode(job, memory, error);
    }
    channel *link = calloc(1, sizeof *link);
    if (!link) {
        return read_fail_memory(error);
    }
    link->memory = memory;
    link->meter = request->file.meter;
    bool decoded = run_elsewhere(which, job, request->options.worker, input_size, link, error);
    free(link);
    return decoded;
}

bool worker_serve(const decoder *const *decoders) {
    work_meter unwatched = {0};
    channel link = {.sends = true, .memory = pool_create(), .meter = &unwatched};
    const char *name = link.memory && carry_greeting(&link) ? channel_text(&link, NULL) : NULL;
    while (name && *decoders && strcmp((*decoders)->name, name) != 0) {
        decoders++;
    }
    const decoder *which = name ? *decoders : NULL;
    void *job = which ? pool_allocate(link.memory, 1, which->job_size) : NULL;
    if (!job) {
        pool_free(link.memory);
        return false;
    }
    uint64_t input_size = 0;
    channel_bytes(&link, &input_size, sizeof input_size);
    which->carry_input(job, &link);
    channel_turn(&link);
    if (link.broken) {
        return false;
    }
    process_confine(allowance_of_bytes(input_size), allowance_of_seconds(input_size));
    read_error error = {0};
    if (carry_outcome(&link, which->decode(job, link.memory, &error), &error)) {
        which->carry_output(job, &link);
    }
    channel_turn(&link);
    return true;
}
