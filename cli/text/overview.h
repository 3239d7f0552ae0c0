/* The lines of a report that are about the whole file. */
#ifndef CLI_TEXT_OVERVIEW_H
#define CLI_TEXT_OVERVIEW_H

#include "cli/report.h"

/* The counts, and how much of each UV layout is covered twice. */
void put_measures(FILE *out, const file_result *result, text_style style);

/* This and the next print nothing if there is nothing to say. */
void put_omissions(FILE *out, const model *loaded, text_style style);

/* How to accept the errors of a palette or a trim sheet. */
void put_sharing_hint(FILE *out, const file_result *result);

#endif
