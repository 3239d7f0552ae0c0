#include "formats/assimp/conversion.h"

#include "formats/assimp/properties.h"

/* The base colour's, else the first. */
static const property *find_texture(const struct aiMaterial *material) {
    const property *texture = property_find_colour_texture(material);
    for (unsigned i = 0; !texture && i < material->mNumProperties; i++) {
        texture = property_is_texture(material->mProperties[i]) ? material->mProperties[i] : NULL;
    }
    return texture;
}

/* Only tiling and offset: Assimp's readers disagree on the unit and the centre of a rotation. */
static bool convert_transform(conversion *work, const struct aiMaterial *material,
                              const property *texture, ov2_material *out) {
    struct aiUVTransform stored = {.mScaling = {1, 1}};
    uint32_t set = 0;
    unsigned type = texture->mSemantic, index = texture->mIndex;
    property_copy(property_find(material, AI_MATKEY_UVTRANSFORM(type, index)), &stored,
                  sizeof stored);
    property_copy(property_find(material, AI_MATKEY_UVWSRC(type, index)), &set, sizeof set);
    struct aiVector2D scale = stored.mScaling, offset = stored.mTranslation;
    bool moves = scale.x != 1 || scale.y != 1 || offset.x != 0 || offset.y != 0;
    if (!moves || set >= AI_MAX_NUMBER_OF_TEXTURECOORDS) {
        return true;
    }
    ov2_uv_transform *transforms = assimp_allocate(work, set + 1, sizeof *transforms);
    if (!transforms) {
        return false;
    }
    for (size_t i = 0; i < set; i++) {
        transforms[i] = (ov2_uv_transform){{1, 0, 0, 0, 1, 0}};
    }
    transforms[set] = (ov2_uv_transform){{scale.x, 0, offset.x, 0, scale.y, offset.y}};
    out->uv_transforms = transforms;
    out->uv_transform_count = set + 1;
    return true;
}

static bool convert_material(conversion *work, const struct aiMaterial *material,
                             ov2_material *out) {
    ai_real opacity = 1;
    uint32_t two_sided = 0;
    property_copy(property_find(material, AI_MATKEY_OPACITY), &opacity, sizeof opacity);
    property_copy(property_find(material, AI_MATKEY_TWOSIDED), &two_sided, sizeof two_sided);
    const property *texture = find_texture(material);
    *out = (ov2_material){.size = sizeof *out,
                          .double_sided = two_sided != 0,
                          .untextured = !texture,
                          .see_through =
                              opacity < 1 ||
                              property_find(material, AI_MATKEY_TEXTURE(aiTextureType_OPACITY, 0))};
    return !texture || convert_transform(work, material, texture, out);
}

/* Assimp makes up a material for faces that have none. */
bool assimp_convert_materials(conversion *work) {
    size_t most = work->scene->mNumMaterials;
    ov2_material *materials = assimp_allocate(work, most, sizeof *materials);
    const char **names = assimp_allocate(work, most, sizeof *names);
    work->material_numbers = assimp_allocate(work, most, sizeof *work->material_numbers);
    if (!materials || !names || !work->material_numbers) {
        return false;
    }
    ov2_model *out = work->out;
    out->scene.materials = materials;
    out->names.materials = names;
    for (size_t i = 0; i < most; i++) {
        const struct aiMaterial *material = work->scene->mMaterials[i];
        const char *name = property_text(property_find(material, AI_MATKEY_NAME));
        bool is_made_up =
            name && strcmp(name, AI_DEFAULT_MATERIAL_NAME) == 0 && !find_texture(material);
        work->material_numbers[i] = is_made_up ? OV2_NONE : (uint32_t)out->scene.material_count;
        if (is_made_up) {
            continue;
        }
        names[out->scene.material_count] = name && *name ? name : NULL;
        if (!convert_material(work, material, &materials[out->scene.material_count++])) {
            return false;
        }
    }
    return true;
}
