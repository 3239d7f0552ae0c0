/* What came of auditing one file, and the ways to print it. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "formats/model.h"

#include <stdio.h>

typedef struct file_result {
    const char *path;
    const ov2_audit_options *options;
    model loaded;
    ov2_report *report; /* NULL if the file could not be checked */
    read_error error;   /* why not */
} file_result;

typedef struct text_style {
    bool colour;
    bool every_finding;
} text_style;

void print_text_report(FILE *out, const file_result *result, text_style style);

/* One element of "files", with a line for each finding unless it must all be on one. */
void print_json_report(FILE *out, const file_result *result, bool one_line);

static inline const char *name_at(const char *const *names, uint32_t index) {
    return names && index != OV2_NONE ? names[index] : NULL;
}

#endif
