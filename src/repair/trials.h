/* Audits the given scene and each draft of it, all under one progress hook. */
#ifndef OV2_REPAIR_TRIALS_H
#define OV2_REPAIR_TRIALS_H

#include "repair/draft.h"

/* How many audits there will be is not known, so each takes a share of what is left. */
typedef struct repair_progress {
    ov2_progress hook; /* the host's */
    double from, to;   /* these change only between audits */
} repair_progress;

/* The hook for audits, and for the repair's own meter. */
ov2_progress ov2_hook_for(repair_progress *watched);

typedef struct trial {
    const ov2_report *report;
    ov2_report *own_report; /* the same, unless the host lent it */
    bool *fails;            /* by finding */
} trial;

/* Checks for z-fights unless their report is known, and asks the host's filter. Free it whether or
 * not this succeeds. */
bool ov2_run_trial(repair *job, const ov2_scene *scene, const ov2_report *known, trial *out);
void ov2_free_trial(const repair *job, trial *own);

/* Those of the given scene, which are listed when they are first needed. */
typedef struct uv_errors {
    const ov2_scene *given;
    bool are_listed;
    key_list faces; /* sorted (mesh, face) */
} uv_errors;

/* Whether a face is in a UV error in the draft that was in none as given. */
bool ov2_spoils_uvs(repair *job, uv_errors *before, const draft *work, bool *spoils);

#endif
