/* The options of check, uv, zfight and fix. */
#ifndef CLI_AUDIT_SETTINGS_H
#define CLI_AUDIT_SETTINGS_H

#include "cli/audit/patterns.h"
#include "cli/command.h"
#include "overlap2d/model.h"
#include "support/list.h"

typedef struct audit_settings {
    /* Each model's own settings, from the project, go over these two. */
    ov2_audit_options audit;
    ov2_model_options reading;
    list allowed_folders; /* owns the array in `reading` */
    ov2_project *project;
    pattern_tally *patterns;
    const char *config;
    bool no_config;
    double time_limit; /* seconds for each file; may be infinite */
    size_t jobs;

    char **paths;
    size_t path_count;
    const char *files_from;
    bool skip_faceless, together;
    const char *baseline, *write_baseline;

    ov2_writer_options style;
    bool json, jsonl;
    bool quiet; /* standard output is taken by one of these files */
    const char *html, *svg, *overlay, *junit, *sarif; /* NULL if not wanted */

    /* Only for fix. */
    const char *output;
    bool dry_run;
    double max_move;
} audit_settings;

/* Returns false, with the outcome, if the command is not to run. Free *out either way. */
bool read_audit_settings(int count, char **words, audit_settings *out, outcome *result);

void free_audit_settings(audit_settings *settings);

#endif
