/* Packs a model and its report for the viewer: streams of numbers, a NUL, and then JSON that names
 * each stream by its offset. web/viewer/data.js has the keys. */
#ifndef REPORT_PICTURES_PACK_H
#define REPORT_PICTURES_PACK_H

#include "report/verdict.h"

/* Contested regions are there if the audit had keep_regions. False when out of memory. */
bool pack_for_viewer(output *out, const ov2_verdict *result);

#endif
