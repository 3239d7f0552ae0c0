#include "model/attributes.h"

#include "support/pool.h"

#include <math.h>

float attribute_linear(double encoded) {
    if (encoded == 1 || !(encoded > 0.04045)) {
        return (float)(encoded == 1 ? 1 : encoded / 12.92);
    }
    return (float)pow((encoded + 0.055) / 1.055, 2.4);
}

void attribute_widen(const ov2_attribute *attribute, double *vectors) {
    for (size_t i = 0; i < 3 * attribute->values.count; i++) {
        vectors[i] = ((const float *)attribute->values.data)[i];
    }
}

void attribute_overwrite(const ov2_attribute *attribute, const double *vectors) {
    for (size_t i = 0; i < 3 * attribute->values.count; i++) {
        ((float *)attribute->values.data)[i] = (float)vectors[i];
    }
}

static size_t count_corners(const ov2_mesh *mesh) {
    size_t corners = 0;
    for (size_t i = 0; i < mesh->face_count; i++) {
        corners += mesh->face_sizes ? mesh->face_sizes[i] : 3;
    }
    return corners;
}

/* Every corner gets the one vector, of NaN. */
static bool spell_out_unknown(pool *memory, const ov2_mesh *mesh, ov2_attribute *attribute) {
    static const float unknown[3] = {NAN, NAN, NAN};
    if (attribute->values.count == 0 || attribute->values.data) {
        return true;
    }
    *attribute = (ov2_attribute){{unknown, 1, 0, OV2_FLOAT},
                                 pool_allocate(memory, count_corners(mesh), sizeof(uint32_t))};
    return attribute->indices;
}

typedef struct mesh_poses {
    const double *first;
    bool is_placed, differ;
} mesh_poses;

bool attributes_settle(ov2_model *loaded) {
    const ov2_scene *scene = &loaded->scene;
    mesh_poses *poses = pool_allocate(loaded->memory, scene->mesh_count, sizeof *poses);
    for (size_t i = 0; poses && i < scene->instance_count; i++) {
        mesh_poses *own = &poses[scene->instances[i].mesh];
        const double *posed = scene->instances[i].positions.data;
        own->differ |= own->is_placed && own->first != posed;
        own->first = posed;
        own->is_placed = true;
    }
    bool settled = poses;
    for (size_t i = 0; settled && i < scene->mesh_count; i++) {
        ov2_mesh *mesh = (ov2_mesh *)&scene->meshes[i];
        if (mesh->normals.values.data && poses[i].differ) {
            mesh->normals = attribute_unknown();
        }
        settled = spell_out_unknown(loaded->memory, mesh, &mesh->normals) &&
                  spell_out_unknown(loaded->memory, mesh, &mesh->colours);
    }
    pool_release(loaded->memory, poses);
    return settled;
}
