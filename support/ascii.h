/* Letters in either case. The C library's calls follow the locale, and in Turkish "I" is not "i".
 */
#ifndef SUPPORT_ASCII_H
#define SUPPORT_ASCII_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline char ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Whether the first `most` bytes are the same in all but case. */
static inline bool ascii_same_start(const char *a, const char *b, size_t most) {
    for (size_t i = 0; i < most && (a[i] || b[i]); i++) {
        if (ascii_lower(a[i]) != ascii_lower(b[i])) {
            return false;
        }
    }
    return true;
}

static inline bool ascii_same(const char *a, const char *b) {
    return ascii_same_start(a, b, SIZE_MAX);
}

/* -1 if it is no hexadecimal digit. */
static inline int ascii_hex_value(char c) {
    c = ascii_lower(c);
    return c >= '0' && c <= '9' ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

#endif
