/* A finding as a baseline knows it: by what a re-export leaves alone. */
#ifndef REPORT_BASELINE_ENTRY_H
#define REPORT_BASELINE_ENTRY_H

#include "report/baseline/extent.h"
#include "report/verdict.h"
#include "support/pool.h"

/* UTF-8, sorted, each once. What has no name is "". */
typedef struct name_set {
    const char **names;
    size_t count;
} name_set;

typedef struct entry {
    const char *file;
    int kind;    /* an ov2_finding_kind; -1 for one that a later release has added */
    int profile; /* the same, of an ov2_profile; the default one in a z-fight */
    uint32_t uv_set;
    name_set meshes, materials;
    extent measures;
    const char *line;         /* as it was read, with any keys that the user has added; else NULL */
    bool has_earlier_readers; /* see earlier_readers.h */

    /* Of a finding; never stored. */
    bool is_unsteady;   /* a fold or stack on a palette */
    bool is_finely_cut; /* a contest of which the first release may have measured only a part */
    bool has_only_fine_faces; /* one that it may not have listed at all */
    double hairlines;         /* the area that it may have left out of a contest as too narrow */
    box reached;              /* of a contest: it lies in any box that meets all its faces */
} entry;

/* Leaves `file` to the caller, and what measure_faces fills in. False when out of memory. */
bool entry_of_finding(pool *memory, const ov2_verdict *result, const ov2_finding *finding,
                      entry *out);

static inline bool is_of_contest(const entry *one) {
    return is_contest((ov2_finding_kind)one->kind);
}

/* An overlap, a fold or a stack. */
static inline bool is_uv_cover(const entry *one) {
    return is_sized_by_area((ov2_finding_kind)one->kind) && !is_of_contest(one);
}

/* Also drops repeats. */
void sort_names(name_set *set);

/* Makes a set of names as a model has them: NULL, or in any encoding. False when out of memory. */
bool adopt_names(pool *memory, name_set *set);

/* The set's count if the name is not in it. */
size_t place_of_name(const name_set *set, const char *name);

static inline bool has_name(const name_set *set, const char *name) {
    return place_of_name(set, name) < set->count;
}

/* Whether all the names of one, of meshes and of materials, are among the other's. */
bool is_named_by(const entry *some, const entry *all);

#endif
