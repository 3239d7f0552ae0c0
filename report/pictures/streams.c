#include "report/pictures/streams.h"

#include "report/pictures/drawing.h"

#include <string.h>

static void put_varint(stream_writer *writer, uint64_t value) {
    do {
        out_char(writer->out, (int)(value & 0x7f) | (value > 0x7f ? 0x80 : 0));
        writer->written++;
        value >>= 7;
    } while (value > 0);
}

size_t begin_stream(stream_writer *writer, size_t rows, size_t stride) {
    size_t start = writer->written;
    *writer = (stream_writer){writer->out, start, .stride = stride};
    put_varint(writer, (uint64_t)rows * stride);
    put_varint(writer, stride);
    return start;
}

void stream_whole(stream_writer *writer, uint32_t value) {
    uint32_t change = value - writer->last[writer->column];
    writer->last[writer->column] = value;
    writer->column = writer->column + 1 == writer->stride ? 0 : writer->column + 1;
    put_varint(writer, (uint32_t)(change << 1 ^ (0 - (change >> 31))));
}

void stream_float(stream_writer *writer, double value) {
    float narrow = nearest_float(value);
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    stream_whole(writer, bits);
}

size_t stream_array(stream_writer *writer, const uint32_t *values, size_t count) {
    size_t start = begin_stream(writer, count, 1);
    for (size_t i = 0; i < count; i++) {
        stream_whole(writer, values[i]);
    }
    return start;
}

size_t stream_bytes(stream_writer *writer, const void *bytes, size_t size) {
    out_bytes(writer->out, bytes, size);
    writer->written += size;
    return writer->written - size;
}
