/* JUnit XML, as CI servers show it: a test for each file. */
#ifndef CLI_JUNIT_H
#define CLI_JUNIT_H

#include "cli/report.h"

/* The totals come first in the document, so the cases wait in memory. It must not move. */
typedef struct junit_suite {
    const char *command;
    FILE *cases;
    char *text;
    size_t size;
    size_t tally[FILE_STATUS_COUNT];
    bool out_of_memory;
} junit_suite;

void start_junit(junit_suite *suite, const char *command);
void add_junit_case(junit_suite *suite, const file_result *result);

/* Complains of a failure. */
bool write_junit(junit_suite *suite, const char *path);

/* Accepts a zeroed suite. */
void free_junit(junit_suite *suite);

#endif
