/* The steps that one model file goes through. */
#ifndef CLI_AUDIT_MODEL_FILE_H
#define CLI_AUDIT_MODEL_FILE_H

#include "cli/audit/inputs.h"
#include "cli/audit/progress.h"
#include "cli/audit/settings.h"

/* Start from {settings, input, number, bar}. */
typedef struct model_file {
    const audit_settings *settings;
    const input *input;
    size_t number;
    progress *bar;

    ov2_model *model;
    ov2_verdict *verdict; /* once it has ended; NULL only if memory ran out */
    char why_unchecked[sizeof(ov2_model_error) + 64];

    /* The time that it waits between the steps does not count. */
    double seconds_before_step, step_start;
} model_file;

/* Returns false if the file has ended, with nothing to audit. */
bool read_model_file(model_file *file);

void audit_model_file(model_file *file);

/* In place of those two. NULL if the file has ended unchecked. */
ov2_fix *fix_model_file(model_file *file, const ov2_baseline *baseline);

/* Frees the model, and gives the file a verdict of skipped or unreadable. */
void end_unchecked(model_file *file, const ov2_model_error *error);

void free_model_file(model_file *file);

#endif
