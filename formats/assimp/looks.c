#include "formats/assimp/looks.h"

#include "formats/assimp/properties.h"
#include "formats/images/table.h"
#include "formats/texture_slots.h"
#include "support/hash.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SLOTS = 32
};

typedef struct named_slot {
    texture_slot slot; /* with the number of an embedded image, or OV2_NONE */
    const char *name;
} named_slot;

typedef struct assimp_look {
    named_slot *slots;
    size_t count, measured; /* the second is the slot that gives the texture size */
} assimp_look;

static void copy_setting(const struct aiMaterial *material, const property *texture,
                         const char *key, void *value, size_t size) {
    property_copy(property_find(material, key, texture->mSemantic, texture->mIndex), value, size);
}

static uint64_t hash_property(const property *entry) {
    uint64_t hash = hash_word(hash_text(entry->mSemantic, entry->mKey.data), entry->mIndex);
    if (property_is_texture(entry)) {
        return hash;
    }
    if (entry->mType != aiPTI_Float) {
        return hash_bytes(hash, entry->mData, entry->mDataLength);
    }
    for (size_t at = 0; at + sizeof(float) <= entry->mDataLength; at += sizeof(float)) {
        float number;
        memcpy(&number, entry->mData + at, sizeof number);
        hash = hash_number(hash, number);
    }
    return hash;
}

/* What is said of a texture has its type, and counts in its slot. */
static bool is_finish(const property *entry) {
    const char *key = entry->mKey.data;
    return entry->mSemantic == aiTextureType_NONE && key[0] != '?' &&
           strcmp(key, "$clr.diffuse") != 0 && strcmp(key, "$mat.twosided") != 0;
}

static uint32_t find_embedded(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(name, scene->mTextures[i]->mFilename.data) == 0) {
            return i;
        }
    }
    return OV2_NONE;
}

static ov2_wrap wrap_of(uint32_t mode) {
    return mode == aiTextureMapMode_Wrap     ? OV2_WRAP_REPEAT
           : mode == aiTextureMapMode_Clamp  ? OV2_WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? OV2_WRAP_MIRROR
                                             : OV2_WRAP_UNKNOWN;
}

static texture_slot describe_texture(const struct aiMaterial *material, const property *texture) {
    struct aiUVTransform moved = {.mScaling = {1, 1}};
    uint32_t set = 0, wrapping[2] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    ai_real blend = 1, opacity = 1;
    copy_setting(material, texture, "$tex.uvtrafo", &moved, sizeof moved);
    copy_setting(material, texture, "$tex.uvwsrc", &set, sizeof set);
    copy_setting(material, texture, "$tex.mapmodeu", &wrapping[0], sizeof *wrapping);
    copy_setting(material, texture, "$tex.mapmodev", &wrapping[1], sizeof *wrapping);
    copy_setting(material, texture, "$tex.blend", &blend, sizeof blend);
    property_copy(property_find(material, AI_MATKEY_OPACITY), &opacity, sizeof opacity);
    struct aiVector2D scale = moved.mScaling, offset = moved.mTranslation;
    unsigned type = texture->mSemantic;
    bool is_finite = isfinite((double)scale.x + scale.y + offset.x + offset.y);
    /* Otherwise we cannot tell which texel is drawn where. */
    bool is_plain = is_finite && moved.mRotation == 0 && blend == 1;
    bool is_relief = type == aiTextureType_HEIGHT || type == aiTextureType_NORMALS ||
                     type == aiTextureType_DISPLACEMENT || type == aiTextureType_NORMAL_CAMERA;
    texture_slot slot = {
        .role = OV2_TEXTURE_OTHER,
        .uv_set = set,
        .transform = is_finite ? (ov2_uv_transform){{scale.x, 0, offset.x, 0, scale.y, offset.y}}
                               : NO_UV_TRANSFORM,
        .purpose = hash_number(hash_number(hash_property(texture), moved.mRotation), blend),
        .wrap_u = wrap_of(wrapping[0]),
        .wrap_v = wrap_of(wrapping[1]),
        .tangent_space = is_relief,
        .is_relief = !is_plain || is_relief,
        .is_opacity = type == aiTextureType_OPACITY && opacity >= 1};
    if (is_plain && texture == property_find_colour_texture(material)) {
        slot.role = OV2_TEXTURE_COLOUR;
        slot.purpose = 0;
    } else if (type == aiTextureType_AMBIENT_OCCLUSION || type == aiTextureType_LIGHTMAP) {
        slot.role = OV2_TEXTURE_BAKED;
    }
    return slot;
}

/* Assimp guesses a DAE's set from the digits in a name, where "CHANNEL1" is often the first. So a
 * later set is not trusted for the colour, though surfaces must agree in it to be drawn alike. */
static void add_slot(named_slot named, size_t set_count, assimp_look *look) {
    texture_slot *slot = &named.slot;
    slot->uv_set = slot->uv_set < set_count ? slot->uv_set : 0;
    if (slot->role == OV2_TEXTURE_COLOUR && slot->uv_set > 0) {
        look->slots[look->count] = named;
        look->slots[look->count++].slot.uv_set = 0;
        slot->role = OV2_TEXTURE_OTHER;
        slot->purpose = hash_text(0, "perhaps the colour");
    }
    look->slots[look->count++] = named;
}

static bool describe(conversion *work, const struct aiMaterial *material, size_t set_count,
                     assimp_look *look, ov2_material *out) {
    const property *diffuse = property_find(material, AI_MATKEY_COLOR_DIFFUSE);
    const property *colour_texture = property_find_colour_texture(material);
    ai_real colour[3] = {1, 1, 1};
    property_copy(diffuse, colour, sizeof colour);
    out->has_colour =
        (diffuse || colour_texture) && isfinite((double)colour[0] + colour[1] + colour[2]);
    for (int i = 0; i < 3; i++) {
        out->colour[i] = out->has_colour ? colour[i] : 1;
    }
    /* A DAE says which set each texture samples, but only the first is known not to be a guess. */
    out->lists_all_textures = !work->has_guessed_materials;
    named_slot slots[MOST_SLOTS + 1];
    look->slots = slots;
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const property *entry = material->mProperties[i];
        const char *name = property_is_texture(entry) ? property_text(entry) : NULL;
        out->finish += is_finish(entry) ? hash_property(entry) : 0;
        out->has_colour &= look->count < MOST_SLOTS;
        if (!name || look->count >= MOST_SLOTS) {
            continue;
        }
        named_slot named = {describe_texture(material, entry),
                            pool_copy_text(work->out->memory, name)};
        if (!named.name) {
            look->slots = NULL;
            return false;
        }
        out->lists_all_textures &=
            named.slot.uv_set == 0 && !work->may_bind_later_sets && look->count + 1 < MOST_SLOTS;
        named.slot.image = find_embedded(work->scene, name);
        look->measured = entry == colour_texture ? look->count : look->measured;
        add_slot(named, set_count, look);
    }
    look->slots = pool_copy(work->out->memory, slots, look->count, sizeof *slots);
    return look->slots;
}

/* With no height, an embedded image is a whole file, and the width is its length. */
static bool copy_embedded(conversion *work) {
    work->embedded_count = work->scene->mNumTextures;
    work->embedded = assimp_allocate(work, work->embedded_count, sizeof *work->embedded);
    for (size_t i = 0; work->embedded && i < work->embedded_count; i++) {
        const struct aiTexture *image = work->scene->mTextures[i];
        size_t size = image->mHeight == 0 && image->pcData ? image->mWidth : 0;
        work->embedded[i] = (embedded_image){pool_copy(work->out->memory, image->pcData, size, 1),
                                             size, .is_kept = true};
        if (!work->embedded[i].bytes) {
            return false;
        }
    }
    return work->embedded;
}

bool assimp_describe_looks(conversion *work) {
    const ov2_scene *scene = &work->out->scene;
    size_t *set_counts = assimp_allocate(work, scene->material_count, sizeof *set_counts);
    work->looks = assimp_allocate(work, scene->material_count, sizeof *work->looks);
    bool described = set_counts && work->looks && copy_embedded(work);
    for (size_t i = 0; described && i < scene->mesh_count; i++) {
        const ov2_mesh *mesh = &scene->meshes[i];
        for (size_t face = 0; face < mesh->face_count; face++) {
            uint32_t material = mesh->face_materials[face];
            if (material != OV2_NONE && set_counts[material] < mesh->uv_set_count) {
                set_counts[material] = mesh->uv_set_count;
            }
        }
    }
    for (size_t i = 0; described && i < work->scene->mNumMaterials; i++) {
        uint32_t ours = work->material_numbers[i];
        described = ours == OV2_NONE ||
                    describe(work, work->scene->mMaterials[i], set_counts[ours], &work->looks[ours],
                             (ov2_material *)&scene->materials[ours]);
    }
    return described || allowance_fail(work->error, "");
}

void assimp_carry_looks(conversion *work, size_t material_count, channel *link) {
    work->looks = channel_array(link, work->looks, material_count, sizeof *work->looks);
    for (size_t i = 0; work->looks && i < material_count; i++) {
        assimp_look *look = &work->looks[i];
        look->slots = channel_array(link, look->slots, look->count, sizeof *look->slots);
        for (size_t j = 0; look->slots && j < look->count; j++) {
            look->slots[j].name = channel_text(link, look->slots[j].name);
        }
    }
    channel_bytes(link, &work->embedded_count, sizeof work->embedded_count);
    work->embedded =
        channel_array(link, work->embedded, work->embedded_count, sizeof *work->embedded);
    for (size_t i = 0; work->embedded && i < work->embedded_count; i++) {
        embedded_image *image = &work->embedded[i];
        image->bytes = channel_array(link, image->bytes, image->size, 1);
    }
}

bool assimp_apply_looks(const conversion *work, const model_request *request, ov2_model *out) {
    bool applied = true;
    for (size_t i = 0; applied && i < out->scene.material_count; i++) {
        const assimp_look *look = &work->looks[i];
        ov2_material *material = (ov2_material *)&out->scene.materials[i];
        texture_slot slots[MOST_SLOTS + 1];
        for (size_t j = 0; j < look->count; j++) {
            slots[j] = look->slots[j].slot;
            uint32_t embedded = slots[j].image;
            slots[j].image =
                embedded < work->embedded_count && work->embedded[embedded].size > 0
                    ? image_table_add_embedded(request->images, work->embedded[embedded])
                    : image_table_add_named(request->images, "", look->slots[j].name);
        }
        if (request->options.texture_sizes && look->count > 0) {
            image_table_measure(request->images, slots[look->measured].image,
                                material->texture_size);
        }
        applied = texture_slots_apply(out->memory, slots, look->count, material);
    }
    return applied;
}
