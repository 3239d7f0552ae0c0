#include "model/building.h"

bool building_hand_over(pool *memory, list *items) {
    if (items->items && !pool_adopt(memory, items->items)) {
        return false;
    }
    *items = (list){0};
    return true;
}

const uint32_t *building_count_up(pool *memory, size_t count) {
    uint32_t *indices = pool_allocate(memory, count, sizeof *indices);
    for (uint32_t i = 0; indices && i < count; i++) {
        indices[i] = i;
    }
    return indices;
}

bool building_place_each_mesh(double unit, ov2_model *out) {
    size_t count = out->scene.mesh_count;
    ov2_instance *instances = pool_allocate(out->memory, count, sizeof *instances);
    double *scale = pool_allocate(out->memory, 12, sizeof *scale);
    if (!instances || !scale) {
        return false;
    }
    scale[0] = scale[5] = scale[10] = unit;
    for (uint32_t i = 0; i < count; i++) {
        instances[i] = (ov2_instance){.size = sizeof *instances, .mesh = i, .transform = scale};
    }
    out->scene.instances = instances;
    out->scene.instance_count = count;
    return true;
}

static bool copy_name(pool *memory, const char **name) {
    bool is_given = *name && **name;
    *name = is_given ? pool_copy_text(memory, *name) : NULL;
    return *name || !is_given;
}

static bool copy_name_list(pool *memory, const char *const **names, size_t count) {
    const char **copy = pool_allocate(memory, count, sizeof *copy);
    bool copied = copy;
    for (size_t i = 0; copied && *names && i < count; i++) {
        copy[i] = (*names)[i];
        copied = copy_name(memory, &copy[i]);
    }
    *names = copy;
    return copied;
}

bool building_copy_names(ov2_model *out) {
    ov2_scene_names *names = &out->names;
    pool *memory = out->memory;
    ov2_node *nodes = pool_copy(memory, names->nodes, names->node_count, sizeof *nodes);
    names->nodes = nodes;
    bool copied = nodes;
    for (size_t i = 0; copied && i < names->node_count; i++) {
        copied = copy_name(memory, &nodes[i].name);
    }
    if (copied && names->instance_nodes) {
        names->instance_nodes =
            pool_copy(memory, names->instance_nodes, out->scene.instance_count, sizeof(uint32_t));
        copied = names->instance_nodes;
    }
    names->uv_set_count = names->uv_sets ? names->uv_set_count : 0;
    return copied && copy_name_list(memory, &names->meshes, out->scene.mesh_count) &&
           copy_name_list(memory, &names->materials, out->scene.material_count) &&
           (!names->uv_sets || copy_name_list(memory, &names->uv_sets, names->uv_set_count));
}
