#include "formats/gltf/primitive.h"

#include "formats/gltf/draco.h"
#include "support/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6
};

bool gltf_primitive_attribute(gltf_document *document, const gltf_primitive *primitive,
                              const char *name, gltf_shape shape, gltf_accessor *out) {
    const field *owner = &primitive->attributes;
    const draco_values *decoded = gltf_draco_attribute(primitive->decoded, name);
    if (decoded && primitive->stored_count != FIELD_ABSENT &&
        decoded->count != primitive->stored_count) {
        field_fail(owner, "the compressed %s has %zu elements, and must have %zu", name,
                   decoded->count, primitive->stored_count);
        return false;
    }
    if (decoded) {
        return field_require(owner, name) &&
               gltf_accessor_open_decoded(document, owner, name, shape, decoded, out);
    }
    if (!gltf_accessor_open(document, owner, name, shape, primitive->stored_count, out)) {
        return false;
    }
    /* Beside compressed data, an accessor with none must not be taken for zeros. */
    return !primitive->decoded || out->dense.data || out->sparse_count > 0 ||
           field_fail(owner, "%s is neither in the compressed data nor in a bufferView", name);
}

static bool read_index(const gltf_primitive *primitive, size_t at, uint32_t *out) {
    double index;
    if (!gltf_accessor_raw(&primitive->indices, at, &index)) {
        return false;
    }
    *out = (uint32_t)index;
    if (*out < primitive->stored_count) {
        return true;
    }
    field indices = field_member(&primitive->object, "indices");
    return field_fail(&indices, "index %u is out of range; there are %zu vertices", *out,
                      primitive->stored_count);
}

/* Many primitives may each use a little of one large accessor. Those get a vertex for each index,
 * so that none costs more than its own indices. */
static bool pick_vertices(gltf_document *document, gltf_primitive *primitive) {
    primitive->vertex_count = primitive->indices.count;
    primitive->picked =
        gltf_borrow(document, &primitive->object, primitive->vertex_count, sizeof(uint32_t));
    for (size_t i = 0; primitive->picked && i < primitive->vertex_count; i++) {
        if (!read_index(primitive, i, &primitive->picked[i])) {
            return false;
        }
    }
    return primitive->picked != NULL;
}

static bool open_indices(gltf_document *document, gltf_primitive *primitive) {
    gltf_accessor *indices = &primitive->indices;
    return gltf_accessor_open(document, &primitive->object, "indices", GLTF_SCALAR, FIELD_ABSENT,
                              indices) &&
           gltf_accessor_check_unsigned(indices) &&
           (indices->count >= primitive->stored_count || pick_vertices(document, primitive));
}

/* A GPU drops the vertices that are left over. */
static bool count_faces(gltf_document *document, gltf_primitive *primitive, size_t corners) {
    bool is_list = primitive->mode == MODE_TRIANGLES;
    primitive->face_count = is_list ? corners / 3 : corners < 3 ? 0 : corners - 2;
    return (is_list ? corners % 3 == 0 : corners >= 3) ||
           gltf_warn(document,
                     "%s, primitive %zu: the %zu elements of %s do not make whole triangles, and "
                     "the rest is dropped",
                     gltf_primitive_mesh_label(primitive).text, primitive->object.index, corners,
                     primitive->indices.count > 0 ? "indices" : "POSITION");
}

bool gltf_primitive_open(gltf_document *document, const field *primitives, size_t index,
                         gltf_primitive *out) {
    out->object = field_object_at(primitives, index);
    field_require(&out->object, "attributes");
    out->attributes = field_object(&out->object, "attributes");
    out->targets = field_array(&out->object, "targets");
    out->mode = field_whole(&out->object, "mode", MODE_TRIANGLES);
    if (out->mode > MODE_FAN) {
        return field_fail(&out->object, "mode %zu is not in glTF 2.0", out->mode);
    }
    if (out->mode < MODE_TRIANGLES || !field_member(&out->attributes, "POSITION").json) {
        return field_ok(primitives);
    }
    gltf_accessor positions;
    out->decoded = gltf_draco_stream(document, primitives->parent->index, index);
    out->stored_count = FIELD_ABSENT;
    if (!gltf_primitive_attribute(document, out, "POSITION", GLTF_VEC3, &positions)) {
        return false;
    }
    out->vertex_count = out->stored_count = positions.count;
    if (out->decoded) {
        out->mode = MODE_TRIANGLES;
        out->indices = (gltf_accessor){.object = out->object, .shape = GLTF_SCALAR, .divisor = 1};
        gltf_accessor_use_decoded(&out->decoded->indices, true, &out->indices);
        return count_faces(document, out, out->indices.count);
    }
    if (!field_member(&out->object, "indices").json) {
        return count_faces(document, out, positions.count);
    }
    return open_indices(document, out) && count_faces(document, out, out->indices.count);
}

/* Where a corner comes in the primitive's sequence of vertices. */
static size_t corner_place(size_t mode, size_t face, size_t corner) {
    if (mode == MODE_TRIANGLES) {
        return 3 * face + corner;
    }
    if (mode == MODE_FAN) {
        return corner == 2 ? 0 : face + 1 + corner;
    }
    /* Every other triangle of a strip would face backwards. */
    return face + (face % 2 == 1 && corner > 0 ? 3 - corner : corner);
}

bool gltf_primitive_has_plain_faces(const gltf_primitive *primitive) {
    return primitive->mode == MODE_TRIANGLES && !primitive->picked &&
           gltf_accessor_has_plain_indices(&primitive->indices);
}

bool gltf_primitive_write_faces(const gltf_primitive *primitive, uint32_t *mesh_indices) {
    bool indexed = primitive->indices.count > 0 && !primitive->picked;
    uint32_t *out = mesh_indices + 3 * primitive->first_face;
    for (size_t face = 0; face < primitive->face_count; face++) {
        for (size_t corner = 0; corner < 3; corner++) {
            size_t place = corner_place(primitive->mode, face, corner);
            uint32_t vertex = (uint32_t)place;
            if (indexed && !read_index(primitive, place, &vertex)) {
                return false;
            }
            *out++ = (uint32_t)primitive->first_vertex + vertex;
        }
    }
    return true;
}

gltf_set_name gltf_name_set(const char *prefix, size_t set) {
    gltf_set_name name;
    snprintf(name.text, sizeof name.text, "%s%zu", prefix, set);
    return name;
}

size_t gltf_primitive_set_count(const gltf_primitive *primitive, const char *prefix) {
    size_t count = 0, prefix_length = strlen(prefix);
    const char *key;
    for (size_t number = 0; (key = value_key(primitive->attributes.json, number)); number++) {
        if (strncmp(key, prefix, prefix_length) != 0) {
            continue;
        }
        size_t set = strtoul(key + prefix_length, NULL, 10);
        if (set >= GLTF_MOST_SETS || strcmp(key, gltf_name_set(prefix, set).text) != 0) {
            field_fail(&primitive->attributes, "%.*s is not one of %s0 to %s%d",
                       UTF8_EXCERPT(key, 40), prefix, prefix, GLTF_MOST_SETS - 1);
            return 0;
        }
        count = set < count ? count : set + 1;
    }
    return count;
}

static bool add_target(const gltf_primitive *primitive, const gltf_accessor *target, double weight,
                       double *values) {
    for (size_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
        double shift[GLTF_VEC3];
        if (!gltf_accessor_value(target, gltf_primitive_element(primitive, vertex), shift)) {
            return false;
        }
        for (size_t i = 0; i < target->shape; i++) {
            *values++ += weight * shift[i];
        }
    }
    return true;
}

bool gltf_primitive_morph(gltf_document *document, const gltf_primitive *primitive,
                          const char *name, gltf_shape shape, const double *weights, double scale,
                          double *mesh_values) {
    for (size_t i = 0; weights && i < field_length(&primitive->targets); i++) {
        field target = field_object_at(&primitive->targets, i);
        gltf_accessor shifts;
        if (!gltf_spend(document, &target, 1, sizeof *weights)) {
            return false;
        }
        if (weights[i] == 0 || !field_member(&target, name).json) {
            continue;
        }
        if (!gltf_accessor_open(document, &target, name, shape, primitive->stored_count, &shifts) ||
            !gltf_spend(document, &target, primitive->vertex_count, shape) ||
            !add_target(primitive, &shifts, weights[i] * scale,
                        mesh_values + primitive->first_vertex * shape)) {
            return false;
        }
    }
    return true;
}
