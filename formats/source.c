#include "formats/source.h"

#include "platform/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORK_BETWEEN_REPORTS = 1 << 18 /* about a millisecond of parsing */
};

static bool report(void *user, double ignored) {
    (void)ignored;
    work_meter *meter = user;
    const ov2_progress *host = &meter->progress;
    double done = meter->total ? fmin((double)meter->work / (double)meter->total, 1) : 0;
    if (host->report && !meter->cancelled && !host->report(host->user, done)) {
        meter->cancelled = true;
    }
    return !meter->cancelled;
}

ov2_progress meter_as_hook(work_meter *meter) {
    return (ov2_progress){report, meter};
}

bool meter_poll(work_meter *meter, read_error *error) {
    return report(meter, 0) || read_fail_cancelled(error);
}

bool meter_add(work_meter *meter, uint64_t work, read_error *error) {
    uint64_t before = atomic_fetch_add(&meter->work, work);
    bool is_due = before % WORK_BETWEEN_REPORTS + work >= WORK_BETWEEN_REPORTS;
    return !(is_due || meter->cancelled) || meter_poll(meter, error);
}

bool source_open(const source *file, source_stream *out, read_error *error) {
    *out = (source_stream){file->bytes ? NULL : file_open_to_read(file->path), file->bytes,
                           file->size, 0, file->start};
    if (!source_is_open(out) || (file->start > 0 && !source_seek(out, 0))) {
        read_fail_system(error, "open");
        source_close(out);
        return false;
    }
    return true;
}

void source_close(source_stream *stream) {
    if (stream->on_disk) {
        fclose(stream->on_disk);
    }
    *stream = (source_stream){0};
}

size_t source_take(source_stream *stream, void *bytes, size_t most) {
    if (stream->on_disk) {
        return fread(bytes, 1, most, stream->on_disk);
    }
    size_t count = stream->size - stream->at < most ? (size_t)(stream->size - stream->at) : most;
    memcpy(bytes, stream->bytes + stream->at, count);
    stream->at += count;
    return count;
}

bool source_take_if(source_stream *stream, char byte) {
    if (!stream->on_disk) {
        bool is_next = stream->at < stream->size && stream->bytes[stream->at] == byte;
        stream->at += is_next;
        return is_next;
    }
    int next = getc(stream->on_disk);
    if (next != byte) {
        ungetc(next, stream->on_disk);
    }
    return next == byte;
}

bool source_seek(source_stream *stream, uint64_t offset) {
    stream->at = offset < stream->size ? offset : stream->size;
    return !stream->on_disk || file_seek(stream->on_disk, stream->start + offset);
}

bool source_read(const source *file, file_data *out, read_error *error) {
    *out = (file_data){0};
    if (file->bytes) {
        return file_check_fetched(file->bytes, (size_t)file->size, error) &&
               file_copy(file->bytes, (size_t)file->size, out, error);
    }
    source_stream stream;
    bool read = source_open(file, &stream, error) &&
                file_read_stream(stream.on_disk, &(ov2_progress){report, file->meter}, out, error);
    source_close(&stream);
    return read;
}

bool source_view(const source *file, pool *memory, const uint8_t **bytes, size_t *size,
                 read_error *error) {
    if (file->bytes) {
        *bytes = file->bytes;
        *size = (size_t)file->size;
        return file_check_fetched(*bytes, *size, error);
    }
    file_data data;
    if (!source_read(file, &data, error)) {
        return false;
    }
    if (!pool_adopt(memory, data.bytes)) {
        free(data.bytes);
        return read_fail_memory(error);
    }
    *bytes = (const uint8_t *)data.bytes;
    *size = data.size;
    return true;
}
