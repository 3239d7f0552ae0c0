/* The node hierarchy, and which of Assimp's pieces make up each of the file's meshes. */
#include "formats/assimp/conversion.h"

#include <stdlib.h>
#include <string.h>

typedef struct node_walk {
    conversion *work;
    uint32_t *last_user; /* for each piece, one more than the last of our meshes that has it */
    list nodes, instances, instance_nodes;
} node_walk;

/* The pieces of a mesh come one after another, under one name. */
static piece_run find_run(const struct aiScene *scene, const struct aiNode *node, size_t first) {
    piece_run run = {scene, node->mMeshes + first, 1};
    while (first + run.count < node->mNumMeshes && run.numbers[run.count] != run.numbers[0] &&
           strcmp(assimp_piece(&run, run.count)->mName.data, assimp_piece(&run, 0)->mName.data) ==
               0) {
        run.count++;
    }
    return run;
}

static bool has_faces(const piece_run *run) {
    for (size_t i = 0; i < run->count; i++) {
        const struct aiMesh *piece = assimp_piece(run, i);
        for (unsigned face = 0; face < piece->mNumFaces; face++) {
            if (assimp_is_face(&piece->mFaces[face])) {
                return true;
            }
        }
    }
    return false;
}

static bool append(node_walk *walk, list *items, const void *item, size_t size) {
    void *slot = list_push(items, size);
    if (slot) {
        memcpy(slot, item, size);
    }
    return slot || allowance_fail(walk->work->error, "");
}

static bool find_mesh(node_walk *walk, mesh_source source, uint32_t *mesh) {
    list *sources = &walk->work->sources;
    const piece_run *run = &source.painted;
    for (size_t i = 0; i < run->count; i++) {
        uint32_t user = walk->last_user[run->numbers[i]];
        const mesh_source *known = user ? (const mesh_source *)sources->items + user - 1 : NULL;
        if (!known || known->painted.count != run->count) {
            continue;
        }
        if (memcmp(known->painted.numbers, run->numbers, run->count * sizeof *run->numbers) == 0) {
            *mesh = user - 1;
            return true;
        }
        /* When a DAE geometry is placed again with only some materials changed, Assimp gives the
         * new pieces the wrong faces. */
        source.shapes = known->shapes;
    }
    *mesh = (uint32_t)sources->count;
    for (size_t i = 0; i < run->count; i++) {
        walk->last_user[run->numbers[i]] = *mesh + 1;
    }
    return append(walk, sources, &source, sizeof source);
}

static bool place_meshes(node_walk *walk, const struct aiNode *node, uint32_t number,
                         const affine *world) {
    conversion *work = walk->work;
    for (size_t first = 0; first < node->mNumMeshes;) {
        piece_run run = find_run(work->scene, node, first);
        mesh_source source = {run, run};
        first += run.count;
        if (!has_faces(&source.shapes)) {
            continue;
        }
        affine *transform = assimp_allocate(work, 1, sizeof *transform);
        if (!transform) {
            return false;
        }
        *transform = *world;
        ov2_instance instance = {.size = sizeof instance, .transform = transform->m};
        if (!find_mesh(walk, source, &instance.mesh) ||
            !append(walk, &walk->instances, &instance, sizeof instance) ||
            !append(walk, &walk->instance_nodes, &number, sizeof number)) {
            return false;
        }
    }
    return true;
}

static bool visit(node_walk *walk, const struct aiNode *node, uint32_t parent,
                  const affine *world) {
    conversion *work = walk->work;
    if (!affine_is_finite(world)) {
        return read_fail(work->error, "node \"%s\": its transform is NaN or infinite",
                         node->mName.data);
    }
    uint32_t number = (uint32_t)walk->nodes.count;
    ov2_node named = {assimp_name(&node->mName), parent};
    bool visited = append(walk, &walk->nodes, &named, sizeof named) &&
                   append(walk, &work->worlds, world, sizeof *world) &&
                   place_meshes(walk, node, number, world);
    for (unsigned i = 0; visited && i < node->mNumChildren; i++) {
        affine local = assimp_affine(&node->mChildren[i]->mTransformation);
        affine child_world = affine_multiply(world, &local);
        visited = visit(walk, node->mChildren[i], number, &child_world);
    }
    return visited;
}

bool assimp_convert_nodes(conversion *work, const affine *root) {
    node_walk walk = {.work = work,
                      .last_user =
                          assimp_allocate(work, work->scene->mNumMeshes, sizeof(uint32_t))};
    bool visited = walk.last_user && visit(&walk, work->scene->mRootNode, OV2_NONE, root);
    ov2_model *out = work->out;
    out->names.nodes = walk.nodes.items;
    out->names.node_count = walk.nodes.count;
    out->scene.instances = walk.instances.items;
    out->scene.instance_count = walk.instances.count;
    out->names.instance_nodes = walk.instance_nodes.items;
    list *kept[] = {&walk.nodes, &walk.instances, &walk.instance_nodes, NULL};
    for (list **items = kept; *items; items++) {
        visited =
            visited && (building_hand_over(out->memory, *items) || allowance_fail(work->error, ""));
        free((*items)->items);
    }
    return visited;
}
