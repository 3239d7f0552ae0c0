/* A baseline in memory. */
#ifndef CLI_BASELINE_STORE_H
#define CLI_BASELINE_STORE_H

#include "cli/baseline/baseline.h"
#include "cli/baseline/entry.h"
#include "formats/list.h"

/* A line for the next version of the file. */
typedef struct new_line {
    const char *file, *text;
    size_t update; /* which call of update_baseline gave it, from 1; 0 if it is only kept */
} new_line;

struct baseline {
    const char *path;
    const char *origin; /* paths in it start from the folder that holds this */
    list entries;       /* of entry, in the order of compare_entries */
    bool *replaced;     /* by entry */
    list new_lines;
    size_t update_count;
    bool update_failed;
    pool *memory;
};

/* False when out of memory. */
bool add_new_line(baseline *known, new_line line);

#endif
