/* What a finding means for the artist. The texts are static. */
#ifndef REPORT_TEXT_ADVICE_H
#define REPORT_TEXT_ADVICE_H

#include "overlap2d/audit.h"

/* A sentence or two on what to do. */
const char *advice_on(const ov2_finding *finding, ov2_profile profile);

/* A few words on why a note is no fault, to follow "3 faces" or "3 places". */
const char *excuse_for(const ov2_finding *note);

#endif
