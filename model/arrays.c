/* A model from a host's own arrays. Only what the naming rules follow is checked here; the audit
 * checks the geometry. */
#include "model/building.h"
#include "model/warnings.h"
#include "support/path.h"
#include "support/sized.h"

/* These are the sizes of the first release. */
#define LEAST_SCENE_SIZE SIZE_THROUGH(ov2_scene, instance_count)
#define LEAST_MESH_SIZE SIZE_THROUGH(ov2_mesh, excluded)
#define LEAST_MATERIAL_SIZE SIZE_THROUGH(ov2_material, texture_size)
#define LEAST_TEXTURE_SIZE SIZE_THROUGH(ov2_texture, tangent_space)
#define LEAST_INSTANCE_SIZE SIZE_THROUGH(ov2_instance, excluded)
#define LEAST_NAMES_SIZE SIZE_THROUGH(ov2_scene_names, instance_nodes)

static bool fail_at(const char *what, size_t index, const char *fault, read_error *error) {
    return read_fail(error, "%s %zu: %s", what, index, fault) ||
           read_mark(error, OV2_ERROR_ARGUMENT, OV2_CAUSE_OTHER);
}

typedef struct struct_array {
    const char *what;
    const void *items;
    size_t count, size, least_size;
} struct_array;

/* The host's array steps by the size that its first element states. NULL on failure. */
static void *copy_structs(pool *memory, struct_array given, read_error *error) {
    if (given.count >= OV2_NONE || (given.count > 0 && !given.items)) {
        fail_at(given.what, 0, given.items ? "there are too many" : "the array is NULL", error);
        return NULL;
    }
    char *copy = pool_allocate(memory, given.count, given.size);
    if (!copy) {
        read_fail_memory(error);
    }
    for (size_t i = 0; copy && i < given.count; i++) {
        const char *item = (const char *)given.items + i * stated_size(given.items);
        if (!take_sized(copy + i * given.size, given.size, given.least_size, item)) {
            fail_at(given.what, i, "size must be the struct's sizeof", error);
            return NULL;
        }
    }
    return copy;
}

static bool copy_mesh_structs(pool *memory, ov2_mesh *meshes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ov2_mesh *mesh = &meshes[i];
        if (mesh->uv_sets && !(mesh->uv_sets = pool_copy(memory, mesh->uv_sets, mesh->uv_set_count,
                                                         sizeof *mesh->uv_sets))) {
            return false;
        }
        if (mesh->sections &&
            !(mesh->sections =
                  pool_copy(memory, mesh->sections, mesh->section_count, sizeof *mesh->sections))) {
            return false;
        }
    }
    return true;
}

static bool copy_transforms(pool *memory, ov2_texture *textures, size_t count, read_error *error) {
    for (ov2_texture *texture = textures; texture < textures + count; texture++) {
        if (texture->transform && !(texture->transform = pool_copy(memory, texture->transform, 1,
                                                                   sizeof *texture->transform))) {
            return read_fail_memory(error);
        }
    }
    return true;
}

static bool copy_materials(ov2_model *model, read_error *error) {
    ov2_scene *scene = &model->scene;
    struct_array given = {"material", scene->materials, scene->material_count, sizeof(ov2_material),
                          LEAST_MATERIAL_SIZE};
    ov2_material *materials = copy_structs(model->memory, given, error);
    scene->materials = materials;
    for (size_t i = 0; materials && i < scene->material_count; i++) {
        if (materials[i].texture_count == 0) {
            continue;
        }
        char what[48];
        format_text(what, sizeof what, "material %zu, texture", i);
        given = (struct_array){what, materials[i].textures, materials[i].texture_count,
                               sizeof(ov2_texture), LEAST_TEXTURE_SIZE};
        ov2_texture *textures = copy_structs(model->memory, given, error);
        materials[i].textures = textures;
        if (!textures || !copy_transforms(model->memory, textures, given.count, error)) {
            return false;
        }
    }
    return materials;
}

static bool copy_instances(double unit, ov2_model *model, read_error *error) {
    ov2_scene *scene = &model->scene;
    if (!scene->instances) {
        return building_place_each_mesh(unit, model) || read_fail_memory(error);
    }
    scene->instances =
        copy_structs(model->memory,
                     (struct_array){"instance", scene->instances, scene->instance_count,
                                    sizeof(ov2_instance), LEAST_INSTANCE_SIZE},
                     error);
    for (size_t i = 0; scene->instances && i < scene->instance_count; i++) {
        if (scene->instances[i].mesh >= scene->mesh_count) {
            return fail_at("instance", i, "its mesh does not exist", error);
        }
    }
    return scene->instances;
}

static bool copy_scene(const ov2_scene *given, double unit, ov2_model *model, read_error *error) {
    ov2_scene *scene = &model->scene;
    if (!given || !take_sized(scene, sizeof *scene, LEAST_SCENE_SIZE, given)) {
        return read_fail_argument(error, given ? "scene: size must be the struct's sizeof"
                                               : "the scene is NULL");
    }
    ov2_mesh *meshes = copy_structs(
        model->memory,
        (struct_array){"mesh", scene->meshes, scene->mesh_count, sizeof *meshes, LEAST_MESH_SIZE},
        error);
    scene->meshes = meshes;
    return meshes &&
           (copy_mesh_structs(model->memory, meshes, scene->mesh_count) ||
            read_fail_memory(error)) &&
           copy_materials(model, error) && copy_instances(unit, model, error);
}

/* Follows the parents up from each node, as far as one that was seen before. If it was seen on the
 * same climb, the parents form a loop. */
static bool check_nodes(const ov2_scene_names *names, pool *memory, read_error *error) {
    if (names->node_count >= OV2_NONE || (names->node_count > 0 && !names->nodes)) {
        return fail_at("node", 0, names->nodes ? "there are too many" : "the array is NULL", error);
    }
    uint32_t *marks = pool_allocate(memory, names->node_count, sizeof *marks);
    for (uint32_t i = 0; marks && i < names->node_count; i++) {
        uint32_t at = i;
        while (at != OV2_NONE && !marks[at]) {
            uint32_t parent = names->nodes[at].parent;
            if (parent != OV2_NONE && parent >= names->node_count) {
                return fail_at("node", at, "its parent does not exist", error);
            }
            marks[at] = i + 1;
            at = parent;
        }
        if (at != OV2_NONE && marks[at] == i + 1) {
            return fail_at("node", at, "it is its own ancestor; a root's parent is OV2_NONE",
                           error);
        }
    }
    return marks || read_fail_memory(error);
}

static bool copy_names(const ov2_scene_names *given, bool has_instances, ov2_model *model,
                       read_error *error) {
    ov2_scene_names *names = &model->names;
    if (!take_sized(names, sizeof *names, LEAST_NAMES_SIZE, given)) {
        return read_fail_argument(error, "names: size must be the struct's sizeof");
    }
    if (names->instance_nodes && !has_instances) {
        return read_fail_argument(error, "names: instance_nodes needs a scene with instances");
    }
    for (size_t i = 0; i < model->scene.instance_count; i++) {
        uint32_t node = node_of_instance(model, i);
        if (node != OV2_NONE && node >= names->node_count) {
            return fail_at("instance", i, "its node does not exist", error);
        }
    }
    return check_nodes(names, model->memory, error) &&
           (building_copy_names(model) || read_fail_memory(error));
}

static bool note_origin(const ov2_model_options *options, ov2_model *model) {
    bool noted =
        !options->name_is_path || (model->file = path_from_root(model->memory, model->name));
    for (size_t i = 0; noted && i < options->warning_count; i++) {
        noted = model_warn_as_given(model, options->warnings[i]);
    }
    return noted;
}

ov2_status ov2_model_from_arrays(const char *name, const ov2_scene *scene,
                                 const ov2_scene_names *names, const ov2_model_options *options,
                                 ov2_model **model, ov2_model_error *error) {
    read_error fault;
    ov2_model_options settled;
    if (!model_begin(name, options, &settled, model, &fault)) {
        return read_status(false, &fault, error);
    }
    /* Nothing here is compressed, so there is no allowance. */
    (*model)->input_size = 0;
    bool built = copy_scene(scene, settled.unit, *model, &fault) &&
                 copy_names(names, scene->instances, *model, &fault) &&
                 (note_origin(&settled, *model) || read_fail_memory(&fault));
    return read_status(model_finish(built, &settled, model, &fault), &fault, error);
}
