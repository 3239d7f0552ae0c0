/* Writes a file whole or not at all. */
#ifndef PLATFORM_WHOLE_FILE_H
#define PLATFORM_WHOLE_FILE_H

#include "platform/files.h"

#include <errno.h>

/* Need not check its writes: the stream remembers a failure. Returns 0, or the errno of a failure
 * of its own. */
typedef int file_writer(FILE *out, void *context);

/* Writes beside the file and then renames, so that a failure or Ctrl-C leaves what was there. The
 * file keeps its permissions, or on Windows takes its folder's. A symbolic link is followed.
 * Devices and pipes are written directly. Returns 0, or an errno. For one thread at a time, and
 * only in a command: it may catch signals. */
int write_whole_file(const char *path, file_writer *writer, void *context);

/* The path that write_whole_file would replace or create. */
bool find_file_to_write(const char *path, char target[PATH_SIZE]);

/* For each system's write_whole_file. These return 0, or the errno of the first failure. */
static inline int fill_file(FILE *out, file_writer *writer, void *context) {
    errno = 0;
    int fault = writer(out, context);
    return fflush(out) == 0 && !ferror(out) ? fault : errno ? errno : EIO;
}

static inline int close_file(FILE *out, int fault) {
    return fclose(out) == 0 || fault ? fault : errno;
}

#endif
