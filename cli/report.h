/* What came of auditing one file, and the ways to print it. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "formats/model.h"

#include <stdio.h>

enum {
    FINDING_KIND_COUNT = OV2_FINDING_UV_FLIPPED + 1
};

typedef enum file_status {
    FILE_PASSED,
    FILE_FAILED,
    FILE_SKIPPED,
    FILE_UNREADABLE,
    FILE_STATUS_COUNT
} file_status;

typedef struct file_result {
    const char *path;
    const ov2_audit_options *options;
    file_status status;
    model loaded;
    ov2_report *report; /* NULL if the file was not checked */
    read_error error;   /* why not */
    bool *accepted;     /* by the baseline, for each finding; NULL with no baseline */
} file_result;

static inline bool is_accepted(const file_result *result, size_t finding) {
    return result->accepted && result->accepted[finding];
}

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
