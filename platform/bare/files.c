/* WebAssembly has no files. Models come from memory. */
#include "platform/files.h"

#include <errno.h>

bool file_examine(const char *path, file_facts *out) {
    (void)path;
    return file_examine_stream(NULL, out);
}

bool file_examine_stream(FILE *stream, file_facts *out) {
    (void)stream;
    *out = (file_facts){0};
    errno = ENOENT;
    return false;
}

FILE *file_open_to_read(const char *path) {
    (void)path;
    errno = ENOENT;
    return NULL;
}

bool file_seek(FILE *stream, uint64_t offset) {
    (void)stream, (void)offset;
    errno = EBADF;
    return false;
}

bool path_resolve(const char *path, char real[PATH_SIZE]) {
    (void)path;
    real[0] = '\0';
    errno = ENOENT;
    return false;
}
