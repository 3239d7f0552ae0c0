/* The lines of a baseline file. Every release must go on reading version 1. */
#ifndef REPORT_BASELINE_LINE_H
#define REPORT_BASELINE_LINE_H

#include "report/baseline/entry.h"

#define BASELINE_HEADER "{\"overlap2d_baseline\": 1}"

/* Gives 0 if the line is no header. Fails only when out of memory. */
bool read_version(const char *line, double *version, read_error *error);

/* Fails unless it is one that can be read. */
bool check_version(double version, read_error *error);

/* The entry points to the line, and into the pool. */
bool parse_entry(pool *memory, const char *line, entry *out, read_error *error);

/* With no line end, and with the keys that the user added to the earlier line, which may be NULL.
 * NULL when out of memory. */
const char *format_entry(pool *memory, const entry *one, const char *earlier);

#endif
