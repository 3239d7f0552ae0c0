/* The words of a NUL-terminated text, between blanks and line ends. */
#ifndef FORMATS_WORDS_H
#define FORMATS_WORDS_H

#include "support/pool.h"
#include "support/read_error.h"

typedef struct words {
    const char *at;
    size_t line; /* from 1 */
    read_error *error;
} words;

/* Moves to the next word; false at the end of the text. */
bool words_remain(words *text);

/* Moves past the next word if it is this one, in any case. */
bool words_take(words *text, const char *word);

/* As above, but fails if it is not. */
bool words_expect(words *text, const char *word);

/* Moves past the next word, whatever it is. */
void words_skip(words *text);

/* Fails unless the next word is a finite number. */
bool words_number(words *text, double *value);

/* Moves to the end of the line, and copies what it passes, without the blanks at either end. NULL
 * when out of memory. */
char *words_rest_of_line(words *text, pool *memory);

/* "line 3: expected WHAT, not ..." */
bool words_fail_expected(words *text, const char *what);

#endif
