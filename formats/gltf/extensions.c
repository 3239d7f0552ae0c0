#include "formats/gltf/extensions.h"

#include "support/utf8.h"

#include <string.h>

static const char *const implemented[] = {"KHR_mesh_quantization",
                                          "KHR_texture_transform",
                                          "EXT_mesh_gpu_instancing",
                                          "KHR_draco_mesh_compression",
                                          "EXT_meshopt_compression",
                                          "KHR_meshopt_compression",
                                          "KHR_node_visibility",
                                          "MSFT_lod",
                                          NULL};

/* These change neither where a face is nor its UVs. */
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

/* Khronos's own for materials. They name each texture by a reference of the usual form. */
static const char *const known_looks[] = {"KHR_materials_unlit",
                                          "KHR_materials_pbrSpecularGlossiness",
                                          "KHR_materials_anisotropy",
                                          "KHR_materials_clearcoat",
                                          "KHR_materials_diffuse_transmission",
                                          "KHR_materials_dispersion",
                                          "KHR_materials_emissive_strength",
                                          "KHR_materials_ior",
                                          "KHR_materials_iridescence",
                                          "KHR_materials_sheen",
                                          "KHR_materials_specular",
                                          "KHR_materials_transmission",
                                          "KHR_materials_volume",
                                          NULL};

/* These sample no UVs, except through a material. */
static const char *const without_textures[] = {"KHR_materials_",
                                               "KHR_texture_basisu",
                                               "EXT_texture_webp",
                                               "EXT_texture_avif",
                                               "MSFT_texture_dds",
                                               "KHR_lights_",
                                               "EXT_lights_",
                                               "KHR_animation_pointer",
                                               "KHR_xmp",
                                               "KHR_xmp_json_ld",
                                               "KHR_physics_rigid_bodies",
                                               "KHR_implicit_shapes",
                                               "OMI_physics_",
                                               "EXT_mesh_manifold",
                                               "GODOT_single_root",
                                               NULL};

bool gltf_is_listed(const char *name, const char *const *entries) {
    for (; *entries; entries++) {
        size_t length = strlen(*entries);
        if (strncmp(name, *entries, length) == 0 && (!name[length] || name[length - 1] == '_')) {
            return true;
        }
    }
    return false;
}

bool gltf_is_known_look_extension(const char *name) {
    return gltf_is_listed(name, known_looks);
}

bool gltf_may_have_other_textures(const field *root) {
    const json_value *used = value_member(root->json, "extensionsUsed");
    for (size_t i = 0; i < value_length(used); i++) {
        const char *name = value_text(value_item(used, i));
        if (!name ||
            !(gltf_is_listed(name, implemented) || gltf_is_listed(name, without_textures))) {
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
        if (!gltf_is_listed(name, implemented) && !gltf_is_listed(name, harmless)) {
            return field_fail(&item, "%.*s is not supported, and may change the geometry",
                              UTF8_EXCERPT(name, 80));
        }
    }
    return field_ok(root);
}
