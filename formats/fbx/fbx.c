/* Walks the nodes, and makes a mesh of each geometry as it is first placed. */
#include "formats/fbx/fbx.h"

#include "formats/fbx/binary.h"
#include "formats/fbx/deformers.h"
#include "formats/fbx/slots.h"
#include "model/rounding.h"
#include "model/warnings.h"

enum {
    FIRST_VERSION = 6000 /* earlier files have no objects or connections */
};

typedef struct scene_builder {
    fbx_document *doc;
    fbx_objects objects;
    fbx_materials materials;
    const fbx_node *nodes;
    fbx_geometry *geometries; /* for each mesh */
    ov2_mesh *meshes;
    const char **mesh_names;
    ov2_instance *instances;
    affine *transforms; /* this and the rest are for each instance */
    uint32_t *instance_nodes;
    bool *hidden;
} scene_builder;

static bool check_version(fbx_document *doc) {
    const fbx_record *header = fbx_find(doc, fbx_root(doc), "FBXHeaderExtension");
    double version = doc->is_binary ? fbx_binary_version(&doc->file)
                                    : fbx_field(doc, header, "FBXVersion").number;
    if (!doc->failed && version >= 1 && version < FIRST_VERSION) {
        fbx_fail(doc, NULL, "FBX version %d is too old; export it as FBX 2006 (6100) or later",
                 (int)version);
        read_mark(doc->error, OV2_ERROR_UNSUPPORTED, OV2_CAUSE_OTHER);
    }
    return !doc->failed;
}

static bool allocate_scene(scene_builder *builder) {
    fbx_document *doc = builder->doc;
    ov2_model *out = doc->out;
    size_t meshes = builder->objects.counts[FBX_GEOMETRY],
           placed = builder->objects.placement_count;
    builder->geometries = fbx_borrow(doc, meshes, sizeof *builder->geometries);
    out->scene.meshes = builder->meshes = fbx_keep(doc, meshes, sizeof *builder->meshes);
    out->names.meshes = builder->mesh_names = fbx_keep(doc, meshes, sizeof *builder->mesh_names);
    out->scene.instances = builder->instances = fbx_keep(doc, placed, sizeof *builder->instances);
    out->names.instance_nodes = builder->instance_nodes = fbx_keep(doc, placed, sizeof(uint32_t));
    out->hidden_instances = builder->hidden = fbx_keep(doc, placed, sizeof *builder->hidden);
    builder->transforms = fbx_keep(doc, placed, sizeof *builder->transforms);
    return !doc->failed;
}

/* One with no name of its own, as Maya and 3ds Max write them, takes its first node's. */
static void add_mesh(scene_builder *builder, fbx_object *object, const char *node_name) {
    fbx_document *doc = builder->doc;
    size_t number = doc->out->scene.mesh_count;
    const char *name = fbx_copy_text(doc, doc->out->memory, object->name);
    name = builder->mesh_names[number] = name ? name : node_name;
    fbx_geometry *geometry = &builder->geometries[number];
    *geometry = (fbx_geometry){
        .object = object, .name = name ? name : "", .mesh = &builder->meshes[number]};
    object->is_read = true;
    if (fbx_read_geometry(doc, geometry) && geometry->mesh->face_count > 0 &&
        fbx_morph(doc, geometry)) {
        object->number = (uint32_t)doc->out->scene.mesh_count++;
    }
}

static void add_instance(scene_builder *builder, uint32_t mesh, const fbx_node *node) {
    fbx_document *doc = builder->doc;
    fbx_geometry *geometry = &builder->geometries[mesh];
    size_t number = doc->out->scene.instance_count++;
    affine *transform = &builder->transforms[number];
    *transform = affine_multiply(&node->frame.world, &node->geometric);
    ov2_instance *instance = &builder->instances[number];
    *instance = (ov2_instance){.size = sizeof *instance, .mesh = mesh, .transform = transform->m};
    builder->instance_nodes[number] = node->object->number;
    builder->hidden[number] = node->is_hidden;

    const uint32_t *materials = fbx_fill_slots(&builder->materials, geometry, node->object);
    if (!geometry->mesh->face_materials) {
        geometry->mesh->face_materials = materials;
    } else if (geometry->mesh->face_materials != materials) {
        instance->face_materials = materials;
    }
    if (geometry->morphed) {
        instance->positions =
            (ov2_vectors){geometry->morphed, geometry->mesh->positions.count, 0, OV2_DOUBLE};
    }
    if (node->is_hidden) {
        return;
    }
    if (!affine_is_finite(transform)) {
        fbx_fail(doc, node->object->record->key,
                 "node \"%.*s\": its transform is NaN or infinite, or one above it is",
                 FBX_NAME(node->object));
    }
    fbx_pose(doc, geometry, builder->nodes, node, transform, &instance->positions);
    geometry->is_placed = true;
}

static void place_geometries(scene_builder *builder, const fbx_node *node) {
    fbx_document *doc = builder->doc;
    for (const fbx_link *at = NULL; (at = fbx_next_link(doc, node->object, at, FBX_GEOMETRY));) {
        if (!at->object->is_read) {
            add_mesh(builder, at->object, doc->out->names.nodes[node->object->number].name);
        }
        if (at->object->number != OV2_NONE) {
            add_instance(builder, at->object->number, node);
        }
    }
    if (!node->is_hidden && fbx_first_held(doc, node->object, FBX_SURFACE) &&
        !model_warn(doc->out, "node \"%.*s\": its NURBS or patch surface was not checked",
                    FBX_NAME(node->object))) {
        fbx_fail_memory(doc);
    }
}

/* A model with no meshes passes for an animation, which a file with polygons is not. */
static void check_not_lost(const scene_builder *builder) {
    fbx_document *doc = builder->doc;
    for (size_t i = 0; doc->out->scene.mesh_count == 0 && i < builder->objects.count; i++) {
        const fbx_object *object = &builder->objects.items[i];
        if (object->kind == FBX_GEOMETRY && !object->is_read &&
            fbx_find(doc, object->record, "PolygonVertexIndex")) {
            fbx_fail(doc, object->record->key,
                     "geometry \"%.*s\" has polygons, but no node places it", FBX_NAME(object));
        }
    }
}

/* NULL unless all the meshes that have the set call it the same. */
static const char *name_set(const scene_builder *builder, size_t set) {
    const char *agreed = NULL;
    for (size_t i = 0; i < builder->doc->out->scene.mesh_count; i++) {
        const ov2_mesh *mesh = &builder->meshes[i];
        if (set >= mesh->uv_set_count || mesh->uv_sets[set].coordinates.count == 0) {
            continue;
        }
        const char *name = builder->geometries[i].set_names[set];
        if (!name || (agreed && strcmp(name, agreed) != 0)) {
            return NULL;
        }
        agreed = name;
    }
    return agreed;
}

static void name_sets(const scene_builder *builder) {
    ov2_scene_names *out = &builder->doc->out->names;
    const char **names = fbx_keep(builder->doc, FBX_MOST_UV_SETS, sizeof *names);
    for (size_t set = 0; names && set < FBX_MOST_UV_SETS; set++) {
        if ((names[set] = name_set(builder, set))) {
            out->uv_sets = names;
            out->uv_set_count = set + 1;
        }
    }
}

static bool build_scene(scene_builder *builder) {
    fbx_document *doc = builder->doc;
    if (!check_version(doc) || !fbx_read_objects(doc, &builder->objects) ||
        !(builder->nodes = fbx_read_nodes(doc, &builder->objects)) || !allocate_scene(builder) ||
        !fbx_start_materials(doc, &builder->objects, &builder->materials)) {
        return false;
    }
    for (size_t i = 0; i < doc->out->names.node_count; i++) {
        place_geometries(builder, &builder->nodes[i]);
    }
    check_not_lost(builder);
    name_sets(builder);
    if (!doc->failed && !doc->is_binary) {
        rounding_find_in_digits(doc->out, OV2_DOUBLE);
    }
    return !doc->failed;
}

bool fbx_read(const model_request *request, ov2_model *out, read_error *error) {
    fbx_document doc;
    scene_builder builder = {.doc = &doc};
    out->is_fbx = true;
    bool read = fbx_open(request, out, error, &doc) && build_scene(&builder);
    fbx_free_textures(&builder.materials.textures);
    fbx_close(&doc);
    return read;
}
