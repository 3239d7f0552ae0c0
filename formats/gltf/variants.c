#include "formats/gltf/variants.h"

#include "formats/gltf/flaws.h"

#include <string.h>

static const char extension_key[] = "KHR_materials_variants";

/* Each variant is one more audit of every face, so it is paid for as if each took this much. */
enum {
    BYTES_FOR_A_FACE = 16
};

static bool dress_primitive(gltf_document *document, const gltf_mesh *mesh,
                            const gltf_primitive *primitive, size_t material, uint32_t **faces) {
    const ov2_mesh *merged = mesh->merged;
    if (!*faces) {
        if (!(*faces = gltf_keep(document, &mesh->object, merged->face_count, sizeof **faces))) {
            return false;
        }
        memcpy(*faces, merged->face_materials, merged->face_count * sizeof **faces);
    }
    for (size_t i = 0; i < primitive->face_count; i++) {
        (*faces)[primitive->first_face + i] = (uint32_t)material;
    }
    return gltf_spend(document, &primitive->object, primitive->face_count, 1);
}

static bool read_mapping(gltf_document *document, const gltf_mesh *mesh,
                         const gltf_primitive *primitive, const json_value *mapping,
                         const field *variants, uint32_t **faces) {
    size_t material = gltf_index_into(value_member(mapping, "material"), &document->materials);
    const json_value *chosen = value_member(mapping, "variants");
    bool is_sound = true;
    for (size_t i = 0; i < value_length(chosen); i++) {
        size_t variant = gltf_index_into(value_item(chosen, i), variants);
        if (variant == FIELD_ABSENT || material == FIELD_ABSENT) {
            is_sound = false;
        } else if (!dress_primitive(document, mesh, primitive, material, &faces[variant])) {
            return false;
        }
    }
    return is_sound ||
           gltf_warn(document,
                     "%s, primitive %zu: %s maps a material or a variant that does not exist, "
                     "which is passed over",
                     gltf_label(&mesh->object).text, primitive->object.index, extension_key);
}

static bool read_mesh_variants(gltf_document *document, const gltf_mesh *mesh,
                               const field *variants) {
    uint32_t **faces = NULL;
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        const gltf_primitive *primitive = &mesh->primitives[i];
        const json_value *mappings = value_member(
            value_member(value_member(primitive->object.json, "extensions"), extension_key),
            "mappings");
        for (size_t j = 0; j < value_length(mappings); j++) {
            faces = faces ? faces
                          : gltf_keep(document, variants, field_length(variants), sizeof *faces);
            if (!faces || !read_mapping(document, mesh, primitive, value_item(mappings, j),
                                        variants, faces)) {
                return false;
            }
        }
    }
    mesh->merged->material_variants = (const uint32_t *const *)faces;
    mesh->merged->material_variant_count = faces ? field_length(variants) : 0;
    return true;
}

bool gltf_variants_read(gltf_document *document, const gltf_mesh *meshes, ov2_model *out) {
    field extensions = field_member(&document->root, "extensions");
    field extension = field_member(&extensions, extension_key);
    field variants = field_member(&extension, "variants");
    size_t count = field_length(&variants), faces = 0;
    if (count == 0) {
        return true;
    }
    for (size_t i = 0; i < out->scene.mesh_count; i++) {
        faces += 1 + meshes[i].merged->face_count;
        if (!read_mesh_variants(document, &meshes[i], &variants)) {
            return false;
        }
    }
    const char **names = gltf_keep(document, &variants, count, sizeof *names);
    for (size_t i = 0; names && i < count; i++) {
        field variant = field_item(&variants, i);
        if (value_text(value_member(variant.json, "name"))) {
            names[i] = gltf_keep_name(document, &variant);
        }
        if (!gltf_spend(document, &variant, faces, BYTES_FOR_A_FACE)) {
            return false;
        }
    }
    out->material_variant_names = names;
    return names != NULL;
}
