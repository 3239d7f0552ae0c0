#include "formats/read_error.h"

#include "formats/utf8.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool read_fail(read_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    utf8_mend_end(error->message, sizeof error->message);
    return false;
}

bool read_fail_memory(read_error *error) {
    return read_fail(error, "out of memory");
}

bool read_fail_system(read_error *error, const char *action) {
    char cause[128] = "unknown error";
    strerror_r(errno, cause, sizeof cause);
    return read_fail(error, "cannot %s: %s", action, cause);
}
