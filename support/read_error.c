#include "support/read_error.h"

#include <errno.h>
#include <string.h>

bool read_mark(read_error *error, ov2_status status, ov2_cause cause) {
    error->status = status;
    error->cause = cause;
    return false;
}

bool read_fail(read_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_text_list(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return read_mark(error, OV2_ERROR_FORMAT, OV2_CAUSE_OTHER);
}

bool read_fail_from(read_error *error, const read_error *inner, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_text_list(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return read_mark(error, inner->status, inner->cause);
}

static bool fail_with(read_error *error, ov2_status status, const char *message) {
    return read_fail(error, "%s", message) || read_mark(error, status, OV2_CAUSE_OTHER);
}

bool read_fail_argument(read_error *error, const char *why) {
    return fail_with(error, OV2_ERROR_ARGUMENT, why);
}

bool read_fail_memory(read_error *error) {
    return fail_with(error, OV2_ERROR_MEMORY, ov2_status_text(OV2_ERROR_MEMORY));
}

bool read_fail_cancelled(read_error *error) {
    return fail_with(error, OV2_ERROR_CANCELLED, ov2_status_text(OV2_ERROR_CANCELLED));
}

bool read_fail_output(read_error *error, const output *out) {
    return out->sink_failed ? fail_with(error, OV2_ERROR_FILE, "the sink refused the bytes")
                            : read_fail_memory(error);
}

/* These end up in reports, and strerror follows the system and the locale. */
const char *describe_errno(int code) {
    static const struct {
        int code;
        const char *words;
    } usual[] = {
        {ENOENT, "No such file or directory"}, {EACCES, "Permission denied"},
        {EPERM, "Operation not permitted"},    {EISDIR, "Is a directory"},
        {ENOTDIR, "Not a directory"},          {ELOOP, "Too many levels of symbolic links"},
        {ENAMETOOLONG, "File name too long"},  {EIO, "Input/output error"},
        {EBUSY, "Device or resource busy"},    {EMFILE, "Too many open files"},
        {ENOMEM, "Cannot allocate memory"}};
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++) {
        if (usual[i].code == code) {
            return usual[i].words;
        }
    }
    return strerror(code);
}

bool read_fail_system(read_error *error, const char *action) {
    int code = errno;
    return read_fail(error, "cannot %s: %s", action, describe_errno(code)) ||
           read_mark(error, code == ENOMEM ? OV2_ERROR_MEMORY : OV2_ERROR_FILE, OV2_CAUSE_OTHER);
}
