/* Three passes: findings that are as they were; those that are what is left of an entry, which a
 * repair may have cut in pieces; and those that rounding has joined out of several entries. */
#include "report/baseline/match.h"

#include <math.h>
#include <string.h>

static const double most_growth = 1.25;

static int compare_classes(const entry *a, const entry *b) {
    return a->kind != b->kind         ? a->kind - b->kind
           : a->profile != b->profile ? a->profile - b->profile
                                      : (a->uv_set > b->uv_set) - (a->uv_set < b->uv_set);
}

int compare_entries(const void *first, const void *second) {
    const entry *a = first, *b = second;
    int order = strcmp(a->file, b->file);
    order = order ? order : compare_classes(a, b);
    order = order ? order : (a->low[0] > b->low[0]) - (a->low[0] < b->low[0]);
    return order ? order : strcmp(a->line, b->line);
}

/* The first entry of the finding's class whose box starts at x or later. */
static size_t first_from(const matching *match, const entry *finding, double x) {
    size_t low = 0, high = match->entry_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = compare_classes(&match->entries[middle], finding);
        if (order < 0 || (order == 0 && match->entries[middle].low[0] < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static double longest_side(const entry *one) {
    return fmax(one->high[0] - one->low[0],
                fmax(one->high[1] - one->low[1], one->high[2] - one->low[2]));
}

/* How far a side of the box may move: by half floats, by six digits, or a little for its size. */
static double slack_of(const entry *one, int axis) {
    return 0.001 + 1e-5 * fabs(one->low[axis]) + 0.02 * longest_side(one);
}

static bool lies_in(const entry *inner, const entry *outer) {
    for (int axis = 0; axis < 3; axis++) {
        double beyond =
            fmax(outer->low[axis] - inner->low[axis], inner->high[axis] - outer->high[axis]);
        if (beyond > 0 && beyond > slack_of(outer, axis)) {
            return false;
        }
    }
    return true;
}

static double size_of(const entry *one) {
    return one->area + one->triangles;
}

/* Rounding can double a sliver, so a strip as long as the box comes free. On a palette it also
 * welds islands, which turns their overlaps into folds and stacks. */
static double most_size(const entry *known, const entry *finding) {
    double growth = known->is_unsteady || finding->is_unsteady ? 2 : most_growth;
    return growth * size_of(known) + 5e-5 * longest_side(known);
}

static bool is_subset(const name_set *some, const name_set *all) {
    bool within = some->count <= all->count;
    for (size_t i = 0; within && i < some->count; i++) {
        within = has_name(all, some->names[i]);
    }
    return within;
}

static bool is_part_of(const entry *inner, const entry *outer) {
    return lies_in(inner, outer) && is_subset(&inner->meshes, &outer->meshes) &&
           is_subset(&inner->materials, &outer->materials);
}

static bool is_no_worse(const entry *finding, const entry *known) {
    return finding->severity <= known->severity && size_of(finding) <= most_size(known, finding) &&
           known->distance <= most_growth * finding->distance + 0.25;
}

static bool covers(const entry *known, const entry *finding) {
    return is_no_worse(finding, known) && is_part_of(finding, known);
}

static double difference(const entry *a, const entry *b) {
    double sum = fabs(size_of(a) - size_of(b));
    for (int axis = 0; axis < 3; axis++) {
        sum += fabs(a->low[axis] - b->low[axis]) + fabs(a->high[axis] - b->high[axis]);
    }
    return sum;
}

static void find_twin(matching *match, size_t number) {
    const entry *finding = &match->findings[number], *best = NULL;
    double reach = 2 * slack_of(finding, 0);
    size_t end = first_from(match, finding, finding->low[0] + reach);
    for (size_t i = first_from(match, finding, finding->low[0] - reach); i < end; i++) {
        const entry *known = &match->entries[i];
        if (!match->paired[i] && covers(known, finding) && covers(finding, known) &&
            (!best || difference(known, finding) < difference(best, finding))) {
            best = known;
        }
    }
    if (best) {
        match->twins[number] = best;
        match->accepted[number] = true;
        match->matched[best - match->entries] = match->paired[best - match->entries] = true;
    }
}

/* The pieces share the entry's size, so a second copy of a fault is not taken for one. A twin has
 * used its entry up, so a new fault inside an accepted one's box is not either. */
static void find_whole(matching *match, size_t number, double *spent) {
    const entry *finding = &match->findings[number];
    size_t end = first_from(match, finding, INFINITY), best = end;
    for (size_t i = first_from(match, finding, -INFINITY); i < end; i++) {
        const entry *known = &match->entries[i];
        if (!match->paired[i] && covers(known, finding) &&
            spent[i] + size_of(finding) <= most_size(known, finding) &&
            (best == end || size_of(known) < size_of(&match->entries[best]))) {
            best = i;
        }
    }
    if (best < end) {
        spent[best] += size_of(finding);
        match->accepted[number] = match->matched[best] = true;
    }
}

static bool are_all_named(const name_set *names, bool of_meshes, const matching *match,
                          const size_t *parts, size_t count) {
    bool named = true;
    for (size_t n = 0; named && n < names->count; n++) {
        named = false;
        for (size_t i = 0; !named && i < count; i++) {
            const entry *part = &match->entries[parts[i]];
            named = has_name(of_meshes ? &part->meshes : &part->materials, names->names[n]);
        }
    }
    return named;
}

static void add_part(entry *joined, const entry *part) {
    for (int axis = 0; axis < 3; axis++) {
        joined->low[axis] = fmin(joined->low[axis], part->low[axis]);
        joined->high[axis] = fmax(joined->high[axis], part->high[axis]);
    }
    joined->area += part->area;
    joined->triangles += part->triangles;
    joined->distance = fmin(joined->distance, part->distance);
    joined->severity = part->severity > joined->severity ? part->severity : joined->severity;
}

static void find_parts(matching *match, size_t number, size_t *parts) {
    const entry *finding = &match->findings[number];
    double reach = slack_of(finding, 0);
    size_t end = first_from(match, finding, finding->high[0] + reach), count = 0;
    for (size_t i = first_from(match, finding, finding->low[0] - reach); i < end; i++) {
        if (!match->matched[i] && is_part_of(&match->entries[i], finding)) {
            parts[count++] = i;
        }
    }
    if (count < 2) {
        return;
    }
    entry joined = match->entries[parts[0]];
    for (size_t i = 1; i < count; i++) {
        add_part(&joined, &match->entries[parts[i]]);
    }
    if (is_no_worse(finding, &joined) && lies_in(finding, &joined) &&
        are_all_named(&finding->meshes, true, match, parts, count) &&
        are_all_named(&finding->materials, false, match, parts, count)) {
        match->accepted[number] = true;
        for (size_t i = 0; i < count; i++) {
            match->matched[parts[i]] = true;
        }
    }
}

bool match_findings(pool *memory, matching *match) {
    size_t findings = match->finding_count, entries = match->entry_count;
    double *spent = pool_allocate(memory, entries, sizeof *spent);
    size_t *parts = pool_allocate(memory, entries, sizeof *parts);
    if (!spent || !parts || !(match->accepted = pool_allocate(memory, findings, sizeof(bool))) ||
        !(match->twins = pool_allocate(memory, findings, sizeof(const entry *))) ||
        !(match->matched = pool_allocate(memory, entries, sizeof(bool))) ||
        !(match->paired = pool_allocate(memory, entries, sizeof(bool)))) {
        return false;
    }
    for (size_t i = 0; i < findings; i++) {
        find_twin(match, i);
    }
    for (size_t i = 0; i < findings; i++) {
        if (!match->accepted[i]) {
            find_whole(match, i, spent);
        }
    }
    for (size_t i = 0; i < findings; i++) {
        if (!match->accepted[i]) {
            find_parts(match, i, parts);
        }
    }
    return true;
}
