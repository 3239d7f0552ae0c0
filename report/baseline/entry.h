/* A finding as a baseline knows it: by what a re-export leaves alone. */
#ifndef REPORT_BASELINE_ENTRY_H
#define REPORT_BASELINE_ENTRY_H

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
    int severity;
    name_set meshes, materials;
    double low[3], high[3];
    double area;      /* square metres or whole textures; 0 where `triangles` gives the size */
    double triangles; /* so that cutting quads in two changes nothing */
    double distance;  /* texels between islands, in a padding finding */
    bool is_unsteady; /* a fold or stack on a palette; never stored */
    const char *line; /* as it was read, with any keys that the user has added; else NULL */
} entry;

/* Leaves `file` to the caller. False when out of memory. */
bool entry_of_finding(pool *memory, const ov2_verdict *result, const ov2_finding *finding,
                      entry *out);

/* Also drops repeats. */
void sort_names(name_set *set);

/* Makes a set of names as a model has them: NULL, or in any encoding. False when out of memory. */
bool adopt_names(pool *memory, name_set *set);

bool has_name(const name_set *set, const char *name);

#endif
