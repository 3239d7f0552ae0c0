#ifndef SUPPORT_READ_ERROR_H
#define SUPPORT_READ_ERROR_H

#include "support/output.h"

/* Its message is the place and the cause, such as "line 12: vertex 9 does not exist". The caller
 * adds the file's name. */
typedef ov2_model_error read_error;

/* Each of these sets the error and returns false, so that a reader can `return read_fail(...)`.
 * This one is for a fault in the file's contents. */
bool read_fail(read_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Gives the failure that has just been worded another status: `read_fail(...) || read_mark(...)`.
 */
bool read_mark(read_error *error, ov2_status status, ov2_cause cause);

/* Words an inner failure anew, and keeps its status and cause. */
bool read_fail_from(read_error *error, const read_error *inner, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

bool read_fail_argument(read_error *error, const char *why);
bool read_fail_memory(read_error *error);
bool read_fail_cancelled(read_error *error);

/* For an output whose sink refused, or else for want of memory. */
bool read_fail_output(read_error *error, const output *out);

/* "cannot ACTION: " and the words for errno. */
bool read_fail_system(read_error *error, const char *action);

/* The same words on every system and under every locale, for all the usual codes. */
const char *describe_errno(int code);

/* The end of a public call, whose own error may be NULL. */
static inline ov2_status read_status(bool ok, const read_error *own, ov2_model_error *error) {
    if (!ok && error) {
        *error = *own;
    }
    return ok ? OV2_OK : own->status;
}

#endif
