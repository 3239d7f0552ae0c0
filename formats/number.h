/* The one parser of decimal numbers. */
#ifndef FORMATS_NUMBER_H
#define FORMATS_NUMBER_H

/* Reads a decimal such as -1, +.5, 2. or 1e-3 from the start of a NUL-terminated text, correctly
 * rounded whatever the locale. Returns the end of it, or NULL if there is none there. "nan", "inf"
 * and hexadecimal are not numbers; a decimal too large for a double is read as infinity. */
const char *number_parse(const char *text, double *value);

#endif
