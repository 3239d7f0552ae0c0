/* The statements of an OBJ or MTL file, read a piece at a time so that the text, which is larger
 * than the model, is never all in memory. */
#ifndef FORMATS_OBJ_LINES_H
#define FORMATS_OBJ_LINES_H

#include "formats/source.h"
#include "support/list.h"

/* This many bytes can be read from any place in a statement, even its end. */
enum {
    OBJ_PADDING = 8
};

/* Bytes of a file, from the start of a statement. */
typedef struct obj_span {
    uint64_t start, end;
} obj_span;

#define OBJ_WHOLE_FILE ((obj_span){0, UINT64_MAX})

typedef struct obj_lines {
    source_stream stream; /* closed once all of it has been read */
    work_meter *meter;
    uint64_t unread; /* bytes of the span */
    list text;       /* with zeros after it, and a line feed ending every whole line */
    size_t start;    /* of the text not yet given out */
    size_t passed;   /* lines given out */
    size_t number;   /* of the line on which the last statement began, from 1 */
    read_error *error;
} obj_lines;

/* To be closed whether or not it succeeds. */
bool obj_lines_open(obj_lines *lines, const source *file, obj_span span, size_t lines_before,
                    read_error *error);
void obj_lines_close(obj_lines *lines);

/* The next line, joined to its continuations and with no blanks at either end; NULL after the last.
 * The caller may write to it until the next call. */
bool obj_lines_next(obj_lines *lines, char **statement);

static inline bool obj_is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline char *obj_skip_blanks(char *text) {
    while (obj_is_blank(*text)) {
        text++;
    }
    return text;
}

/* Ends the first word with a NUL, and returns the start of the second. */
static inline char *obj_split_word(char *text) {
    while (*text && !obj_is_blank(*text)) {
        text++;
    }
    if (*text) {
        *text++ = '\0';
    }
    return obj_skip_blanks(text);
}

#endif
