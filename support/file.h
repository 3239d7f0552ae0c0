/* Whole files in memory. */
#ifndef SUPPORT_FILE_H
#define SUPPORT_FILE_H

#include "support/read_error.h"

#include <stddef.h>
#include <stdio.h>

/* A NUL follows the last byte. The caller frees `bytes`. */
typedef struct file_data {
    char *bytes;
    size_t size;
} file_data;

/* On failure *out holds nothing to free. */
bool file_read(const char *path, file_data *out, read_error *error);
bool file_copy(const void *bytes, size_t size, file_data *out, read_error *error);

/* The same. The hook may be NULL. */
bool file_read_stream(FILE *stream, const ov2_progress *progress, file_data *out,
                      read_error *error);

/* Fails if the hook cancels. */
bool file_report_progress(const ov2_progress *progress, double done, read_error *error);

/* The size of a text without the few NULs or Ctrl-Zs that some programs end a file with. A long run
 * of them stays, since that is what a write that was cut short leaves. */
size_t file_unpadded_size(const char *bytes, size_t size);

/* Drops such padding and a byte order mark, and turns UTF-16 into UTF-8. Fails on a NUL, which no
 * text has. The caller frees the bytes either way. */
bool file_decode_text(file_data *data, read_error *error);

/* Whether a text that starts with these bytes is UTF-16, with a byte order mark or without. */
bool file_is_utf16(const char *bytes, size_t size);

/* Fails if the bytes, which start on that line, hold a NUL. */
bool file_check_text(const char *bytes, size_t size, size_t line, read_error *error);

/* Fails if the bytes are what Git LFS leaves in a file's place. */
bool file_check_fetched(const void *bytes, size_t size, read_error *error);

/* Whether this is the last byte of an LF, a CR LF or a CR. */
static inline bool file_ends_line(const char *at) {
    return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

/* Counts from 1. */
size_t file_line_of(const char *text, const char *at);

/* Ends the text's first line with a NUL, returns it, and moves *text to the next. */
char *file_take_line(char **text);

#endif
