#include "formats/shared_read.h"

#include "platform/huge_pages.h"

#include <stdlib.h>

enum {
    BYTES_IN_A_READ = 1 << 22 /* a millisecond or two, which is worth waking a thread for */
};

typedef struct shared_read {
    const source *file;
    char *bytes;
    size_t shares;
    atomic_bool has_failed;
} shared_read;

static void read_share(void *context, size_t share) {
    shared_read *work = context;
    size_t size = (size_t)work->file->size, at = size / work->shares * share;
    bool is_last = share + 1 == work->shares;
    size_t end = is_last ? size : at + size / work->shares;
    source_stream stream;
    read_error error;
    bool ok = source_open(work->file, &stream, &error) && source_seek(&stream, at);
    for (size_t count; ok && at < end; at += count) {
        count = end - at < BYTES_IN_A_READ ? end - at : BYTES_IN_A_READ;
        ok = meter_poll(work->file->meter, &error) &&
             source_take(&stream, work->bytes + at, count) == count;
    }
    if (!ok || (is_last && source_take(&stream, &(char){0}, 1) > 0)) {
        work->has_failed = true;
    }
    source_close(&stream);
}

bool shared_read_view(const source *file, const ov2_model_options *options, pool *memory,
                      const uint8_t **bytes, size_t *size, read_error *error) {
    uint64_t most = file->size / BYTES_IN_A_READ;
    shared_read work = {file, .shares = most < options->threads ? (size_t)most : options->threads};
    if (file->bytes || work.shares < 2 || file->size > SIZE_MAX / 2) {
        return source_view(file, memory, bytes, size, error);
    }
    if (!(work.bytes = huge_page_realloc(NULL, (size_t)file->size))) {
        return read_fail_memory(error);
    }
    options->scheduler.run(options->scheduler.user, work.shares, read_share, &work);
    if (work.has_failed) {
        /* The plain way reads a file whose size has changed, or else meets the fault and names it.
         */
        free(work.bytes);
        return source_view(file, memory, bytes, size, error);
    }
    if (!pool_adopt(memory, work.bytes)) {
        free(work.bytes);
        return read_fail_memory(error);
    }
    *bytes = (const uint8_t *)work.bytes;
    *size = (size_t)file->size;
    return true;
}
