#ifndef OV2_AUDIT_ZFIGHT_VERDICT_H
#define OV2_AUDIT_ZFIGHT_VERDICT_H

#include "audit/burial.h"

typedef struct patch_verdict {
    ov2_severity severity;
    ov2_reason reason;
    double visibility;
    double speck_area; /* of a speck: its square metres, or fewer if it is faint */
    bool is_guess;     /* of a speck: its images might show it to be less */
    exposure place;    /* one that shows the fault, if any does */
    bool is_unsure;    /* whether its images differ there, since none was decoded */
    bool needs_images; /* and so must be judged again, with them */
} patch_verdict;

/* Whether two layers of the patch in hand may be drawn on one side. */
bool ov2_may_be_drawn(const judge *state);

/* For the patch in hand, which may be drawn and is not narrow. The verdict comes with its place set
 * to any of the patch. */
void ov2_judge_patch(judge *state, patch_verdict *verdict);

/* The most that the specks on one object may add up to. */
double ov2_area_for_specks(const instance_bounds *object);

#endif
