/* Merges the UV sets of a mesh's primitives, with no rounding. */
#include "formats/gltf/bulk.h"

#include <math.h>

static const char prefix[] = "TEXCOORD_";

static bool has_set(const gltf_primitive *primitive, const char *name) {
    return field_member(&primitive->attributes, name).json != NULL;
}

static bool fail_inexact(const gltf_mesh *mesh, const char *name) {
    return field_fail(&mesh->object,
                      "its primitives store %s in number types that have no exact common scale; "
                      "export one type",
                      name);
}

static uint64_t least_common_multiple(uint64_t a, uint64_t b) {
    uint64_t factor = b;
    for (uint64_t rest = a % b; rest != 0;) {
        uint64_t next = factor % rest;
        factor = rest;
        rest = next;
    }
    return a / factor * b;
}

static bool find_divisor(gltf_document *document, const gltf_mesh *mesh, const char *name,
                         uint32_t *divisor, size_t *primitives_with_set) {
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        gltf_accessor stored;
        if (!has_set(&mesh->primitives[i], name)) {
            continue;
        }
        if (!gltf_primitive_attribute(document, &mesh->primitives[i], name, GLTF_VEC2, &stored)) {
            return false;
        }
        uint64_t common = least_common_multiple(*divisor, stored.divisor);
        if (common > UINT32_MAX) {
            return fail_inexact(mesh, name);
        }
        *divisor = (uint32_t)common;
        ++*primitives_with_set;
    }
    return true;
}

static bool scale_exactly(double *values, size_t count, double factor) {
    for (size_t i = 0; i < count; i++) {
        double product = values[i] * factor;
        if (fma(values[i], factor, -product) != 0) {
            return false;
        }
        values[i] = product;
    }
    return true;
}

static bool write_uvs(gltf_document *document, const gltf_mesh *mesh,
                      const gltf_primitive *primitive, const char *name, uint32_t divisor,
                      double *mesh_uvs) {
    gltf_accessor stored;
    if (!gltf_primitive_attribute(document, primitive, name, GLTF_VEC2, &stored)) {
        return false;
    }
    double *uvs = mesh_uvs + 2 * primitive->first_vertex;
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        if (!gltf_accessor_raw(&stored, gltf_primitive_element(primitive, i), uvs + 2 * i)) {
            return false;
        }
    }
    uint32_t factor = divisor / stored.divisor;
    if (factor > 1 && !scale_exactly(uvs, 2 * primitive->vertex_count, factor)) {
        return fail_inexact(mesh, name);
    }
    return gltf_primitive_morph(document, primitive, name, GLTF_VEC2, mesh->weights, divisor,
                                mesh_uvs);
}

const uint32_t *gltf_mesh_indices_with_gaps(gltf_document *document, const gltf_mesh *mesh,
                                            const char *name) {
    uint32_t *indices =
        gltf_keep(document, &mesh->object, mesh->merged->face_count, sizeof(uint32_t[3]));
    for (size_t i = 0; indices && i < mesh->primitive_count; i++) {
        const gltf_primitive *primitive = &mesh->primitives[i];
        bool present = has_set(primitive, name);
        size_t end = 3 * (primitive->first_face + primitive->face_count);
        for (size_t corner = 3 * primitive->first_face; corner < end; corner++) {
            indices[corner] = present ? mesh->merged->indices[corner] : OV2_NONE;
        }
    }
    return indices;
}

static bool read_set(gltf_document *document, const gltf_mesh *mesh, const char *name,
                     ov2_uv_set *set) {
    size_t primitives_with_set = 0;
    set->divisor = 1;
    if (!find_divisor(document, mesh, name, &set->divisor, &primitives_with_set)) {
        return false;
    }
    if (primitives_with_set == 0) {
        return true;
    }
    if (primitives_with_set < mesh->primitive_count) {
        set->indices = gltf_mesh_indices_with_gaps(document, mesh, name);
    }
    if (!mesh->weights &&
        gltf_bulk_read_floats(document, mesh, name, GLTF_VEC2, &set->coordinates)) {
        return true;
    }
    size_t count = mesh->merged->positions.count;
    double *uvs = gltf_keep(document, &mesh->object, count, sizeof(double[2]));
    set->coordinates = (ov2_vectors){uvs, count, 0, OV2_DOUBLE};
    for (size_t i = 0; uvs && i < mesh->primitive_count; i++) {
        const gltf_primitive *primitive = &mesh->primitives[i];
        if (has_set(primitive, name) &&
            !write_uvs(document, mesh, primitive, name, set->divisor, uvs)) {
            return false;
        }
    }
    return uvs != NULL;
}

bool gltf_mesh_read_uv_sets(gltf_document *document, const gltf_mesh *mesh) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        size_t own = gltf_primitive_set_count(&mesh->primitives[i], prefix);
        count = own > count ? own : count;
    }
    ov2_uv_set *sets = gltf_keep(document, &mesh->object, count, sizeof *sets);
    mesh->merged->uv_sets = sets;
    mesh->merged->uv_set_count = count;
    for (size_t i = 0; sets && i < count; i++) {
        if (!read_set(document, mesh, gltf_name_set(prefix, i).text, &sets[i])) {
            return false;
        }
    }
    return sets != NULL;
}
