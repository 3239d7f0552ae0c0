/* The lines of a baseline file. Every release must go on reading version 1. */
#ifndef CLI_BASELINE_LINE_H
#define CLI_BASELINE_LINE_H

#include "cli/baseline/entry.h"

#define BASELINE_HEADER "{\"overlap2d_baseline\": 1}"

/* Whether the line is a header, of any version. */
bool is_header(const char *line);

/* Fails unless the line is the header of a version that can be read. */
bool check_header(const char *line, read_error *error);

/* The entry points to the line, and into the pool. */
bool parse_entry(pool *memory, const char *line, entry *out, read_error *error);

/* With no line end. NULL when out of memory. */
const char *format_entry(pool *memory, const entry *one);

#endif
