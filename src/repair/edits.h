/* The plan, as the host gets it. */
#ifndef OV2_REPAIR_EDITS_H
#define OV2_REPAIR_EDITS_H

#include "repair/draft.h"

struct ov2_plan {
    ov2_allocator allocator;
    const ov2_report *before;
    ov2_report *own_report; /* the same, unless the host lent it */
    ov2_plan_summary summary;
    LIST(ov2_edit) edits;
    LIST(ov2_leftover) leftovers;
    index_list faces, corners, vertices; /* of each edit in turn */
    LIST(vec3) positions;
};

/* Replaces the plan's edits with those that make the draft. */
bool ov2_list_edits(const draft *work, ov2_plan *plan);

#endif
