#include "formats/gltf/mesh.h"

#include "formats/gltf/bulk.h"
#include "model/attributes.h"
#include "model/rounding.h"

#include <math.h>

static bool append_primitive(gltf_mesh *mesh, gltf_primitive *primitive) {
    size_t targets = field_length(&primitive->targets);
    if (targets > 0 && mesh->target_count > 0 && targets != mesh->target_count) {
        return field_fail(&primitive->targets, "has %zu targets, and an earlier primitive has %zu",
                          targets, mesh->target_count);
    }
    mesh->target_count = targets > 0 ? targets : mesh->target_count;
    if (primitive->face_count == 0) {
        return true;
    }
    ov2_mesh *merged = mesh->merged;
    primitive->first_face = merged->face_count;
    primitive->first_vertex = merged->positions.count;
    merged->face_count += primitive->face_count;
    merged->positions.count += primitive->vertex_count;
    mesh->primitive_count++;
    return (merged->face_count < OV2_NONE / 3 && merged->positions.count < OV2_NONE) ||
           field_fail(&primitive->object, "too much geometry to number in 32 bits");
}

static bool open_primitives(gltf_document *document, gltf_mesh *mesh) {
    field_require(&mesh->object, "primitives");
    mesh->primitive_list = field_array(&mesh->object, "primitives");
    size_t count = field_length(&mesh->primitive_list);
    mesh->primitives = gltf_borrow(document, &mesh->object, count, sizeof *mesh->primitives);
    for (size_t i = 0; mesh->primitives && i < count; i++) {
        gltf_primitive *primitive = &mesh->primitives[mesh->primitive_count];
        *primitive = (gltf_primitive){0};
        if (!gltf_primitive_open(document, &mesh->primitive_list, i, primitive) ||
            !append_primitive(mesh, primitive)) {
            return false;
        }
    }
    return mesh->primitives != NULL;
}

static bool write_positions(gltf_document *document, const gltf_primitive *primitive,
                            double *mesh_positions, double *least_step, bool *are_floats) {
    gltf_accessor stored;
    bool read = gltf_primitive_attribute(document, primitive, "POSITION", GLTF_VEC3, &stored);
    *least_step = read ? fmin(*least_step, gltf_accessor_step(&stored)) : 0;
    *are_floats = *are_floats && read && gltf_accessor_step(&stored) == 0;
    for (size_t i = 0; read && i < primitive->vertex_count; i++) {
        read = gltf_accessor_value(&stored, gltf_primitive_element(primitive, i),
                                   mesh_positions + 3 * (primitive->first_vertex + i));
    }
    return read;
}

static bool write_material(gltf_document *document, const gltf_primitive *primitive,
                           uint32_t *face_materials) {
    const json_value *given = value_member(primitive->object.json, "material");
    size_t index = gltf_index_into(given, &document->materials);
    uint32_t material = index == FIELD_ABSENT ? OV2_NONE : (uint32_t)index;
    for (size_t i = 0; i < primitive->face_count; i++) {
        face_materials[primitive->first_face + i] = material;
    }
    return !given || index != FIELD_ABSENT ||
           gltf_warn(document, "%s, primitive %zu: its material does not exist, so it has none",
                     gltf_primitive_mesh_label(primitive).text, primitive->object.index);
}

/* Floats stay floats. Anything else becomes doubles, which hold it all. */
static bool merge_positions(gltf_document *document, const gltf_mesh *mesh) {
    ov2_mesh *merged = mesh->merged;
    double step = INFINITY;
    bool are_floats = true;
    if (!gltf_bulk_read_floats(document, mesh, "POSITION", GLTF_VEC3, &merged->positions)) {
        double *positions =
            gltf_keep(document, &mesh->object, merged->positions.count, sizeof(double[3]));
        merged->positions.data = positions;
        bool written = positions;
        for (size_t i = 0; written && i < mesh->primitive_count; i++) {
            written =
                write_positions(document, &mesh->primitives[i], positions, &step, &are_floats);
        }
        if (!written) {
            return false;
        }
    }
    if (are_floats) {
        rounding_set_for_floats(merged);
    }
    rounding_set(merged, step);
    return true;
}

static bool merge_primitives(gltf_document *document, const gltf_mesh *mesh) {
    ov2_mesh *merged = mesh->merged;
    const field *object = &mesh->object;
    uint32_t *indices = gltf_keep(document, object, merged->face_count, sizeof(uint32_t[3]));
    uint32_t *materials = gltf_keep(document, object, merged->face_count, sizeof(uint32_t));
    merged->indices = indices;
    merged->face_materials = materials;
    /* The faces come first, since only the vertices that they use may be measured. */
    bool written = indices && materials && gltf_bulk_write_faces(document, mesh, indices) &&
                   merge_positions(document, mesh);
    for (size_t i = 0; written && i < mesh->primitive_count; i++) {
        written = write_material(document, &mesh->primitives[i], materials);
    }
    return written;
}

bool gltf_mesh_read(gltf_document *document, size_t index, gltf_mesh *mesh, ov2_mesh *merged) {
    *merged = (ov2_mesh){.size = sizeof *merged};
    *mesh = (gltf_mesh){.object = field_object_at(&document->meshes, index), .merged = merged};
    if (!open_primitives(document, mesh) || !merge_primitives(document, mesh)) {
        return false;
    }
    mesh->weights = gltf_mesh_read_weights(document, mesh, &mesh->object);
    mesh->is_morphed = mesh->weights != NULL;
    return gltf_mesh_read_uv_sets(document, mesh);
}

static bool are_all_zero(const json_value *numbers) {
    bool are = value_is(numbers, VALUE_ARRAY);
    for (size_t i = 0; are && i < value_length(numbers); i++) {
        are = value_is(value_item(numbers, i), VALUE_NUMBER) &&
              value_number(value_item(numbers, i)) == 0;
    }
    return are;
}

const double *gltf_mesh_read_weights(gltf_document *document, const gltf_mesh *mesh,
                                     const field *owner) {
    if (mesh->target_count == 0 || !field_member(owner, "weights").json) {
        return NULL;
    }
    const json_value *given = value_member(owner->json, "weights");
    if (value_length(given) != mesh->target_count && are_all_zero(given)) {
        gltf_warn(document, "%s: has %zu weights for %zu morph targets, but all are 0",
                  gltf_label(owner).text, value_length(given), mesh->target_count);
        return NULL;
    }
    double *weights = gltf_borrow(document, owner, mesh->target_count, sizeof *weights);
    if (!weights || !field_numbers(owner, "weights", weights, mesh->target_count)) {
        return NULL;
    }
    for (size_t i = 0; i < mesh->target_count; i++) {
        if (weights[i] != 0) {
            return weights;
        }
    }
    return NULL;
}

double *gltf_mesh_morph(gltf_document *document, const gltf_mesh *mesh, const double *weights) {
    const ov2_vectors *stored = &mesh->merged->positions;
    double *positions = gltf_keep(document, &mesh->object, stored->count, sizeof(double[3]));
    if (!positions) {
        return NULL;
    }
    for (size_t i = 0; i < 3 * stored->count; i++) {
        positions[i] = packed_number(stored, i);
    }
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        if (!gltf_primitive_morph(document, &mesh->primitives[i], "POSITION", GLTF_VEC3, weights, 1,
                                  positions)) {
            return NULL;
        }
    }
    return positions;
}
