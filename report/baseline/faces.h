/* What a baseline needs to know of the faces of each finding. */
#ifndef REPORT_BASELINE_FACES_H
#define REPORT_BASELINE_FACES_H

#include "report/baseline/entry.h"

/* For each of the verdict's findings: how a contest is cut and what it reaches, and the amount of
 * a kind that has no area. False when out of memory. */
bool measure_faces(pool *memory, const ov2_verdict *result, entry *findings);

#endif
