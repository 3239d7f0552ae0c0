#ifndef OV2_AUDIT_ADVICE_H
#define OV2_AUDIT_ADVICE_H

#include "overlap2d/audit.h"

/* A sentence or two on what to do, for every host to show. The text is static. */
const char *ov2_advice_on(const ov2_finding *finding, ov2_profile profile);

/* In its place for a contest that is worse than a note: what would be seen, and the mend.
 * `is_unsure` if that hangs on images that were not decoded. */
const char *ov2_advice_on_contest(const ov2_finding *finding, bool is_unsure);

#endif
