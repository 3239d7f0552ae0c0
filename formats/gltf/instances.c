#include "formats/gltf/instances.h"

#include "formats/gltf/skin.h"

typedef struct placer {
    gltf_document *document;
    gltf_mesh *meshes;
    const gltf_node *nodes;
    /* NULL on the first pass, which only counts. */
    ov2_instance *instances;
    affine *transforms;
    uint32_t *instance_nodes;
    size_t count, hidden_nodes;
} placer;

/* An instance, but for its transform. */
typedef struct placement {
    uint32_t mesh;
    uint32_t node; /* or OV2_NONE */
    const double *positions;
} placement;

static void add_instance(placer *scene, const placement *what, const affine *transform) {
    size_t at = scene->count++;
    scene->transforms[at] = *transform;
    scene->instance_nodes[at] = what->node;
    scene->instances[at] = (ov2_instance){
        .size = sizeof(ov2_instance), .mesh = what->mesh, .transform = scene->transforms[at].m};
    if (what->positions) {
        scene->instances[at].positions = (ov2_vectors){
            what->positions, scene->meshes[what->mesh].merged->positions.count, 0, OV2_DOUBLE};
    }
}

/* Any attribute gives the number of copies, an application's own too. */
static size_t count_copies(gltf_document *document, const field *attributes) {
    const char *key = value_key(attributes->json, 0);
    if (!key) {
        return 1;
    }
    field accessor = field_follow(attributes, key, &document->accessors);
    return field_required_whole(&accessor, "count");
}

/* EXT_mesh_gpu_instancing. A node without it is one copy with no attributes. */
static bool add_copies(placer *scene, const placement *what, const affine *world,
                       const field *attributes) {
    static const char *const keys[3] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const gltf_shape shapes[3] = {GLTF_VEC3, GLTF_VEC4, GLTF_VEC3};
    size_t count = count_copies(scene->document, attributes);
    gltf_accessor sources[3] = {0};
    for (int i = 0; i < 3; i++) {
        if (field_member(attributes, keys[i]).json &&
            !gltf_accessor_open(scene->document, attributes, keys[i], shapes[i], count,
                                &sources[i])) {
            return false;
        }
    }
    for (size_t copy = 0; copy < count; copy++) {
        affine_parts parts = AFFINE_IDENTITY_PARTS;
        double *values[3] = {parts.translation, parts.rotation, parts.scale};
        for (int i = 0; i < 3; i++) {
            if (sources[i].count > 0 && !gltf_accessor_value(&sources[i], copy, values[i])) {
                return false;
            }
        }
        affine local;
        if (!affine_from_parts(&parts, &local)) {
            return field_fail(attributes, "the rotation of instance %zu is all zeros", copy);
        }
        affine transform = affine_multiply(world, &local);
        add_instance(scene, what, &transform);
    }
    return true;
}

/* NULL if the mesh keeps its shape, or on failure. */
static const double *morph(gltf_document *document, gltf_mesh *mesh, const double *weights) {
    if (weights != mesh->weights) {
        return weights ? gltf_mesh_morph(document, mesh, weights) : NULL;
    }
    if (weights && !mesh->morphed_positions) {
        mesh->morphed_positions = gltf_mesh_morph(document, mesh, weights);
    }
    return mesh->morphed_positions;
}

static bool add_skinned(placer *scene, placement what, const affine *world, const field *skin,
                        const double *weights) {
    const gltf_mesh *mesh = &scene->meshes[what.mesh];
    double *positions = gltf_mesh_morph(scene->document, mesh, weights);
    if (!positions ||
        !gltf_skin_apply(scene->document, skin, scene->nodes, mesh, world, positions)) {
        return false;
    }
    affine transform = affine_keep_winding(world, positions, mesh->merged->positions.count);
    what.positions = positions;
    add_instance(scene, &what, &transform);
    return true;
}

static bool add_node(placer *scene, const field *node, size_t mesh_index, const field *copies) {
    gltf_document *document = scene->document;
    gltf_mesh *mesh = &scene->meshes[mesh_index];
    const affine *world = &scene->nodes[node->index].world;
    placement what = {.mesh = (uint32_t)mesh_index, .node = (uint32_t)node->index};
    const double *weights = field_member(node, "weights").json
                                ? gltf_mesh_read_weights(document, mesh, node)
                                : mesh->weights;
    mesh->is_morphed |= weights != NULL;
    field skin = field_follow(node, "skin", &document->skins);
    if (skin.json && copies->json) {
        return field_fail(node, "a skin together with EXT_mesh_gpu_instancing is not supported");
    }
    if (skin.json) {
        mesh->skin_nodes = scene->nodes;
        mesh->skinned_node = node->index;
        return add_skinned(scene, what, world, &skin, weights);
    }
    what.positions = morph(document, mesh, weights);
    return field_ok(node) && add_copies(scene, &what, world, copies);
}

static bool visit_node(placer *scene, size_t index) {
    gltf_document *document = scene->document;
    field node = field_object_at(&document->nodes, index);
    size_t mesh = field_index(&node, "mesh", &document->meshes);
    if (mesh == FIELD_ABSENT || !scene->nodes[index].is_reached) {
        return field_ok(&node);
    }
    if (!scene->nodes[index].in_scene) {
        scene->hidden_nodes++;
        return field_ok(&node);
    }
    field extensions = field_object(&node, "extensions");
    field instancing = field_object(&extensions, "EXT_mesh_gpu_instancing");
    field copies = field_object(&instancing, "attributes");
    if (scene->instances) {
        return add_node(scene, &node, mesh, &copies);
    }
    scene->count += count_copies(document, &copies);
    return scene->count < OV2_NONE ? field_ok(&node)
                                   : field_fail(&node, "too many instances to number in 32 bits");
}

static bool visit_nodes(placer *scene) {
    for (size_t i = 0; i < field_length(&scene->document->nodes); i++) {
        if (!visit_node(scene, i)) {
            return false;
        }
    }
    return true;
}

static bool add_each_mesh(placer *scene, size_t count) {
    for (uint32_t i = 0; i < count; i++) {
        gltf_mesh *mesh = &scene->meshes[i];
        placement what = {
            .mesh = i, .node = OV2_NONE, .positions = morph(scene->document, mesh, mesh->weights)};
        add_instance(scene, &what, &AFFINE_IDENTITY);
    }
    return field_ok(&scene->document->root);
}

static const ov2_node *name_nodes(gltf_document *document, const gltf_node *nodes) {
    size_t count = field_length(&document->nodes);
    ov2_node *named = gltf_keep(document, &document->nodes, count, sizeof *named);
    for (size_t i = 0; named && i < count; i++) {
        field node = field_object_at(&document->nodes, i);
        named[i].name = gltf_keep_name(document, &node);
        named[i].parent = nodes[i].parent == FIELD_ABSENT ? OV2_NONE : (uint32_t)nodes[i].parent;
    }
    return named;
}

/* NULL if no node has one, or on failure. */
static const ov2_variant *list_levels(gltf_document *document, const gltf_node *nodes) {
    size_t count = field_length(&document->nodes), first = 0;
    while (first < count && nodes[first].level.object == 0) {
        first++;
    }
    ov2_variant *levels =
        first < count ? gltf_keep(document, &document->nodes, count, sizeof *levels) : NULL;
    for (size_t i = first; levels && i < count; i++) {
        levels[i] = nodes[i].level;
    }
    return levels;
}

bool gltf_instances_read(gltf_document *document, gltf_mesh *meshes, ov2_model *out) {
    placer scene = {.document = document, .meshes = meshes, .nodes = gltf_nodes_read(document)};
    if (!scene.nodes || !visit_nodes(&scene)) {
        return false;
    }
    out->hidden_nodes = scene.hidden_nodes;
    bool bare_meshes = field_length(&document->nodes) == 0 && field_length(&document->scenes) == 0;
    size_t count = bare_meshes ? field_length(&document->meshes) : scene.count;
    scene.count = 0;
    scene.instances = gltf_keep(document, &document->nodes, count, sizeof *scene.instances);
    scene.transforms = gltf_keep(document, &document->nodes, count, sizeof *scene.transforms);
    scene.instance_nodes = gltf_keep(document, &document->nodes, count, sizeof(uint32_t));
    out->node_levels = list_levels(document, scene.nodes);
    out->names.nodes = name_nodes(document, scene.nodes);
    if (!scene.instances || !scene.transforms || !scene.instance_nodes || !out->names.nodes) {
        return false;
    }
    out->scene.instances = scene.instances;
    out->scene.instance_count = count;
    out->names.instance_nodes = scene.instance_nodes;
    out->names.node_count = field_length(&document->nodes);
    return bare_meshes ? add_each_mesh(&scene, count) : visit_nodes(&scene);
}
