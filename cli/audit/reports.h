/* The reports that a run was asked for. Each call complains of a failure and returns false. */
#ifndef CLI_AUDIT_REPORTS_H
#define CLI_AUDIT_REPORTS_H

#include "cli/audit/settings.h"

#include <stdio.h>

typedef struct report_file {
    ov2_format format;
    const char *path;   /* NULL for the one that is printed */
    ov2_writer *writer; /* NULL if it is not wanted, or has failed */
    /* Where its bytes go now. A picture is gathered in a temporary file, so that memory does not
     * grow with the number of models. JUnit has no bytes until its own file is open. */
    FILE *stream;
    bool is_spooled;
    bool has_a_model, lacks_a_model;
} report_file;

enum {
    REPORT_COUNT = 6
};

/* Zeroed, it wants none. It must not be moved. */
typedef struct report_set {
    report_file files[REPORT_COUNT]; /* the first is the one that is printed */
    bool lost_one;                   /* at its start, which does not stop the others */
} report_set;

/* Refuses a picture that the command or the number of models rules out. Prints nothing. */
bool prepare_report_files(report_set *reports, const audit_settings *settings, size_t model_count);

bool start_printing(report_set *reports, const audit_settings *settings);

bool add_to_reports(report_set *reports, const ov2_verdict *verdict, bool brief);

bool finish_printing(report_set *reports);
bool save_report_files(report_set *reports);

void free_reports(report_set *reports);

#endif
