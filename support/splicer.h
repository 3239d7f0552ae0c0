/* Replaces stretches of a text file, and leaves every other byte of it as it was. */
#ifndef SUPPORT_SPLICER_H
#define SUPPORT_SPLICER_H

#include "support/file.h"

typedef struct splicer {
    file_data text; /* as file_decode_text gives it */
    bool has_mark, is_utf16, is_big_endian;
    const char *padding; /* in the bytes that it was opened with, after the text */
    size_t padding_size;
    list splices;
    output added; /* the new text of each splice in turn */
} splicer;

/* To be closed whether or not it succeeds. */
bool splicer_open(splicer *out, const void *bytes, size_t size, read_error *error);
void splicer_close(splicer *file);

/* What is written to the result, until the next call, takes the place of the text from start to
 * end. Splices may come in any order, but must not overlap. Insertions at one place stay in order.
 */
output *splice(splicer *file, size_t start, size_t end);

/* Writes the whole, in the encoding that it had. False when out of memory. */
bool splicer_write(splicer *file, output *out);

#endif
