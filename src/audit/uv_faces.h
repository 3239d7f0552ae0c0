/* Which faces of a mesh have UVs. */
#ifndef OV2_AUDIT_UV_FACES_H
#define OV2_AUDIT_UV_FACES_H

#include "audit/scene.h"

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

/* The end of the run of faces that share this one's material and section, and like it have UVs or
 * lack them. */
static inline size_t end_of_like_faces(const scene_mesh *mesh, size_t face) {
    if (mesh->lacks_some_uvs) {
        return face + 1;
    }
    const uint32_t *materials = mesh->given.face_materials;
    size_t last_end = end_of_section(mesh, face), end = materials ? face + 1 : last_end;
    while (end < last_end && materials[end] == materials[face]) {
        end++;
    }
    return end;
}

#endif
