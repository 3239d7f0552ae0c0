/* The passes take first the findings that are as they were, then those that are what is left of an
 * entry, which a repair may have cut in pieces, and last those that take several entries. */
#include "report/baseline/matcher.h"

#include <float.h>
#include <string.h>

/* Lines of one file need an order only so that a match does not depend on theirs. */
int compare_entries(const void *first, const void *second) {
    const entry *a = first, *b = second;
    int order = strcmp(a->file, b->file);
    return order ? order : strcmp(a->line, b->line);
}

static bool could_hold(const extent *known, const extent *finding) {
    return is_no_worse(finding, known) && lies_in(&finding->around, &known->around);
}

static double distance_from_range(double value, double one_end, double other_end) {
    return fmax(fmax(fmin(one_end, other_end) - value, value - fmax(one_end, other_end)), 0);
}

/* A twin and its finding would each accept the other, but the finding may have become milder. */
static double cost_as_twin(const entry *finding, const entry_bounds *bounds) {
    const extent *own = &finding->measures, *loose = &bounds->loosest, *tight = &bounds->tightest;
    /* Some entries of a node may have a surface though the least is 0. */
    amount least = {tight->held.size,
                    loose->held.surface > 0 ? fmax(tight->held.surface, DBL_MIN) : 0};
    if (!could_hold(loose, own) || !fits_in(own->held, most_amount(loose, growth_of(finding))) ||
        !lies_in(&tight->around, &own->around) || !is_as_far_apart(tight, own) ||
        !fits_in(least, most_amount(own, growth_of(finding)))) {
        return INFINITY;
    }
    double sum = distance_from_range(own->held.size, loose->held.size, tight->held.size) +
                 distance_from_range(own->severity, loose->severity, tight->severity);
    for (int axis = 0; axis < 3; axis++) {
        sum += distance_from_range(own->around.low[axis], loose->around.low[axis],
                                   tight->around.low[axis]) +
               distance_from_range(own->around.high[axis], loose->around.high[axis],
                                   tight->around.high[axis]);
    }
    return sum;
}

static double cost_as_whole(const entry *finding, const entry_bounds *bounds) {
    return could_hold(&bounds->loosest, &finding->measures) ? bounds->tightest.held.size : INFINITY;
}

typedef struct choice {
    const entry *entries, *best;
    bool needs_same_names;
} choice;

static void choose_if_named(entry_search *search, size_t number, double cost) {
    choice *made = search->user;
    const entry *known = &made->entries[number];
    if (is_named_by(search->finding, known) &&
        (!made->needs_same_names || is_named_by(known, search->finding))) {
        made->best = known;
        search->limit = cost;
    }
}

static void find_twins(matcher *state) {
    matching *match = state->match;
    for (size_t i = 0; i < match->finding_count; i++) {
        const entry *finding = &match->findings[i];
        choice made = {match->entries, NULL, true};
        search_by_rarest_name(
            &state->index,
            &(entry_search){
                finding, finding->kind, {0, 0}, cost_as_twin, INFINITY, choose_if_named, &made});
        if (made.best) {
            size_t number = (size_t)(made.best - match->entries);
            match->twins[i] = made.best;
            accept_by(state, i, number);
            match->paired[number] = true;
            state->used_up[number] = finding->measures.severity >= made.best->measures.severity;
            state->spent[number] = finding->measures.held;
            state->index.rooms[number] = NO_ROOM;
        }
    }
}

/* The pieces share the entry's size, so a second copy of a fault is not taken for one. A twin has
 * used its entry up, so a new fault inside an accepted one's box is not either; but a milder one
 * may be only the largest piece. */
static void find_wholes(matcher *state, double growth) {
    matching *match = state->match;
    amount *rooms = state->index.rooms;
    for (size_t i = 0; i < match->entry_count; i++) {
        rooms[i] =
            state->used_up[i]
                ? NO_ROOM
                : amount_minus(most_amount(&match->entries[i].measures, growth), state->spent[i]);
    }
    reopen_entries(&state->index);
    for (size_t i = 0; i < match->finding_count; i++) {
        const entry *finding = &match->findings[i];
        if (match->accepted[i] || growth_of(finding) != growth) {
            continue;
        }
        choice made = {match->entries, NULL, false};
        amount needed = finding->measures.held;
        search_by_rarest_name(&state->index,
                              &(entry_search){finding, finding->kind, needed, cost_as_whole,
                                              INFINITY, choose_if_named, &made});
        if (made.best) {
            size_t number = (size_t)(made.best - match->entries);
            state->spent[number] = amount_plus(state->spent[number], needed);
            rooms[number] = amount_minus(rooms[number], needed);
            accept_by(state, i, number);
        }
    }
}

bool match_findings(pool *memory, matching *match) {
    size_t findings = match->finding_count, entries = match->entry_count;
    matcher state = {match, .spent = pool_allocate(memory, entries, sizeof(amount))};
    bool ok = state.spent && (state.used_up = pool_allocate(memory, entries, sizeof(bool))) &&
              (state.is_listed = pool_allocate(memory, findings, sizeof(bool))) &&
              (match->accepted = pool_allocate(memory, findings, sizeof(bool))) &&
              (match->twins = pool_allocate(memory, findings, sizeof(const entry *))) &&
              (match->matched = pool_allocate(memory, entries, sizeof(bool))) &&
              (match->paired = pool_allocate(memory, entries, sizeof(bool))) &&
              index_entries(memory, match->entries, entries, &state.index);
    if (ok) {
        find_twins(&state);
        find_wholes(&state, MOST_GROWTH);
        find_wholes(&state, MOST_UNSTEADY_GROWTH);
        ok = match_joined(memory, &state) && match_unlisted(memory, &state);
    }
    free_entry_index(&state.index);
    return ok;
}
