/* The caller's scene, checked once and copied into this version's structs. */
#ifndef OV2_AUDIT_SCENE_H
#define OV2_AUDIT_SCENE_H

#include "base/memory.h"
#include "base/sized.h"
#include "base/tasks.h"
#include "base/vector.h"
#include "overlap2d/audit.h"

#include <float.h>

/* Of faces and of triangles; the search keeps the top bit of an item for itself. */
#define MOST_FACES ((size_t)INT32_MAX)

/* Sizes are products of up to four coordinates, which must not overflow. */
#define LARGEST_COORDINATE ((double)FLT_MAX)

typedef struct scene_mesh {
    ov2_mesh given;
    uint32_t first_face;   /* among the faces of all meshes */
    uint32_t *face_starts; /* first corners, and one past the last; NULL if all are triangles */
    size_t corner_count;
    bool lacks_some_uvs;   /* a UV index is OV2_NONE */
    uint32_t *kept_before; /* for each section, the triangles before it that are not left out */
    const uint32_t *own_materials;   /* `given` has those of the material variant in hand */
    const ov2_section *all_sections; /* `given` has none if they change nothing in an audit */
    size_t all_section_count;
} scene_mesh;

typedef struct checked_scene {
    scene_mesh *meshes;
    ov2_material *materials;
    ov2_instance *instances;
    size_t mesh_count, material_count, instance_count;
    size_t face_count;
    ov2_image_source images;
    size_t uv_set_count;           /* of the mesh that has most */
    size_t material_variant_count; /* likewise */
    /* Small meshes share a block for their face_starts, so that freeing very many is quick. */
    LIST(uint32_t *) start_blocks;
    uint32_t *spare_starts;
    size_t spare_start_count;
} checked_scene;

/* Free the result whether or not this succeeds. */
ov2_status ov2_check_scene(const host *lent, const ov2_scene *given, checked_scene *out,
                           ov2_error *error);
void ov2_free_scene(const ov2_allocator *allocator, checked_scene *scene);

/* NULL if it has none in that role. */
static inline const ov2_texture *texture_for(const ov2_material *material, ov2_texture_role role) {
    for (size_t i = 0; i < material->texture_count; i++) {
        if (material->textures[i].role == role) {
            return &material->textures[i];
        }
    }
    return NULL;
}

static inline size_t first_corner(const scene_mesh *mesh, size_t face) {
    assert(face <= mesh->given.face_count);
    return mesh->face_starts ? mesh->face_starts[face] : 3 * face;
}

static inline size_t corners_in(const scene_mesh *mesh, size_t face) {
    return mesh->given.face_sizes ? mesh->given.face_sizes[face] : 3;
}

static inline uint32_t material_of(const scene_mesh *mesh, size_t face) {
    return mesh->given.face_materials ? mesh->given.face_materials[face] : OV2_NONE;
}

/* NULL unless the mesh has sections, and some of them is a level or is left out. */
static inline const ov2_section *section_at(const scene_mesh *mesh, size_t face) {
    const ov2_section *found = mesh->given.sections;
    for (size_t count = mesh->given.section_count; count > 1; count -= count / 2) {
        found += found[count / 2].first_face <= face ? count / 2 : 0;
    }
    return found;
}

/* One past the last face of this one's section, or else of the mesh. */
static inline size_t end_of_section(const scene_mesh *mesh, size_t face) {
    const ov2_section *own = section_at(mesh, face);
    return own && own + 1 < mesh->given.sections + mesh->given.section_count
               ? own[1].first_face
               : mesh->given.face_count;
}

static inline bool is_in_excluded_section(const scene_mesh *mesh, size_t face) {
    return mesh->given.sections && section_at(mesh, face)->excluded;
}

static inline size_t triangles_before(const scene_mesh *mesh, size_t face) {
    return first_corner(mesh, face) - 2 * face;
}

/* Those of excluded sections are not placed. The face may be one past the last. */
static inline size_t kept_triangles_before(const scene_mesh *mesh, size_t face) {
    const ov2_section *own = section_at(mesh, face);
    if (!own) {
        return triangles_before(mesh, face);
    }
    size_t within = triangles_before(mesh, face) - triangles_before(mesh, own->first_face);
    return mesh->kept_before[own - mesh->given.sections] + (own->excluded ? 0 : within);
}

static inline ov2_variant variant_of_face(const scene_mesh *mesh, size_t face, ov2_variant outer) {
    const ov2_section *own = section_at(mesh, face);
    return own && own->variant.object ? own->variant : outer;
}

static inline uint32_t placed_material_of(const checked_scene *scene, uint32_t instance,
                                          size_t face) {
    const ov2_instance *placed = &scene->instances[instance];
    return placed->face_materials ? placed->face_materials[face]
                                  : material_of(&scene->meshes[placed->mesh], face);
}

static inline size_t position_index(const scene_mesh *mesh, size_t corner) {
    return mesh->given.indices ? mesh->given.indices[corner] : corner;
}

static inline size_t uv_index(const scene_mesh *mesh, const ov2_uv_set *set, size_t corner) {
    return set->indices ? set->indices[corner] : position_index(mesh, corner);
}

static inline double component(const ov2_vectors *vectors, size_t width, size_t index,
                               size_t axis) {
    assert(index < vectors->count && axis < width);
    size_t size = number_size(vectors->type);
    size_t stride = vectors->stride ? vectors->stride : width * size;
    return load_number((const char *)vectors->data + index * stride + axis * size, vectors->type);
}

static inline vec3 position_at(const ov2_vectors *positions, size_t index) {
    return (vec3){{component(positions, 3, index, 0), component(positions, 3, index, 1),
                   component(positions, 3, index, 2)}};
}

static inline const ov2_vectors *positions_of(const scene_mesh *mesh,
                                              const ov2_instance *instance) {
    return instance->positions.data ? &instance->positions : &mesh->given.positions;
}

static inline vec3 row_of(const double *transform, int row) {
    return (vec3){{transform[4 * row], transform[4 * row + 1], transform[4 * row + 2]}};
}

/* By an instance's transform, which may be NULL, without its move. */
static inline vec3 turned_by(const double *transform, vec3 step) {
    return transform ? (vec3){{dot3(row_of(transform, 0), step), dot3(row_of(transform, 1), step),
                               dot3(row_of(transform, 2), step)}}
                     : step;
}

static inline bool mirrors(const double *transform) {
    return transform &&
           dot3(row_of(transform, 0), cross3(row_of(transform, 1), row_of(transform, 2))) < 0;
}

static inline size_t placed_face_count(const checked_scene *scene, size_t index) {
    const ov2_instance *instance = &scene->instances[index];
    const ov2_mesh *mesh = &scene->meshes[instance->mesh].given;
    return instance->excluded || mesh->excluded ? 0 : mesh->face_count;
}

static inline ov2_vec2 uv_at(const ov2_uv_set *set, size_t index) {
    return (ov2_vec2){component(&set->coordinates, 2, index, 0),
                      component(&set->coordinates, 2, index, 1)};
}

#endif
