#include "formats/gltf/gltf.h"

#include "formats/gltf/draco.h"
#include "formats/gltf/evidence.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/instances.h"
#include "formats/gltf/material.h"
#include "formats/gltf/variants.h"

static const char *const *read_names(gltf_document *document, const field *objects) {
    const char **names = gltf_keep(document, objects, field_length(objects), sizeof *names);
    for (size_t i = 0; names && i < field_length(objects); i++) {
        field object = field_object_at(objects, i);
        names[i] = gltf_keep_name(document, &object);
    }
    return names;
}

static bool read_materials(gltf_document *document, bool texture_sizes, ov2_model *out) {
    size_t count = field_length(&document->materials);
    out->names.materials = read_names(document, &document->materials);
    ov2_material *materials = gltf_keep(document, &document->materials, count, sizeof *materials);
    out->scene.materials = materials;
    out->scene.material_count = count;
    for (size_t i = 0; materials && i < count; i++) {
        field material = field_object_at(&document->materials, i);
        if (!gltf_material_read(document, &material, texture_sizes, &materials[i])) {
            return false;
        }
    }
    return materials != NULL;
}

static bool read_geometry(gltf_document *document, ov2_model *out) {
    size_t count = field_length(&document->meshes);
    out->names.meshes = read_names(document, &document->meshes);
    gltf_mesh *meshes = gltf_borrow(document, &document->meshes, count, sizeof *meshes);
    ov2_mesh *merged = gltf_keep(document, &document->meshes, count, sizeof *merged);
    out->scene.meshes = merged;
    out->scene.mesh_count = count;
    bool read = meshes && merged;
    for (size_t i = 0; read && i < count; i++) {
        read = gltf_mesh_read(document, i, &meshes[i], &merged[i]);
    }
    return read && gltf_instances_read(document, meshes, out) && field_ok(&document->root) &&
           gltf_variants_read(document, meshes, out) &&
           gltf_evidence_read(document, meshes, (ov2_material *)out->scene.materials);
}

bool gltf_read(const model_request *request, ov2_model *out, read_error *error) {
    gltf_document document;
    bool read = gltf_open(&document, request, out, error);
    document.warned = out;
    read = read && gltf_check_required_extensions(&document.root) &&
           read_materials(&document, request->options.texture_sizes, out) &&
           gltf_draco_decode_all(&document) && read_geometry(&document, out) &&
           field_ok(&document.root);
    out->input_size = document.input_size;
    out->other_scenes = field_length(&document.scenes) - (field_length(&document.scenes) > 0);
    out->v_points_down = true;
    gltf_close(&document);
    return read;
}
