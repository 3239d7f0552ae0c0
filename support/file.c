#include "support/file.h"

#include "platform/files.h"
#include "support/list.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAST_READ = 4096,
    MOST_READ = 1 << 22 /* between two calls of a progress hook */
};

bool file_report_progress(const ov2_progress *progress, double done, read_error *error) {
    return !progress || !progress->report || progress->report(progress->user, done) ||
           read_fail_cancelled(error);
}

bool file_check_fetched(const void *bytes, size_t size, read_error *error) {
    static const char sign[] = "version https://git-lfs";
    return size < strlen(sign) || memcmp(bytes, sign, strlen(sign)) != 0 ||
           read_fail(error, "this is a Git LFS pointer, not the file itself; run git lfs pull");
}

static size_t expected_size(FILE *stream) {
    file_facts facts;
    bool known = file_examine_stream(stream, &facts) && facts.kind == FILE_KIND_REGULAR;
    return known ? (size_t)facts.size : 0;
}

/* Ends on a short read, which leaves room for the NUL. */
static bool read_to_end(FILE *stream, const ov2_progress *progress, list *bytes,
                        read_error *error) {
    size_t growth = expected_size(stream) + LEAST_READ, asked, count;
    do {
        if (bytes->count == bytes->capacity && !list_reserve(bytes, growth, 1)) {
            return read_fail_memory(error);
        }
        if (!file_report_progress(progress, 0, error)) {
            return false;
        }
        size_t room = bytes->capacity - bytes->count;
        asked = room < MOST_READ ? room : MOST_READ;
        count = fread((char *)bytes->items + bytes->count, 1, asked, stream);
        bytes->count += count;
    } while (count == asked);
    ((char *)bytes->items)[bytes->count] = '\0';
    return !ferror(stream) || read_fail_system(error, "read");
}

bool file_read_stream(FILE *stream, const ov2_progress *progress, file_data *out,
                      read_error *error) {
    *out = (file_data){0};
    list bytes = {0};
    if (!read_to_end(stream, progress, &bytes, error) ||
        !file_check_fetched(bytes.items, bytes.count, error)) {
        free(bytes.items);
        return false;
    }
    *out = (file_data){bytes.items, bytes.count};
    return true;
}

bool file_read(const char *path, file_data *out, read_error *error) {
    *out = (file_data){0};
    FILE *stream = file_open_to_read(path);
    if (!stream) {
        return read_fail_system(error, "open");
    }
    bool read = file_read_stream(stream, NULL, out, error);
    fclose(stream);
    return read;
}

bool file_copy(const void *bytes, size_t size, file_data *out, read_error *error) {
    *out = (file_data){size < SIZE_MAX ? calloc(size + 1, 1) : NULL, size};
    if (out->bytes && size > 0) {
        memcpy(out->bytes, bytes, size);
    }
    return out->bytes || read_fail_memory(error);
}
