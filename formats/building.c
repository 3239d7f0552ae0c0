#include "formats/building.h"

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

bool building_place_each_mesh(double unit, model *out) {
    size_t count = out->scene.mesh_count;
    ov2_instance *instances = pool_allocate(out->memory, count, sizeof *instances);
    double *scale = pool_allocate(out->memory, 12, sizeof *scale);
    out->instance_names = pool_allocate(out->memory, count, sizeof(const char *));
    if (!instances || !scale || !out->instance_names) {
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
