/* Names for findings that last from one export of a model to the next. */
#ifndef REPORT_FINGERPRINTS_H
#define REPORT_FINGERPRINTS_H

#include "report/verdict.h"

typedef struct fingerprint {
    uint64_t hash;  /* of the kind, the UV set, and the names of the parts */
    size_t ordinal; /* from 1, by place, among the findings with that hash */
} fingerprint;

/* One for each finding. The caller frees them. NULL when out of memory. */
fingerprint *make_fingerprints(const ov2_verdict *result);

#endif
