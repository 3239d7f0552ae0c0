/* Grades overlaps, folds and stacks. Each error is a finding, to be mended on its own. The rest of
 * a group have one cause for each kind and reason, and are gathered into one finding. */
#ifndef OV2_AUDIT_UV_VERDICTS_H
#define OV2_AUDIT_UV_VERDICTS_H

#include "audit/uv_review.h"

typedef struct gathering {
    ov2_finding finding; /* the largest so far */
    steady_sum area;
    key_list triangles;
} gathering;

/* Zero it and set the review. */
typedef struct uv_verdicts {
    const uv_review *review;
    gathering gathered[OV2_FINDING_UV_STACK + 1][OV2_REASON_UNTEXTURED + 1];
} uv_verdicts;

/* The items are the members of keys. */
bool ov2_add_verdict(uv_verdicts *verdicts, ov2_finding_kind kind, covered size,
                     const key_list *items);

bool ov2_report_gathered(uv_verdicts *verdicts);
void ov2_free_verdicts(uv_verdicts *verdicts);

#endif
