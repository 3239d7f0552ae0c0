/* The page of --html: its start, then each file's report, then its end. */
#ifndef CLI_PICTURES_PAGE_H
#define CLI_PICTURES_PAGE_H

#include "cli/report.h"

void begin_page(FILE *out);

/* False when out of memory. */
bool add_to_page(FILE *out, const file_result *result);

void end_page(FILE *out);

#endif
