/* Numbers as spreadsheets show them: 1234.5, 1234,5, 1.234,5, 1 234,5. A mark is '.' or ','. */
#ifndef FORMATS_CSV_LOCAL_NUMBER_H
#define FORMATS_CSV_LOCAL_NUMBER_H

#include "support/number.h"

#include <stdbool.h>

/* Reads a whole text as a finite number with this decimal mark. The other mark, a space or an
 * apostrophe may set off thousands. */
bool local_number_parse(const char *text, char mark, double *value);

/* The decimal mark, if the text is a number with only one of the two; otherwise 0. */
char local_number_mark(const char *text);

/* True of 1.234 and 1,234, whose value depends on the mark. */
bool local_number_is_ambiguous(const char *text);

/* As number_format. With `unambiguous`, 1.234 is written 1.2340. */
number_text local_number_format(double value, char mark, bool unambiguous);

#endif
