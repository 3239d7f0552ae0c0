#ifndef SUPPORT_UTF8_H
#define SUPPORT_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* For a character that cannot be given. */
#define UTF8_REPLACEMENT 0xfffdu

/* Writes one to four bytes and returns their end. */
char *utf8_encode(char *out, uint32_t code_point);

/* The bytes in the first character of a NUL-terminated text; 0 if it is not valid UTF-8. */
size_t utf8_character_size(const char *text);

/* How many bytes of a NUL-terminated text fit in `most`, without part of a character at the end. */
int utf8_fitting_size(const char *text, size_t most);

/* The two arguments of a "%.*s" that quotes the start of a text. */
#define UTF8_EXCERPT(text, most) utf8_fitting_size(text, most), (text)

/* Drops the part of a character that snprintf may leave at the end of a full buffer. */
void utf8_mend_end(char *buffer, size_t size);

/* The bytes in a NUL-terminated text's byte order mark; 0 if it has none. */
size_t utf8_mark_size(const char *text);

#endif
