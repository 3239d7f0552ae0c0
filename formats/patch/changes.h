/* A plan, as what becomes of each corner, face and instance. A file shares its vertices in its own
 * way, so each format works out from the corners which vertices it must copy. */
#ifndef FORMATS_PATCH_CHANGES_H
#define FORMATS_PATCH_CHANGES_H

#include "overlap2d/repair.h"
#include "support/number.h"
#include "support/pool.h"

/* Either array is NULL if it would say nothing. */
typedef struct mesh_changes {
    const double **places; /* for each corner: where it goes, or NULL if it stays */
    bool *deleted;         /* for each face */
} mesh_changes;

typedef struct model_changes {
    mesh_changes *meshes;
    const double **instance_moves; /* for each: a move in the world, or NULL */
} model_changes;

/* They point into the plan, which may be NULL. False when out of memory. */
bool changes_gather(const ov2_scene *scene, const ov2_plan *plan, pool *memory, model_changes *out);

/* Many programs write each object of an OBJ as a group, and no object may be deleted. Forbids
 * deletions in each mesh with a section that would lose all its faces, and says if there was one.
 */
bool changes_spare_sections(const ov2_scene *scene, const model_changes *changes,
                            ov2_mesh_limits *limits);

static inline const double *changes_place(const mesh_changes *changes, size_t corner) {
    return changes->places ? changes->places[corner] : NULL;
}

static inline bool changes_delete(const mesh_changes *changes, size_t face) {
    return changes->deleted && changes->deleted[face];
}

/* A stored vertex, and where some corner wants it. */
typedef struct placed_vertex {
    uint32_t vertex;
    const double *place; /* NULL for where it is */
} placed_vertex;

/* For qsort: by vertex and then by place, with staying first. */
int compare_placed_vertices(const void *first, const void *second);

/* Sorts them and drops repeats. Returns how many are left. */
size_t sort_placed_vertices(placed_vertex *vertices, size_t count);

/* Its place among sorted ones, which must have it. */
size_t find_placed_vertex(const placed_vertex *vertices, size_t count, placed_vertex wanted);

/* The number's shortest spelling that is within the tolerance, or within the error of having been
 * made from `old` by a sum. */
number_text format_moved(double number, double old, double tolerance);

#endif
