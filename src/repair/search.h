#ifndef OV2_REPAIR_SEARCH_H
#define OV2_REPAIR_SEARCH_H

#include "repair/edits.h"
#include "repair/trials.h"

/* Fills in the plan's edits and leftovers, for the trial of the given scene. */
bool ov2_search_for_plan(repair *job, const ov2_scene *given, const trial *first, ov2_plan *plan);

#endif
