#include "base/error.h"

#include <stdarg.h>

const char *ov2_status_text(ov2_status status) {
    switch (status) {
    case OV2_OK:
        return "no error";
    case OV2_ERROR_ARGUMENT:
        return "an argument is not valid";
    case OV2_ERROR_NOT_FINITE:
        return "a number is NaN or infinite";
    case OV2_ERROR_SHAPE:
        return "a shape is not valid";
    case OV2_ERROR_STALE:
        return "a handle is stale";
    case OV2_ERROR_MEMORY:
        return "out of memory";
    case OV2_ERROR_LIMIT:
        return "the input is too large";
    case OV2_ERROR_CANCELLED:
        return "cancelled";
    case OV2_ERROR_FILE:
        return "a file could not be read or written";
    case OV2_ERROR_FORMAT:
        return "a file's contents are not valid";
    case OV2_ERROR_UNSUPPORTED:
        return "this build lacks a format or codec";
    }
    return "unknown status";
}

static size_t append(ov2_error *error, size_t length, const char *text) {
    while (*text && length + 1 < sizeof error->message) {
        error->message[length++] = *text++;
    }
    return length;
}

static size_t append_number(ov2_error *error, size_t length, size_t number) {
    char digits[24] = {0};
    char *first = digits + sizeof digits - 1;
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return append(error, length, first);
}

void ov2_set_error(ov2_error *error, ov2_status status, const char *format, ...) {
    if (!error) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    size_t length = 0;
    for (; *format; format++) {
        if (format[0] == '%' && format[1] == 's') {
            length = append(error, length, va_arg(arguments, const char *));
            format += 1;
        } else if (format[0] == '%' && format[1] == 'z') {
            length = append_number(error, length, va_arg(arguments, size_t));
            format += 2;
        } else {
            length = append(error, length, (const char[]){*format, 0});
        }
    }
    va_end(arguments);
    error->status = status;
    error->message[length] = 0;
}
