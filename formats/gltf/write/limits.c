/* Tells the planner what cannot be done to a glTF file. */
#include "formats/gltf/skin.h"
#include "formats/gltf/write/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool has_extension(const json_value *object, const char *name) {
    return value_member(value_member(object, "extensions"), name);
}

static bool fail_compressed(const char *codec, read_error *error) {
    return read_fail(error,
                     "its geometry is compressed with %s, and cannot be patched; mend the file "
                     "that it was made from, or a copy from `gltf-transform cp IN OUT`, and "
                     "compress that",
                     codec) ||
           read_mark(error, OV2_ERROR_UNSUPPORTED, OV2_CAUSE_OTHER);
}

static bool check_uncompressed(const gltf_document *document, read_error *error) {
    const json_value *item, *primitive;
    for (size_t i = 0; (item = value_item(document->views.json, i)); i++) {
        if (has_extension(item, "EXT_meshopt_compression") ||
            has_extension(item, "KHR_meshopt_compression")) {
            return fail_compressed("meshopt", error);
        }
    }
    for (size_t i = 0; (item = value_item(document->meshes.json, i)); i++) {
        for (size_t k = 0; (primitive = value_item(value_member(item, "primitives"), k)); k++) {
            if (has_extension(primitive, "KHR_draco_mesh_compression")) {
                return fail_compressed("Draco", error);
            }
        }
    }
    return true;
}

/* The reader looks at only some of them, so the rest may be flawed. */
static bool can_copy_attributes(gltf_document *document, const field *attributes, size_t count) {
    bool can = true;
    const char *key;
    for (size_t i = 0; can && (key = value_key(attributes->json, i)); i++) {
        field object = field_follow(attributes, key, &document->accessors);
        gltf_shape shape = gltf_vector_shape(field_text(&object, "type"));
        gltf_accessor accessor;
        can = shape && gltf_accessor_open(document, attributes, key, shape, count, &accessor);
    }
    field_forgive(attributes);
    return can;
}

static const json_value *extensions_of(const field *object) {
    return value_member(object->json, "extensions");
}

bool gltf_can_renumber(gltf_document *document, const gltf_primitive *primitive) {
    bool can = can_copy_attributes(document, &primitive->attributes, primitive->stored_count);
    for (size_t i = 0; i < field_length(&primitive->targets); i++) {
        field target = field_object_at(&primitive->targets, i);
        can &= can_copy_attributes(document, &target, primitive->stored_count);
    }
    /* Any other extension of a primitive may number its vertices or its faces. */
    const field *object = &primitive->object, *mesh = object->parent->parent;
    size_t harmless = has_extension(object->json, "KHR_materials_variants");
    return can && value_key_count(extensions_of(object)) == harmless &&
           !has_extension(mesh->json, "EXT_mesh_manifold");
}

static void limit_positions(const gltf_accessor *positions, ov2_mesh_limits *out) {
    double least, most, step = gltf_accessor_step(positions);
    gltf_type_range(gltf_accessor_type(positions), &least, &most);
    out->as_floats |= step == 0;
    least = positions->normalized ? fmax(least * step, -1) : least;
    most = positions->normalized ? 1 : most;
    for (int axis = 0; step > 0 && axis < 3; axis++) {
        out->step[axis] = fmax(out->step[axis], step);
        out->low[axis] = out->has_range ? fmax(out->low[axis], least) : least;
        out->high[axis] = out->has_range ? fmin(out->high[axis], most) : most;
    }
    out->has_range |= step > 0;
}

static bool limit_primitive(gltf_document *document, const gltf_primitive *primitive,
                            ov2_mesh_limits *out) {
    gltf_accessor positions;
    if (!gltf_primitive_attribute(document, primitive, "POSITION", GLTF_VEC3, &positions)) {
        return false;
    }
    limit_positions(&positions, out);
    /* Then they are all zeros, and the file may have no buffer that could hold a change. */
    if (!positions.dense.data && positions.sparse_count == 0) {
        out->no_moves = out->no_splits = out->no_deletions = true;
    }
    out->no_splits |= !gltf_can_renumber(document, primitive);
    /* Faces that are alike now may part in another pose, or differ in another variant. */
    out->no_deletions |= value_key_count(extensions_of(&primitive->object)) > 0 ||
                         field_length(&primitive->targets) > 0 ||
                         field_member(&primitive->attributes, "JOINTS_0").json;
    return field_ok(&document->root);
}

static bool limit_mesh(gltf_document *document, size_t index, ov2_mesh_limits *out) {
    field mesh = field_object_at(&document->meshes, index);
    field primitives = field_array(&mesh, "primitives");
    for (size_t i = 0; i < field_length(&primitives); i++) {
        gltf_primitive primitive = {0};
        if (!gltf_primitive_open(document, &primitives, i, &primitive) ||
            (primitive.face_count > 0 && !limit_primitive(document, &primitive, out))) {
            return false;
        }
    }
    out->no_deletions |= has_extension(mesh.json, "EXT_mesh_manifold");
    return true;
}

typedef enum node_bits {
    NODE_TRANSLATED = 1, /* by an animation, or both by a matrix and otherwise */
    NODE_HELD = 2        /* it is a joint, or a child of it could not be moved back */
} node_bits;

static void note_channel(const gltf_document *document, const json_value *target, uint8_t *bits) {
    static const char nodes[] = "/nodes/";
    const char *path = value_text(value_member(target, "path"));
    const char *pointer = value_text(value_member(
        value_member(value_member(target, "extensions"), "KHR_animation_pointer"), "pointer"));
    size_t node = gltf_index_into(value_member(target, "node"), &document->nodes);
    if (pointer && !strncmp(pointer, nodes, strlen(nodes))) {
        char *end;
        node = strtoul(pointer + strlen(nodes), &end, 10);
        path = end + (*end == '/');
    }
    if (path && node < field_length(&document->nodes)) {
        bool translates = !strcmp(path, "translation") || !strcmp(path, "matrix");
        bits[node] |= translates ? NODE_TRANSLATED : 0;
    }
}

static void note_nodes(const gltf_document *document, const gltf_node *nodes, uint8_t *bits) {
    const json_value *animations = value_member(document->root.json, "animations"), *item;
    for (size_t i = 0; i < value_length(animations); i++) {
        const json_value *channels = value_member(value_item(animations, i), "channels");
        for (size_t k = 0; (item = value_item(channels, k)); k++) {
            note_channel(document, value_member(item, "target"), bits);
        }
    }
    for (size_t i = 0; i < field_length(&document->skins); i++) {
        const json_value *joints = value_member(value_item(document->skins.json, i), "joints");
        for (size_t k = 0; (item = value_item(joints, k)); k++) {
            size_t joint = gltf_index_into(item, &document->nodes);
            if (joint != FIELD_ABSENT) {
                bits[joint] |= NODE_HELD;
            }
        }
    }
    for (size_t i = 0; i < field_length(&document->nodes); i++) {
        item = value_item(document->nodes.json, i);
        if (value_member(item, "matrix") &&
            (value_member(item, "translation") || value_member(item, "rotation") ||
             value_member(item, "scale"))) {
            bits[i] |= NODE_TRANSLATED;
        }
        if ((bits[i] & NODE_TRANSLATED) && nodes[i].parent != FIELD_ABSENT) {
            bits[nodes[i].parent] |= NODE_HELD;
        }
    }
}

/* Each vertex is skinned by an affine map, so four points give its matrix. */
static bool find_skinning(gltf_writer *writer, const field *node, const gltf_node *nodes,
                          size_t mesh_index, pool *memory, ov2_instance_limits *out) {
    gltf_document *document = &writer->document;
    field skin = field_follow(node, "skin", &document->skins);
    const affine *world = &nodes[node->index].world;
    gltf_mesh mesh;
    ov2_mesh merged;
    if (!gltf_mesh_read(document, mesh_index, &mesh, &merged)) {
        return false;
    }
    size_t count = merged.positions.count;
    double *matrices = pool_allocate(memory, count, sizeof(double[9]));
    double *points = matrices ? calloc(count + 1, sizeof(double[3])) : NULL;
    bool ok = points || gltf_writer_fail_memory(writer);
    /* The fourth point is the origin. */
    for (size_t column = 0; ok && column < 4; column++) {
        for (size_t i = 0; i < 3 * count; i++) {
            points[i] = i % 3 == column;
        }
        ok = gltf_skin_apply(document, &skin, nodes, &mesh, world, points);
        affine_keep_winding(world, points, count);
        for (size_t i = 0; i < 9 * count; i++) {
            matrices[i] += column == 3 ? -points[i / 3] : i % 3 == column ? points[i / 3] : 0;
        }
    }
    free(points);
    out->skinning = matrices;
    return ok;
}

static bool can_move(const gltf_document *document, const field *node, const gltf_node *nodes,
                     uint8_t bits) {
    const json_value *copies = gltf_copies_of(node->json);
    double ignored[3];
    if (field_member(node, "skin").json ||
        !affine_undo_move(&nodes[node->index].world, (const double[]){1, 1, 1}, ignored)) {
        return false;
    }
    if (value_key_count(copies) == 0) {
        return !(bits & (NODE_TRANSLATED | NODE_HELD));
    }
    const json_value *translations =
        value_item(document->accessors.json,
                   gltf_index_into(value_member(copies, "TRANSLATION"), &document->accessors));
    return !translations || value_number(value_member(translations, "componentType")) == TYPE_FLOAT;
}

static bool limit_instances(gltf_writer *writer, patch_limits *limits) {
    gltf_document *document = &writer->document;
    const ov2_scene *scene = &writer->model->scene;
    const gltf_node *nodes = gltf_nodes_read(document);
    uint8_t *bits = gltf_writer_allocate(writer, field_length(&document->nodes), 1);
    if (!nodes || !bits) {
        return false;
    }
    note_nodes(document, nodes, bits);
    for (size_t i = 0; i < scene->instance_count; i++) {
        uint32_t index = node_of_instance(writer->model, i);
        ov2_instance_limits *out = &limits->instances[i];
        field node = field_object_at(&document->nodes, index);
        out->no_moves = !node.json || !can_move(document, &node, nodes, bits[index]);
        if (field_member(&node, "skin").json &&
            !find_skinning(writer, &node, nodes, scene->instances[i].mesh, limits->memory, out)) {
            return false;
        }
    }
    /* A face that is covered here may be in plain sight in another scene. */
    for (size_t i = 0; i < field_length(&document->nodes); i++) {
        const json_value *node = value_item(document->nodes.json, i);
        size_t mesh = gltf_index_into(value_member(node, "mesh"), &document->meshes);
        if (mesh != FIELD_ABSENT && !nodes[i].in_scene) {
            limits->meshes[mesh].no_deletions = true;
        }
    }
    return true;
}

bool gltf_find_limits(const model_request *request, const ov2_model *model, patch_limits *limits,
                      read_error *error) {
    gltf_writer writer;
    bool ok = gltf_writer_open(&writer, request, model, error) &&
              check_uncompressed(&writer.document, error);
    for (size_t i = 0; ok && i < model->scene.mesh_count; i++) {
        ok = limit_mesh(&writer.document, i, &limits->meshes[i]);
    }
    ok = ok && limit_instances(&writer, limits);
    gltf_writer_close(&writer);
    return ok;
}
