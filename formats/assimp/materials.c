#include "formats/assimp/conversion.h"

#include "formats/images/measure.h"

#include <stdlib.h>
#include <string.h>

typedef struct aiMaterialProperty property;

/* A texture is known by its type and index. Other properties have 0 for both. */
static const property *find(const struct aiMaterial *material, const char *key, unsigned type,
                            unsigned index) {
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const property *entry = material->mProperties[i];
        if (entry->mSemantic == type && entry->mIndex == index &&
            strcmp(entry->mKey.data, key) == 0) {
            return entry;
        }
    }
    return NULL;
}

/* A string is stored after its 32-bit length. */
static const char *text_of(const property *entry) {
    return entry && entry->mType == aiPTI_String ? entry->mData + sizeof(uint32_t) : NULL;
}

/* Leaves *value as it is if there is no such property. */
static void copy_value(const property *entry, void *value, size_t size) {
    if (entry && entry->mData) {
        memcpy(value, entry->mData, entry->mDataLength < size ? entry->mDataLength : size);
    }
}

/* The base colour's, else the first. Textures of FBX's plug-in shaders have keys of their own. */
static const property *find_texture(const struct aiMaterial *material) {
    const property *texture = find(material, AI_MATKEY_TEXTURE(aiTextureType_BASE_COLOR, 0));
    texture = texture ? texture : find(material, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE, 0));
    for (unsigned i = 0; !texture && i < material->mNumProperties; i++) {
        const char *key = material->mProperties[i]->mKey.data, *bar = strrchr(key, '|');
        if (strcmp(key, _AI_MATKEY_TEXTURE_BASE) == 0 || (bar && strcmp(bar, "|file") == 0)) {
            texture = material->mProperties[i];
        }
    }
    return texture;
}

static bool measure_embedded(const conversion *work, const char *name, uint32_t size[2]) {
    const struct aiScene *scene = work->scene;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *embedded = scene->mTextures[i];
        bool is_named = name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                                       : strcmp(name, embedded->mFilename.data) == 0;
        /* With no height, it is a whole image file, and the width is its length. */
        if (is_named && embedded->mHeight == 0 &&
            image_measure(&(source){.bytes = embedded->pcData, .size = embedded->mWidth}, size)) {
            return true;
        }
    }
    return false;
}

/* Only tiling and offset: Assimp's readers disagree on the unit and the centre of a rotation. */
static bool convert_transform(conversion *work, const struct aiMaterial *material,
                              const property *texture, ov2_material *out) {
    struct aiUVTransform stored = {.mScaling = {1, 1}};
    uint32_t set = 0;
    unsigned type = texture->mSemantic, index = texture->mIndex;
    copy_value(find(material, AI_MATKEY_UVTRANSFORM(type, index)), &stored, sizeof stored);
    copy_value(find(material, AI_MATKEY_UVWSRC(type, index)), &set, sizeof set);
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
    copy_value(find(material, AI_MATKEY_OPACITY), &opacity, sizeof opacity);
    copy_value(find(material, AI_MATKEY_TWOSIDED), &two_sided, sizeof two_sided);
    const property *texture = find_texture(material);
    *out = (ov2_material){
        .size = sizeof *out,
        .double_sided = two_sided != 0,
        .untextured = !texture,
        .see_through = opacity < 1 || find(material, AI_MATKEY_TEXTURE(aiTextureType_OPACITY, 0))};
    const char *image = text_of(texture);
    if (work->texture_sizes && image && !measure_embedded(work, image, out->texture_size)) {
        const char **kept = &work->images[out - work->out->scene.materials];
        if (!(*kept = pool_copy_text(work->out->memory, image))) {
            return allowance_fail(work->error, "");
        }
    }
    return !texture || convert_transform(work, material, texture, out);
}

/* Assimp makes up a material for faces that have none. */
bool assimp_convert_materials(conversion *work) {
    size_t most = work->scene->mNumMaterials;
    ov2_material *materials = assimp_allocate(work, most, sizeof *materials);
    const char **names = assimp_allocate(work, most, sizeof *names);
    work->material_numbers = assimp_allocate(work, most, sizeof *work->material_numbers);
    work->images = assimp_allocate(work, most, sizeof *work->images);
    if (!materials || !names || !work->images || !work->material_numbers) {
        return false;
    }
    ov2_model *out = work->out;
    out->scene.materials = materials;
    out->names.materials = names;
    for (size_t i = 0; i < most; i++) {
        const struct aiMaterial *material = work->scene->mMaterials[i];
        const char *name = text_of(find(material, AI_MATKEY_NAME));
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
