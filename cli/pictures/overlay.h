/* The contested regions as a GLB, in world space and metres. */
#ifndef CLI_PICTURES_OVERLAY_H
#define CLI_PICTURES_OVERLAY_H

#include "cli/report.h"

/* The audit must have had keep_regions. False when out of memory, or past the 4 GiB of a GLB. */
bool put_overlay(FILE *out, const file_result *result);

#endif
