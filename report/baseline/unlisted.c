/* Where many faces cross, the first release kept only enough contests to connect them, and so
 * listed some patches of one fault and not others. Those are known by their faces: all are
 * connected by the contests that it did list. */
#include "report/baseline/matcher.h"

#include <stdlib.h>

/* It took every pair among fewer faces than this. */
enum {
    FEWEST_CROSSING_FACES = 32
};

/* A placed face, and its node in a union-find forest. */
typedef struct listed_face {
    uint64_t key;
    size_t parent, size;
} listed_face;

typedef struct face_sets {
    listed_face *faces; /* by key, each once */
    size_t count;
} face_sets;

static uint64_t key_of(const ov2_face_list *part, size_t i) {
    return (uint64_t)part->instance << 32 | part->faces[i];
}

static int compare_faces(const void *first, const void *second) {
    uint64_t a = ((const listed_face *)first)->key, b = ((const listed_face *)second)->key;
    return (a > b) - (a < b);
}

/* SIZE_MAX if the face is not listed. */
static size_t root_of(const face_sets *sets, uint64_t key) {
    listed_face *faces = sets->faces;
    const listed_face *found =
        bsearch(&(listed_face){.key = key}, faces, sets->count, sizeof *faces, compare_faces);
    size_t at = found ? (size_t)(found - faces) : SIZE_MAX;
    while (found && faces[at].parent != at) {
        at = faces[at].parent = faces[faces[at].parent].parent;
    }
    return at;
}

static bool is_listed(const matcher *state, size_t finding, int kind) {
    return state->is_listed[finding] && state->match->findings[finding].kind == kind;
}

/* With no faces yet, it only counts them. */
static void list_faces(const matcher *state, int kind, face_sets *sets) {
    sets->count = 0;
    for (size_t f = 0; f < state->match->finding_count; f++) {
        const ov2_finding *finding = ov2_report_finding(state->match->report, f);
        for (size_t l = 0; is_listed(state, f, kind) && l < finding->list_count; l++) {
            const ov2_face_list *part = &finding->lists[l];
            for (size_t i = 0; sets->faces && i < part->face_count; i++) {
                sets->faces[sets->count + i].key = key_of(part, i);
            }
            sets->count += part->face_count;
        }
    }
}

static void join_faces(const face_sets *sets, const ov2_finding *finding) {
    size_t first = root_of(sets, key_of(finding->lists, 0));
    for (size_t l = 0; l < finding->list_count; l++) {
        for (size_t i = 0; i < finding->lists[l].face_count; i++) {
            size_t other = root_of(sets, key_of(&finding->lists[l], i));
            sets->faces[first].size += other == first ? 0 : sets->faces[other].size;
            sets->faces[other].parent = first;
        }
    }
}

static bool find_sets(pool *memory, const matcher *state, int kind, face_sets *sets) {
    list_faces(state, kind, sets);
    if (!(sets->faces = pool_allocate(memory, sets->count, sizeof *sets->faces))) {
        return false;
    }
    list_faces(state, kind, sets);
    qsort(sets->faces, sets->count, sizeof *sets->faces, compare_faces);
    size_t kept = 0;
    for (size_t i = 0; i < sets->count; i++) {
        if (kept == 0 || sets->faces[kept - 1].key != sets->faces[i].key) {
            sets->faces[kept] = (listed_face){sets->faces[i].key, kept, 1};
            kept++;
        }
    }
    sets->count = kept;
    for (size_t f = 0; f < state->match->finding_count; f++) {
        if (is_listed(state, f, kind)) {
            join_faces(sets, ov2_report_finding(state->match->report, f));
        }
    }
    return true;
}

static bool is_within_a_set(const face_sets *sets, const ov2_finding *finding) {
    size_t first = root_of(sets, key_of(finding->lists, 0));
    bool within = first != SIZE_MAX && sets->faces[first].size >= FEWEST_CROSSING_FACES;
    for (size_t l = 0; within && l < finding->list_count; l++) {
        for (size_t i = 0; within && i < finding->lists[l].face_count; i++) {
            within = root_of(sets, key_of(&finding->lists[l], i)) == first;
        }
    }
    return within;
}

static bool match_kind(pool *memory, const matcher *state, int kind) {
    const matching *match = state->match;
    face_sets sets = {0};
    for (size_t f = 0; f < match->finding_count; f++) {
        const entry *finding = &match->findings[f];
        if (match->accepted[f] || finding->kind != kind || !finding->has_only_fine_faces ||
            !finding->measures.is_regraded) {
            continue;
        }
        if (!sets.faces && !find_sets(memory, state, kind, &sets)) {
            return false;
        }
        match->accepted[f] = is_within_a_set(&sets, ov2_report_finding(match->report, f));
    }
    return true;
}

bool match_unlisted(pool *memory, matcher *state) {
    return match_kind(memory, state, OV2_FINDING_ZFIGHT) &&
           match_kind(memory, state, OV2_FINDING_BACK_TO_BACK);
}
