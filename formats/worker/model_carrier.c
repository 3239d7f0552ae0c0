#include "formats/worker/model_carrier.h"

static void carry_vectors(channel *link, ov2_vectors *vectors, size_t width) {
    size_t size = vectors->type == OV2_FLOAT ? sizeof(float) : sizeof(double);
    vectors->data = channel_array(link, vectors->data, vectors->count, width * size);
}

static const uint32_t *carry_numbers(channel *link, const uint32_t *numbers, size_t count) {
    return channel_array(link, numbers, count, sizeof *numbers);
}

const char **carry_texts(channel *link, const char *const *texts, size_t count) {
    const char **carried = channel_array(link, texts, count, sizeof *texts);
    for (size_t i = 0; carried && i < count; i++) {
        carried[i] = channel_text(link, carried[i]);
    }
    return carried;
}

static void carry_mesh(channel *link, ov2_mesh *mesh) {
    carry_vectors(link, &mesh->positions, 3);
    mesh->face_sizes = carry_numbers(link, mesh->face_sizes, mesh->face_count);
    mesh->face_materials = carry_numbers(link, mesh->face_materials, mesh->face_count);
    size_t corners = 0;
    for (size_t i = 0; i < mesh->face_count; i++) {
        corners += mesh->face_sizes ? mesh->face_sizes[i] : 3;
    }
    mesh->indices = carry_numbers(link, mesh->indices, corners);
    carry_vectors(link, &mesh->normals.values, 3);
    mesh->normals.indices = carry_numbers(link, mesh->normals.indices, corners);
    carry_vectors(link, &mesh->colours.values, 3);
    mesh->colours.indices = carry_numbers(link, mesh->colours.indices, corners);
    ov2_uv_set *sets = channel_array(link, mesh->uv_sets, mesh->uv_set_count, sizeof *sets);
    for (size_t i = 0; sets && i < mesh->uv_set_count; i++) {
        carry_vectors(link, &sets[i].coordinates, 2);
        sets[i].indices = carry_numbers(link, sets[i].indices, corners);
    }
    mesh->uv_sets = sets;
}

static void carry_scene(channel *link, ov2_scene *scene) {
    ov2_mesh *meshes = channel_array(link, scene->meshes, scene->mesh_count, sizeof *meshes);
    for (size_t i = 0; meshes && i < scene->mesh_count; i++) {
        carry_mesh(link, &meshes[i]);
    }
    ov2_material *materials =
        channel_array(link, scene->materials, scene->material_count, sizeof *materials);
    for (size_t i = 0; materials && i < scene->material_count; i++) {
        materials[i].uv_transforms =
            channel_array(link, materials[i].uv_transforms, materials[i].uv_transform_count,
                          sizeof(ov2_uv_transform));
    }
    ov2_instance *instances =
        channel_array(link, scene->instances, scene->instance_count, sizeof *instances);
    for (size_t i = 0; instances && i < scene->instance_count; i++) {
        instances[i].transform = channel_array(link, instances[i].transform, 12, sizeof(double));
        carry_vectors(link, &instances[i].positions, 3);
    }
    scene->meshes = meshes;
    scene->materials = materials;
    scene->instances = instances;
}

void model_carry(ov2_model *loaded, channel *link) {
    channel_bytes(link, &loaded->scene, sizeof loaded->scene);
    channel_bytes(link, &loaded->names, sizeof loaded->names);
    const ov2_scene *scene = &loaded->scene;
    carry_scene(link, &loaded->scene);
    loaded->names.meshes = carry_texts(link, loaded->names.meshes, scene->mesh_count);
    loaded->names.materials = carry_texts(link, loaded->names.materials, scene->material_count);
    loaded->names.uv_sets = carry_texts(link, loaded->names.uv_sets, loaded->names.uv_set_count);
    loaded->names.instance_nodes =
        carry_numbers(link, loaded->names.instance_nodes, scene->instance_count);
    ov2_node *nodes =
        channel_array(link, loaded->names.nodes, loaded->names.node_count, sizeof *nodes);
    for (size_t i = 0; nodes && i < loaded->names.node_count; i++) {
        nodes[i].name = channel_text(link, nodes[i].name);
    }
    loaded->names.nodes = nodes;
}
