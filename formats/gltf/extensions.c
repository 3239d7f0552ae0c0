#include "formats/gltf/extensions.h"

#include "support/utf8.h"

#include <string.h>

static const char *const implemented[] = {"KHR_mesh_quantization",   "KHR_texture_transform",
                                          "EXT_mesh_gpu_instancing", "KHR_draco_mesh_compression",
                                          "EXT_meshopt_compression", "KHR_meshopt_compression",
                                          "KHR_node_visibility",     NULL};

/* These change neither where a face is nor its UVs. A final underscore stands for a family. */
static const char *const harmless[] = {
    /* Materials and textures */
    "KHR_materials_", "EXT_materials_", "ADOBE_materials_", "VRMC_materials_", "NV_materials_mdl",
    "KHR_techniques_webgl", "KHR_blend", "KHR_texture_basisu", "EXT_texture_webp",
    "EXT_texture_avif", "EXT_texture_astc", "MSFT_texture_dds", "MSFT_packing_",
    /* Lights, sound, animation and physics */
    "KHR_lights_", "EXT_lights_", "KHR_audio", "KHR_audio_", "MSFT_audio_emitter",
    "KHR_animation_pointer", "KHR_interactivity", "KHR_node_hoverability", "KHR_node_selectability",
    "KHR_physics_rigid_bodies", "KHR_implicit_shapes", "OMI_physics_",
    /* Metadata */
    "KHR_xmp", "KHR_xmp_json_ld", "EXT_mesh_features", "EXT_instance_features",
    "EXT_structural_metadata", "EXT_mesh_manifold", "CESIUM_primitive_outline", "GODOT_single_root",
    NULL};

static bool is_listed(const char *name, const char *const *entries) {
    for (; *entries; entries++) {
        size_t length = strlen(*entries);
        if (strncmp(name, *entries, length) == 0 && (!name[length] || name[length - 1] == '_')) {
            return true;
        }
    }
    return false;
}

bool gltf_check_required_extensions(const field *root) {
    field required = field_array(root, "extensionsRequired");
    for (size_t i = 0; i < field_length(&required); i++) {
        field item = field_item(&required, i);
        const char *name = field_as_text(&item);
        if (!name) {
            return false;
        }
        if (!is_listed(name, implemented) && !is_listed(name, harmless)) {
            return field_fail(&item, "%.*s is not supported, and may change the geometry",
                              UTF8_EXCERPT(name, 80));
        }
    }
    return field_ok(root);
}
