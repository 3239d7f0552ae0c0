/* A file of accepted findings. docs/pipelines.md has the format and the rules. Each call complains
 * of its own failure. */
#ifndef CLI_BASELINE_BASELINE_H
#define CLI_BASELINE_BASELINE_H

#include "cli/report.h"

typedef struct baseline baseline;

/* NULL on failure. */
baseline *read_baseline(const char *path);

/* As read_baseline, but the file may be absent or empty. */
baseline *read_baseline_to_update(const char *path);

/* These two fill in what an audited file's result says of the baseline. */
bool apply_baseline(const baseline *known, file_result *result);
bool accept_every_finding(file_result *result);

/* Puts an audited file's findings in place of the entries that this audit could have found. */
bool update_baseline(baseline *known, const file_result *result);

bool write_baseline(baseline *known);

/* Says so on standard error, if entries name files that are gone. */
void tell_of_absent_files(const baseline *known);

/* Accepts NULL. */
void free_baseline(baseline *known);

#endif
