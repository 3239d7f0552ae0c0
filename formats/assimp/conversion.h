/* From Assimp's scene to a model. Its names point into the scene. */
#ifndef FORMATS_ASSIMP_CONVERSION_H
#define FORMATS_ASSIMP_CONVERSION_H

#include "model/affine.h"
#include "model/allowance.h"
#include "model/building.h"
#include "support/name_table.h"

#include <assimp/scene.h>

/* The pieces into which Assimp splits one of the file's meshes. */
typedef struct piece_run {
    const struct aiScene *scene;
    const unsigned *numbers;
    size_t count;
} piece_run;

typedef struct mesh_source {
    piece_run shapes;  /* give the faces */
    piece_run painted; /* give their materials */
} mesh_source;

typedef struct conversion {
    bool has_guessed_materials; /* Assimp gave some faces with none a material of others */
    bool may_bind_later_sets;   /* to textures; Assimp does not say which */
    struct assimp_look *looks;  /* for each of our materials */
    struct embedded_image *embedded;
    size_t embedded_count;
    const struct aiScene *scene;
    uint32_t *material_numbers; /* for each of Assimp's, ours or OV2_NONE */
    list sources;               /* mesh_source, for each of our meshes */
    list worlds;                /* affine, for each of our nodes */
    ov2_model *out;
    read_error *error;
} conversion;

/* The steps, in order. */
bool assimp_convert_materials(conversion *work);
bool assimp_convert_nodes(conversion *work, const affine *root);
bool assimp_convert_meshes(conversion *work);
bool assimp_pose_skins(conversion *work);

static inline const struct aiMesh *assimp_piece(const piece_run *run, size_t index) {
    return run->scene->mMeshes[run->numbers[index]];
}

/* Points and lines are not faces. */
static inline bool assimp_is_face(const struct aiFace *face) {
    return face->mNumIndices >= 3;
}

static inline affine assimp_affine(const struct aiMatrix4x4 *m) {
    return (affine){
        {m->a1, m->a2, m->a3, m->a4, m->b1, m->b2, m->b3, m->b4, m->c1, m->c2, m->c3, m->c4}};
}

/* NULL for an empty one. */
static inline const char *assimp_name(const struct aiString *name) {
    return name && name->data[0] ? name->data : NULL;
}

/* Zeroed. NULL, with the error set, when the process has used up its allowance. */
static inline void *assimp_allocate(conversion *work, size_t count, size_t item_size) {
    void *block = pool_allocate(work->out->memory, count, item_size);
    if (!block) {
        allowance_fail(work->error, "");
    }
    return block;
}

#endif
