/* A report's UV layouts side by side, as SVG. */
#ifndef CLI_PICTURES_UV_SHEET_H
#define CLI_PICTURES_UV_SHEET_H

#include "cli/report.h"

/* False when out of memory. */
bool put_uv_sheet(FILE *out, const file_result *result);

#endif
