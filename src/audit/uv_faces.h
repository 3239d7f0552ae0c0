/* Which faces of a mesh have UVs. */
#ifndef OV2_AUDIT_UV_FACES_H
#define OV2_AUDIT_UV_FACES_H

#include "audit/scene.h"

/* Faces in a row of one mesh, which are alike as end_of_like_faces has it. */
typedef struct face_run {
    uint32_t mesh, first, end;
} face_run;

/* The faces of a UV group, in order. */
typedef struct face_runs {
    const face_run *items;
    size_t count;
    size_t face_count; /* in all */
} face_runs;

static inline uint32_t material_of_run(const checked_scene *scene, const face_run *faces) {
    return material_of(&scene->meshes[faces->mesh], faces->first);
}

/* One that is left out counts as having none. */
static inline bool has_uvs(const scene_mesh *mesh, uint32_t set_index, size_t face) {
    if (set_index >= mesh->given.uv_set_count || is_in_excluded_section(mesh, face)) {
        return false;
    }
    const ov2_uv_set *set = &mesh->given.uv_sets[set_index];
    bool complete = set->coordinates.count > 0;
    size_t end = complete && set->indices ? first_corner(mesh, face + 1) : 0;
    for (size_t corner = first_corner(mesh, face); corner < end; corner++) {
        complete &= set->indices[corner] != OV2_NONE;
    }
    return complete;
}

/* The first place from `start` whose number differs from the one before it, or else `end`. */
static inline size_t end_of_repeats(const uint32_t *numbers, size_t start, size_t end) {
    const size_t block = 64; /* memcmp takes this many at once, and is several times as fast */
    while (end - start >= block && numbers[start] == numbers[start - 1] &&
           memcmp(numbers + start - 1, numbers + start, block * sizeof *numbers) == 0) {
        start += block;
    }
    while (start < end && numbers[start] == numbers[start - 1]) {
        start++;
    }
    return start;
}

/* The end of the run of faces that share this one's material and section, and like it have UVs or
 * lack them. */
static inline size_t end_of_like_faces(const scene_mesh *mesh, size_t face) {
    if (mesh->lacks_some_uvs) {
        return face + 1;
    }
    const uint32_t *materials = mesh->given.face_materials;
    size_t end = end_of_section(mesh, face);
    return materials ? end_of_repeats(materials, face + 1, end) : end;
}

#endif
