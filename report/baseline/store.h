/* A baseline in memory. */
#ifndef REPORT_BASELINE_STORE_H
#define REPORT_BASELINE_STORE_H

#include "report/baseline/entry.h"
#include "support/list.h"
#include "support/name_table.h"

/* A line for the next version of the file. */
typedef struct new_line {
    const char *file, *text;
    size_t previous; /* the place of the line before it for the same file, from 1; or 0 */
    bool replaced;   /* by a later record */
} new_line;

struct ov2_baseline {
    const char *origin; /* paths in it start from the folder that holds this */
    list entries;       /* of entry, in the order of compare_entries */
    list models;        /* const char *: the files of those, each once */
    bool *replaced;     /* by entry */
    list new_lines;
    name_table recorded; /* the files of those */
    list last_lines;     /* size_t, for each of them: the place of its last line, from 1; or 0 */
    bool update_failed;
    pool *memory;
};

#endif
