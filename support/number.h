/* The one parser and the one printer of decimal numbers. */
#ifndef SUPPORT_NUMBER_H
#define SUPPORT_NUMBER_H

/* Reads a decimal such as -1, +.5, 2. or 1e-3 from the start of a NUL-terminated text, correctly
 * rounded whatever the locale. Returns the end of it, or NULL if there is none there. "nan", "inf"
 * and hexadecimal are not numbers; a decimal too large for a double is read as infinity. */
const char *number_parse(const char *text, double *value);

typedef struct number_text {
    char text[32];
} number_text;

/* The fewest digits that read back as the same double, whatever the locale: 0.1, -0, 250, 1.5e-7.
 * There is an exponent only below 1e-5 and from 1e16 on. What is not finite is nan, inf or -inf. */
number_text number_format(double value);

#endif
