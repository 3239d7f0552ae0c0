/* Bytes on their way to a sink, or gathered in memory. A failure is remembered, so a run of writes
 * needs one check, at its end. */
#ifndef SUPPORT_OUTPUT_H
#define SUPPORT_OUTPUT_H

#include "overlap2d/model.h"
#include "support/list.h"

#include <stdarg.h>

enum {
    OUTPUT_PIECE_SIZE = 1 << 14 /* bytes that are held for one call of a sink */
};

/* Zeroed, it gathers all that it is given in `held`. The owner frees held.items either way. */
typedef struct output {
    ov2_sink sink;
    list held; /* bytes */
    bool sink_failed, out_of_memory;
} output;

void out_bytes(output *out, const void *bytes, size_t size);
void out_text(output *out, const char *text);

static inline void out_char(output *out, int c) {
    unsigned char byte = (unsigned char)c;
    if (out->held.count < out->held.capacity) {
        ((unsigned char *)out->held.items)[out->held.count++] = byte;
    } else {
        out_bytes(out, &byte, 1);
    }
}

/* As printf in the C locale, whatever the host's is. It knows %s, %c, %d, %u and %x with a
 * width, and %f, %g and %Lg with a precision. */
void out_format(output *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The same, into a buffer. What does not fit is cut off between characters. */
void format_text(char *text, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void format_text_list(char *text, size_t size, const char *format, va_list arguments);

/* Gives the sink what is held. True if nothing has ever been lost. */
bool out_flush(output *out);

/* All that was gathered, with a NUL after it; NULL if memory ran out. */
char *out_gathered(output *out);

#endif
