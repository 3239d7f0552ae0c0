/* Traces the findings of a trial to those of the given scene. */
#ifndef OV2_REPAIR_ORIGINS_H
#define OV2_REPAIR_ORIGINS_H

#include "repair/draft.h"

typedef struct origin_index {
    const repair *job;
    const ov2_report *before;
    uint32_t *first_face; /* by instance, among all placed faces */
    key_list faces;       /* sorted (placed face, finding that fails) */
    index_list failing;
    uint32_t *votes; /* by finding; zero between calls */
    index_list voted;
} origin_index;

/* Free it whether or not this succeeds. */
bool ov2_index_origins(const repair *job, const ov2_report *before, const bool *fails,
                       origin_index *index);
void ov2_free_origins(origin_index *index);

/* The failing finding that this one is what remains of; OV2_NONE if it is new. */
uint32_t ov2_find_origin(origin_index *index, const ov2_finding *finding);

/* The failing finding whose mend is most likely to have made a new one. */
uint32_t ov2_find_culprit(const origin_index *index, const draft *work, const ov2_finding *finding);

#endif
