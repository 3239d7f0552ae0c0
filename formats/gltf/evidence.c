#include "formats/gltf/evidence.h"

#include "formats/gltf/extensions.h"
#include "formats/gltf/look.h"
#include "formats/gltf/skin.h"
#include "model/attributes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char normal_key[] = "NORMAL", colour_key[] = "COLOR_0";

static bool has(const gltf_primitive *primitive, const char *key) {
    return value_member(primitive->attributes.json, key) != NULL;
}

static bool has_variants(const gltf_primitive *primitive) {
    return value_member(value_member(primitive->object.json, "extensions"),
                        "KHR_materials_variants") != NULL;
}

/* NULL if the primitive has no material. */
static gltf_material_use *use_of(const gltf_mesh *mesh, const gltf_primitive *primitive,
                                 gltf_material_use *uses) {
    uint32_t material = mesh->merged->face_materials[primitive->first_face];
    return material == OV2_NONE ? NULL : &uses[material];
}

static bool is_morphed(const gltf_mesh *mesh, const gltf_primitive *primitive, const char *key) {
    bool found = false;
    for (size_t i = 0; mesh->is_morphed && !found && i < field_length(&primitive->targets); i++) {
        found = value_member(value_item(primitive->targets.json, i), key);
    }
    return found;
}

/* Writes three floats a vertex. */
static bool write_values(gltf_document *document, const gltf_primitive *primitive, const char *key,
                         float *values, double *least_alpha) {
    field accessor = field_follow(&primitive->attributes, key, &document->accessors);
    const char *type = field_text(&accessor, "type");
    bool has_alpha = key == colour_key && type && strcmp(type, "VEC4") == 0;
    gltf_accessor stored;
    if (!gltf_primitive_attribute(document, primitive, key, has_alpha ? GLTF_VEC4 : GLTF_VEC3,
                                  &stored)) {
        return false;
    }
    if (!has_alpha && !primitive->picked && gltf_accessor_has_plain_floats(&stored)) {
        gltf_accessor_copy_floats(&stored, NULL, 0, stored.count, values);
        return true;
    }
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        double element[4] = {0, 0, 0, 1};
        if (!gltf_accessor_value(&stored, gltf_primitive_element(primitive, i), element)) {
            return false;
        }
        for (int axis = 0; axis < 3; axis++) {
            *values++ = (float)element[axis];
        }
        *least_alpha = element[3] < *least_alpha ? element[3] : *least_alpha;
    }
    return true;
}

static void read_attribute(gltf_document *document, const gltf_mesh *mesh, const char *key,
                           gltf_material_use *uses, ov2_attribute *out) {
    size_t having = 0, count = mesh->merged->positions.count;
    bool varies = false;
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        having += has(&mesh->primitives[i], key);
        varies |= key == colour_key && has_variants(&mesh->primitives[i]);
    }
    if (having == 0 && !varies) {
        return;
    }
    const uint32_t *indices = key == normal_key && having < mesh->primitive_count
                                  ? gltf_mesh_indices_with_gaps(document, mesh, key)
                                  : NULL;
    float *values = gltf_keep(document, &mesh->object, count, sizeof(float[3]));
    field_forgive(&mesh->object);
    *out = values ? (ov2_attribute){{values, count, 0, OV2_FLOAT}, indices} : attribute_unknown();
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        const gltf_primitive *primitive = &mesh->primitives[i];
        float *own = values ? values + 3 * primitive->first_vertex : NULL;
        double alpha = 1;
        /* What is alike in one variant may differ in another. */
        bool is_known =
            own && !is_morphed(mesh, primitive, key) &&
            !(key == colour_key && has_variants(primitive)) &&
            (!has(primitive, key) || write_values(document, primitive, key, own, &alpha));
        field_forgive(&mesh->object);
        if (own && (!is_known || !has(primitive, key))) {
            attribute_fill(own, primitive->vertex_count, is_known ? 1 : NAN);
        }
        gltf_material_use *use = use_of(mesh, primitive, uses);
        if (use && key == colour_key) {
            use->least_alpha = fmin(use->least_alpha, is_known ? alpha : 0);
            use->has_variants |= has_variants(primitive);
        }
    }
}

static void read_normals(gltf_document *document, const gltf_mesh *mesh, gltf_material_use *uses) {
    ov2_attribute *normals = &mesh->merged->normals;
    read_attribute(document, mesh, normal_key, uses, normals);
    if (normals->values.data && mesh->skin_nodes && !gltf_skin_turn_normals(document, mesh)) {
        *normals = attribute_unknown();
        field_forgive(&mesh->object);
    }
}

/* A variant's material is drawn with vertex colours that were not read for it. */
static void note_variant_materials(const gltf_mesh *mesh, gltf_material_use *uses) {
    for (size_t i = 0; i < mesh->merged->material_variant_count; i++) {
        const uint32_t *materials = mesh->merged->material_variants[i];
        for (size_t j = 0; materials && j < mesh->primitive_count; j++) {
            uint32_t material = materials[mesh->primitives[j].first_face];
            if (material != OV2_NONE && has_variants(&mesh->primitives[j])) {
                uses[material].has_variants = true;
            }
        }
    }
}

/* KHR_animation_pointer can change any number in a material. */
static void note_animations(gltf_document *document, gltf_material_use *uses) {
    static const char prefix[] = "/materials/";
    const json_value *animations = value_member(document->root.json, "animations");
    for (size_t i = 0; i < value_length(animations); i++) {
        const json_value *channels = value_member(value_item(animations, i), "channels");
        for (size_t j = 0; j < value_length(channels); j++) {
            const json_value *extensions =
                value_member(value_member(value_item(channels, j), "target"), "extensions");
            const char *pointer = value_text(
                value_member(value_member(extensions, "KHR_animation_pointer"), "pointer"));
            if (!pointer || strncmp(pointer, prefix, strlen(prefix)) != 0) {
                continue;
            }
            size_t material = strtoul(pointer + strlen(prefix), NULL, 10);
            if (material < field_length(&document->materials)) {
                uses[material].is_animated = true;
            }
        }
    }
}

bool gltf_evidence_read(gltf_document *document, const gltf_mesh *meshes, ov2_material *materials) {
    size_t count = field_length(&document->materials);
    gltf_material_use *uses = pool_allocate(document->scratch, count, sizeof *uses);
    if (!uses) {
        return read_fail_memory(document->root.error);
    }
    bool has_others = gltf_may_have_other_textures(&document->root);
    for (size_t i = 0; i < count; i++) {
        uses[i] = (gltf_material_use){.least_alpha = 1, .may_have_other_textures = has_others};
    }
    note_animations(document, uses);
    for (size_t i = 0; i < field_length(&document->meshes); i++) {
        note_variant_materials(&meshes[i], uses);
        read_normals(document, &meshes[i], uses);
        read_attribute(document, &meshes[i], colour_key, uses, &meshes[i].merged->colours);
    }
    for (size_t i = 0; i < count; i++) {
        field material = field_object_at(&document->materials, i);
        gltf_look_read(document, &material, &uses[i], &materials[i]);
    }
    return field_ok(&document->root);
}
