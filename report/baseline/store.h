/* A baseline in memory. */
#ifndef REPORT_BASELINE_STORE_H
#define REPORT_BASELINE_STORE_H

#include "report/baseline/entry.h"
#include "support/list.h"

/* A line for the next version of the file. */
typedef struct new_line {
    const char *file, *text;
    size_t update; /* which call of ov2_baseline_record gave it, from 1; 0 if it is only kept */
} new_line;

struct ov2_baseline {
    const char *origin; /* paths in it start from the folder that holds this */
    list entries;       /* of entry, in the order of compare_entries */
    list models;        /* const char *: the files of those, each once */
    bool *replaced;     /* by entry */
    list new_lines;
    size_t update_count;
    bool update_failed;
    pool *memory;
};

/* False when out of memory. */
bool add_new_line(ov2_baseline *known, new_line line);

#endif
