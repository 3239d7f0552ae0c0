/* The values that an option takes. */
#ifndef SUPPORT_VALUE_RANGE_H
#define SUPPORT_VALUE_RANGE_H

#include <stdbool.h>

/* A word that stands for a number. A list of them ends with a NULL word. */
typedef struct choice {
    const char *word;
    double value;
} choice;

typedef struct value_range {
    double least, most; /* both 0 if only choices will do */
    bool whole;
    const choice *choices; /* may be NULL */
} value_range;

typedef struct range_words {
    char text[256];
} range_words;

/* These three leave *out alone unless the value is in the range. The last takes either form. */
bool range_take_word(const value_range *range, const char *word, double *out);
bool range_take_number(const value_range *range, double number, double *out);
bool range_read(const value_range *range, const char *text, double *out);

/* Such as "m, cm or a number from 1 to 10". */
range_words range_describe(const value_range *range);

#endif
