/* Where a reader gets its bytes: a file on disk, or one in the host's memory. */
#ifndef FORMATS_SOURCE_H
#define FORMATS_SOURCE_H

#include "model/model.h"
#include "support/file.h"
#include "support/pool.h"

#include <stdatomic.h>

/* Counts the work of reading one model, on any threads, and calls the host's hook now and then. */
typedef struct work_meter {
    ov2_progress progress;
    uint64_t total; /* 0 if the format cannot tell */
    _Atomic uint64_t work;
    atomic_bool cancelled;
} work_meter;

/* Work is about the bytes that were handled. These fail once the host has cancelled. */
bool meter_add(work_meter *meter, uint64_t work, read_error *error);
bool meter_poll(work_meter *meter, read_error *error);

/* A hook that polls the meter. */
ov2_progress meter_as_hook(work_meter *meter);

typedef struct source {
    const char *path;  /* in memory, only its name */
    const void *bytes; /* NULL on disk */
    uint64_t size;     /* 0 for a pipe */
    work_meter *meter;
    uint64_t start; /* on disk, if it is only part of the file; for streams alone */
} source;

/* What a reader is asked for. */
typedef struct model_request {
    source file;
    ov2_file_finder finder;
    bool is_at_path; /* though it is in memory; so what the finder lacks is sought on disk */
    ov2_model_options options;
    struct image_table *images;
    size_t least_for_a_thread; /* bytes of an OBJ; 0 for the usual */
} model_request;

/* A copy of the whole, as file_read gives. */
bool source_read(const source *file, file_data *out, read_error *error);

/* The whole, with no NUL after it. It is copied, into the pool, only from disk. */
bool source_view(const source *file, pool *memory, const uint8_t **bytes, size_t *size,
                 read_error *error);

/* Reads a source piece by piece. */
typedef struct source_stream {
    FILE *on_disk;
    const char *bytes;
    uint64_t size, at; /* in memory */
    uint64_t start;    /* on disk */
} source_stream;

/* Zeroed, or after a failure, it is closed. */
bool source_open(const source *file, source_stream *out, read_error *error);
void source_close(source_stream *stream);

/* Gives fewer only at the end, or at a failure, which sets errno. */
size_t source_take(source_stream *stream, void *bytes, size_t most);

/* Takes the next byte only if it is this one. */
bool source_take_if(source_stream *stream, char byte);

bool source_seek(source_stream *stream, uint64_t offset);

static inline bool source_is_open(const source_stream *stream) {
    return stream->on_disk || stream->bytes;
}

static inline bool source_has_failed(const source_stream *stream) {
    return stream->on_disk && ferror(stream->on_disk);
}

#endif
