#ifndef FORMATS_UTF8_H
#define FORMATS_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* Writes one to four bytes and returns their end. */
char *utf8_encode(char *out, uint32_t code_point);

/* The bytes in the first character of a NUL-terminated text; 0 if it is not valid UTF-8. */
size_t utf8_character_size(const char *text);

/* The bytes in a NUL-terminated text's byte order mark; 0 if it has none. */
size_t utf8_mark_size(const char *text);

#endif
