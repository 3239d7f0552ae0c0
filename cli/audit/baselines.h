/* The files of --baseline and --write-baseline. Each call complains of a failure and returns
 * false. */
#ifndef CLI_AUDIT_BASELINES_H
#define CLI_AUDIT_BASELINES_H

#include "overlap2d/model.h"

/* Zeroed, it is not wanted. */
typedef struct baseline_file {
    const char *path;
    bool is_stream; /* a pipe, whose entries start from the working directory */
    ov2_baseline *baseline;
    bool is_incomplete; /* a record failed */
} baseline_file;

/* These two accept a NULL path. The file to update may be absent or empty. */
bool open_known_baseline(baseline_file *file, const char *path);
bool open_baseline_to_update(baseline_file *file, const char *path);

/* With only a baseline to write, the model is judged as it will be by that. */
bool use_baselines(const baseline_file *known, baseline_file *updated, const char *path,
                   ov2_verdict *verdict);

bool save_baseline(const baseline_file *file);

/* Says so on standard error, if entries name files that are gone. */
void tell_of_absent_files(const baseline_file *file);

#endif
