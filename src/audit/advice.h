#ifndef OV2_AUDIT_ADVICE_H
#define OV2_AUDIT_ADVICE_H

#include "overlap2d/audit.h"

/* A sentence or two on what to do, for every host to show. The text is static. */
const char *ov2_advice_on(const ov2_finding *finding, ov2_profile profile);

#endif
