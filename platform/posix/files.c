#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= PATH_SIZE, "realpath must fit its answer in a path");

static file_facts facts_of(const struct stat *status) {
    file_kind kind = S_ISREG(status->st_mode)   ? FILE_KIND_REGULAR
                     : S_ISDIR(status->st_mode) ? FILE_KIND_FOLDER
                                                : FILE_KIND_SPECIAL;
    return (file_facts){kind, (uint64_t)status->st_size, (uint64_t)status->st_dev, status->st_ino};
}

bool file_examine(const char *path, file_facts *out) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    *out = exists ? facts_of(&status) : (file_facts){0};
    return exists;
}

bool file_examine_stream(FILE *stream, file_facts *out) {
    struct stat status;
    bool exists = fstat(fileno(stream), &status) == 0;
    *out = exists ? facts_of(&status) : (file_facts){0};
    return exists;
}

/* A process that another thread starts must not inherit it. */
FILE *file_open_to_read(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (descriptor >= 0 && !stream) {
        close(descriptor);
        errno = ENOMEM;
    }
    return stream;
}

bool file_seek(FILE *stream, uint64_t offset) {
    return fseeko(stream, (off_t)offset, SEEK_SET) == 0;
}

bool path_resolve(const char *path, char real[PATH_SIZE]) {
    return realpath(path, real) != NULL;
}
