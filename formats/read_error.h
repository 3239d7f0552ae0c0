#ifndef FORMATS_READ_ERROR_H
#define FORMATS_READ_ERROR_H

#include <stdbool.h>

/* The place and the cause, such as "line 12: vertex 9 does not exist". The caller adds the file's
 * name. It may quote bytes of the file, so it is escaped like any other text from a user. */
typedef struct read_error {
    char message[512];
} read_error;

/* Sets the message and returns false, so that a reader can `return read_fail(...)`. */
bool read_fail(read_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The message for a file that needs an optional library. */
#define READ_LACKS(library, package)                                                 \
    "this build lacks " library ", which is needed to read it; install it (" package \
    " on Debian) and build again"

bool read_fail_memory(read_error *error);

/* "cannot ACTION: " and the system's words for errno. */
bool read_fail_system(read_error *error, const char *action);

#endif
