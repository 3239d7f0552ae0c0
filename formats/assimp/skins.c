/* Linear blend skinning, with the bones where their nodes are. */
#include "formats/assimp/conversion.h"

#include "model/attributes.h"

#include <string.h>

typedef struct skeleton {
    name_table names;
    uint32_t *nodes; /* for each name, its node; OV2_NONE if several have it */
} skeleton;

static bool index_nodes(conversion *work, skeleton *bones) {
    const ov2_model *out = work->out;
    bones->nodes = assimp_allocate(work, out->names.node_count, sizeof *bones->nodes);
    for (uint32_t i = 0; bones->nodes && i < out->names.node_count; i++) {
        size_t known = bones->names.names.count;
        const char *name = out->names.nodes[i].name;
        uint32_t number;
        if (!name_table_add(&bones->names, out->memory, name ? name : "", &number)) {
            return allowance_fail(work->error, "");
        }
        bones->nodes[number] = number == known ? i : OV2_NONE;
    }
    return bones->nodes != NULL;
}

static uint32_t find_node(const skeleton *bones, const struct aiBone *bone) {
    uint32_t number;
    return name_table_find(&bones->names, bone->mName.data, &number) ? bones->nodes[number]
                                                                     : OV2_NONE;
}

static bool is_erased(const struct aiMatrix4x4 *m) {
    return m->a1 == 0 && m->a2 == 0 && m->a3 == 0;
}

/* Assimp knows a bone only by its name, and takes a DAE's absent <bind_shape_matrix> for zeros,
 * which erases the offsets. Where a bone is lost either way, the mesh stays as it is stored. */
static bool can_pose(const skeleton *bones, const piece_run *run) {
    bool has_bones = false;
    for (size_t i = 0; i < run->count; i++) {
        const struct aiMesh *piece = assimp_piece(run, i);
        for (unsigned j = 0; j < piece->mNumBones; j++) {
            if (find_node(bones, piece->mBones[j]) == OV2_NONE ||
                is_erased(&piece->mBones[j]->mOffsetMatrix)) {
                return false;
            }
            has_bones = true;
        }
    }
    return has_bones;
}

/* For each vertex, a sum of weighted points whose fourth number is the sum of the weights. */
static double *sum_influences(conversion *work, const skeleton *bones, const struct aiMesh *piece,
                              bool of_normals) {
    const struct aiVector3D *vectors = of_normals ? piece->mNormals : piece->mVertices;
    double *sums = assimp_allocate(work, piece->mNumVertices, sizeof(double[4]));
    for (unsigned i = 0; sums && vectors && i < piece->mNumBones; i++) {
        const struct aiBone *bone = piece->mBones[i];
        affine offset = assimp_affine(&bone->mOffsetMatrix);
        affine transform =
            affine_multiply((affine *)work->worlds.items + find_node(bones, bone), &offset);
        transform = of_normals ? affine_without_move(transform) : transform;
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            size_t vertex = bone->mWeights[j].mVertexId;
            const struct aiVector3D *stored = &vectors[vertex];
            double moved[4] = {stored->x, stored->y, stored->z, 1};
            affine_apply(&transform, moved);
            for (int axis = 0; axis < 4; axis++) {
                sums[4 * vertex + axis] += bone->mWeights[j].mWeight * moved[axis];
            }
        }
    }
    return sums;
}

/* Moves the vectors at a piece's corners to the world, and returns the end of them. */
static double *pose_piece(const struct aiMesh *piece, const double *sums, const affine *unskinned,
                          double *position) {
    for (const struct aiFace *face = piece->mFaces; face < piece->mFaces + piece->mNumFaces;
         face++) {
        for (unsigned i = 0; assimp_is_face(face) && i < face->mNumIndices; i++, position += 3) {
            const double *sum = &sums[4 * (size_t)face->mIndices[i]];
            affine_apply(unskinned, position);
            for (int axis = 0; sum[3] != 0 && axis < 3; axis++) {
                position[axis] = sum[axis] / sum[3];
            }
        }
    }
    return position;
}

static bool pose_run(conversion *work, const skeleton *bones, const piece_run *run, bool of_normals,
                     const affine *unskinned, double *vectors) {
    for (size_t i = 0; i < run->count; i++) {
        const double *sums = sum_influences(work, bones, assimp_piece(run, i), of_normals);
        if (!sums) {
            return false;
        }
        vectors = pose_piece(assimp_piece(run, i), sums, unskinned, vectors);
        pool_release(work->out->memory, sums);
    }
    return true;
}

static bool pose(conversion *work, const skeleton *bones, const piece_run *run,
                 ov2_instance *instance) {
    const ov2_mesh *mesh = &work->out->scene.meshes[instance->mesh];
    size_t count = mesh->positions.count;
    double *vectors = assimp_allocate(work, count, sizeof(double[3]));
    affine *transform = (affine *)instance->transform, turn = affine_without_move(*transform);
    if (!vectors) {
        return false;
    }
    if (mesh->normals.values.data) {
        attribute_widen(&mesh->normals, vectors);
        if (!pose_run(work, bones, run, true, &turn, vectors)) {
            return false;
        }
        affine_keep_winding(&turn, vectors, count);
        attribute_overwrite(&mesh->normals, vectors);
    }
    memcpy(vectors, mesh->positions.data, count * sizeof(double[3]));
    if (!pose_run(work, bones, run, false, transform, vectors)) {
        return false;
    }
    *transform = affine_keep_winding(transform, vectors, count);
    instance->positions = (ov2_vectors){vectors, count, 0, OV2_DOUBLE};
    return true;
}

bool assimp_pose_skins(conversion *work) {
    skeleton bones = {0};
    ov2_instance *instances = (ov2_instance *)work->out->scene.instances;
    bool posed = index_nodes(work, &bones);
    for (size_t i = 0; posed && i < work->out->scene.instance_count; i++) {
        const piece_run *run = &((mesh_source *)work->sources.items)[instances[i].mesh].shapes;
        posed = !can_pose(&bones, run) || pose(work, &bones, run, &instances[i]);
    }
    name_table_free(&bones.names);
    return posed;
}
