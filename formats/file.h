/* Whole files in memory. */
#ifndef FORMATS_FILE_H
#define FORMATS_FILE_H

#include "formats/read_error.h"

#include <stddef.h>
#include <stdio.h>

/* A NUL follows the last byte. The caller frees `bytes`. */
typedef struct file_data {
    char *bytes;
    size_t size;
} file_data;

/* For reading; NULL on failure. */
FILE *file_open(const char *path, read_error *error);

/* On failure *out holds nothing to free. */
bool file_read(const char *path, file_data *out, read_error *error);
bool file_read_stream(FILE *stream, file_data *out, read_error *error);

/* Drops a byte order mark and turns UTF-16 into UTF-8. Fails on a NUL, which no text has.
 * The caller frees the bytes either way. */
bool file_decode_text(file_data *data, read_error *error);

/* Whether a text that starts with these bytes is UTF-16, with a byte order mark or without. */
bool file_is_utf16(const char *bytes, size_t size);

/* Fails if the bytes hold a NUL. */
bool file_check_text(const char *bytes, size_t size, read_error *error);

#endif
