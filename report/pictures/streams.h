/* Arrays of 32-bit numbers, made small. A stream is its count, its stride, and then how each number
 * differs from the one a stride earlier, zigzagged. All are varints. web/viewer/data.js reads them.
 */
#ifndef REPORT_PICTURES_STREAMS_H
#define REPORT_PICTURES_STREAMS_H

#include "support/output.h"

#include <stdint.h>

enum {
    LONGEST_STRIDE = 12
};

typedef struct stream_writer {
    output *out;
    size_t written; /* bytes, in all streams */
    size_t stride, column;
    uint32_t last[LONGEST_STRIDE];
} stream_writer;

/* Returns where it starts. Exactly `rows` times `stride` numbers must follow. */
size_t begin_stream(stream_writer *writer, size_t rows, size_t stride);

void stream_whole(stream_writer *writer, uint32_t value);

/* As the bits of the nearest float. */
void stream_float(stream_writer *writer, double value);

/* A whole stream. Returns where it starts. */
size_t stream_array(stream_writer *writer, const uint32_t *values, size_t count);

/* Bytes as they are, such as a JPEG. Returns where they start. */
size_t stream_bytes(stream_writer *writer, const void *bytes, size_t size);

#endif
