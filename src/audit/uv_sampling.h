/* What a material's textures take from a UV set. Any material here may be NULL. */
#ifndef OV2_AUDIT_UV_SAMPLING_H
#define OV2_AUDIT_UV_SAMPLING_H

#include "audit/scene.h"

/* The first in that role to sample the set, or NULL. */
static inline const ov2_texture *texture_on(const ov2_material *material, uint32_t set,
                                            ov2_texture_role role) {
    for (size_t i = 0; material && i < material->texture_count; i++) {
        if (material->textures[i].role == role && material->textures[i].uv_set == set) {
            return &material->textures[i];
        }
    }
    return NULL;
}

static inline bool paints_with(const ov2_material *material, uint32_t set) {
    return texture_on(material, set, OV2_TEXTURE_COLOUR) ||
           texture_on(material, set, OV2_TEXTURE_OTHER);
}

static inline bool leaves_unused(const ov2_material *material, uint32_t set) {
    return material && material->lists_all_textures && !paints_with(material, set) &&
           !texture_on(material, set, OV2_TEXTURE_BAKED);
}

/* Whether the set was laid out for the bake alone. Set 0 is for paint, even before there is any,
 * unless the colour has another. */
static inline bool keeps_for_bake(const ov2_material *material, uint32_t set) {
    return texture_on(material, set, OV2_TEXTURE_BAKED) && !paints_with(material, set) &&
           (set != 0 || texture_for(material, OV2_TEXTURE_COLOUR));
}

static inline ov2_wrap known_wrap(ov2_wrap wrap) {
    return wrap == OV2_WRAP_UNKNOWN ? OV2_WRAP_REPEAT : wrap;
}

static inline const ov2_uv_transform *or_identity(const ov2_uv_transform *transform) {
    static const ov2_uv_transform identity = {{1, 0, 0, 0, 1, 0}};
    return transform ? transform : &identity;
}

static inline const ov2_uv_transform *transform_for_set(const ov2_material *material,
                                                        uint32_t set) {
    return or_identity(
        material && set < material->uv_transform_count ? &material->uv_transforms[set] : NULL);
}

static inline bool same_transform(const ov2_uv_transform *a, const ov2_uv_transform *b) {
    for (int i = 0; a != b && i < 6; i++) {
        if (a->m[i] != b->m[i]) {
            return false;
        }
    }
    return true;
}

/* Whether the texture lies on the set as the material's own transform has it. */
static inline bool follows_material(const ov2_material *material, const ov2_texture *texture) {
    return same_transform(or_identity(texture->transform),
                          transform_for_set(material, texture->uv_set));
}

#endif
