#include "support/pattern.h"

#include <stdint.h>
#include <string.h>

/* Moves past a class such as "[:digit:]", if one is here. */
static bool take_class(const char **pattern, uint8_t byte, bool *holds) {
    /* Each has pairs of a first and a last byte. */
    static const char *const classes[][2] = {{"[:alnum:]", "09AZaz"},
                                             {"[:alpha:]", "AZaz"},
                                             {"[:blank:]", "\t\t  "},
                                             {"[:digit:]", "09"},
                                             {"[:cntrl:]", "\1\37\177\177"},
                                             {"[:graph:]", "!~"},
                                             {"[:lower:]", "az"},
                                             {"[:print:]", " ~"},
                                             {"[:punct:]", "!/:@[`{~"},
                                             {"[:space:]", "\t\r  "},
                                             {"[:upper:]", "AZ"},
                                             {"[:xdigit:]", "09AFaf"}};
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
        if (!strncmp(*pattern, classes[i][0], strlen(classes[i][0]))) {
            for (const char *range = classes[i][1]; *range; range += 2) {
                *holds |= byte >= range[0] && byte <= range[1];
            }
            *pattern += strlen(classes[i][0]);
            return true;
        }
    }
    return false;
}

static uint8_t take_byte(const char **pattern) {
    *pattern += **pattern == '\\' && (*pattern)[1];
    return (uint8_t) * (*pattern)++;
}

/* From just after the "[". Returns what follows the "]", or NULL if there is none. */
static const char *match_set(const char *pattern, uint8_t byte, bool *matches) {
    bool negated = *pattern == '!' || *pattern == '^', holds = false;
    pattern += negated;
    for (const char *first = pattern; *pattern != ']' || pattern == first;) {
        if (!*pattern) {
            return NULL;
        }
        if (take_class(&pattern, byte, &holds)) {
            continue;
        }
        uint8_t low = take_byte(&pattern), high = low;
        if (pattern[0] == '-' && pattern[1] && pattern[1] != ']') {
            pattern++;
            high = take_byte(&pattern);
        }
        holds |= byte >= low && byte <= high;
    }
    *matches = holds != negated;
    return pattern + 1;
}

/* Returns the rest of the pattern if its first element matches the byte; otherwise NULL. */
static const char *match_one(const char *pattern, uint8_t byte) {
    bool matches;
    const char *rest = *pattern == '[' ? match_set(pattern + 1, byte, &matches) : NULL;
    if (rest) {
        return matches ? rest : NULL;
    }
    if (!*pattern || !strcmp(pattern, "\\")) {
        return NULL;
    }
    rest = pattern;
    return take_byte(&rest) == byte || *pattern == '?' ? rest : NULL;
}

/* After a mismatch, the last star takes one more byte, and the rest is tried again. So the work is
 * at most the product of the lengths. */
bool pattern_matches(const char *pattern, const char *text) {
    const char *after_star = NULL, *star_end = NULL;
    while (*text) {
        const char *rest = *pattern == '*' ? NULL : match_one(pattern, (uint8_t)*text);
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (rest) {
            pattern = rest;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}
