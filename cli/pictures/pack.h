/* Packs a model and its report for the viewer: streams of numbers, a NUL, and then JSON that names
 * each stream by its offset. viewer/data.js has the keys. */
#ifndef CLI_PICTURES_PACK_H
#define CLI_PICTURES_PACK_H

#include "cli/report.h"

/* Contested regions are there if the audit had keep_regions. False when out of memory. */
bool pack_for_viewer(FILE *out, const file_result *result);

#endif
