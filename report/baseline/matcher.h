/* What the passes of a match share. */
#ifndef REPORT_BASELINE_MATCHER_H
#define REPORT_BASELINE_MATCHER_H

#include "report/baseline/entry_index.h"
#include "report/baseline/match.h"

typedef struct matcher {
    matching *match;
    entry_index index;
    amount *spent;   /* by entry, on the findings that it has accepted */
    bool *used_up;   /* by entry: it has a twin that is no milder */
    bool *is_listed; /* by finding: the first release listed some or all of it */
} matcher;

static inline void accept_by(matcher *state, size_t finding, size_t number) {
    state->match->accepted[finding] = state->match->matched[number] = true;
    state->is_listed[finding] |= state->match->entries[number].measures.is_released;
}

static inline double growth_of(const entry *finding) {
    return finding->is_unsteady ? MOST_UNSTEADY_GROWTH : MOST_GROWTH;
}

/* joins.c: the passes in which several entries accept a finding. False when out of memory. */
bool match_joined(pool *memory, matcher *state);

/* unlisted.c: the last pass. False when out of memory. */
bool match_unlisted(pool *memory, matcher *state);

#endif
