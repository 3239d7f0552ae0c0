/* Decides which of a file's findings its entries accept. */
#ifndef REPORT_BASELINE_MATCH_H
#define REPORT_BASELINE_MATCH_H

#include "report/baseline/entry.h"

typedef struct matching {
    const entry *entries; /* in the order of compare_entries */
    size_t entry_count;
    const entry *findings;
    size_t finding_count;
    const ov2_report *report; /* which has their faces */

    /* These are filled in, from the pool. */
    bool *accepted;      /* by finding */
    const entry **twins; /* by finding: the entry that it still is, but for its severity; or NULL */
    bool *matched, *paired; /* by entry: it accepts something; it is a twin */
} matching;

/* False when out of memory. */
bool match_findings(pool *memory, matching *match);

/* For qsort. */
int compare_entries(const void *first, const void *second);

#endif
