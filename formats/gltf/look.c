#include "formats/gltf/look.h"

#include "formats/gltf/extensions.h"
#include "formats/gltf/material.h"
#include "formats/gltf/texture.h"
#include "support/ascii.h"
#include "support/hash.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MOST_TEXTURES = 32 /* all of Khronos's extensions together have about twenty */
};

/* A member that has its default is left out of the finish. For an array it is every item's. */
static const struct {
    const char *key;
    double value;
} defaults[] = {{"metallicFactor", 1},
                {"roughnessFactor", 1},
                {"emissiveFactor", 0},
                {"emissiveStrength", 1},
                {"scale", 1},
                {"strength", 1},
                {"glossinessFactor", 1},
                {"specularFactor", 1},
                {"specularColorFactor", 1},
                {"ior", 1.5},
                {"clearcoatFactor", 0},
                {"clearcoatRoughnessFactor", 0},
                {"sheenColorFactor", 0},
                {"sheenRoughnessFactor", 0},
                {"transmissionFactor", 0},
                {"thicknessFactor", 0},
                {"attenuationColor", 1},
                {"dispersion", 0},
                {"iridescenceFactor", 0},
                {"iridescenceIor", 1.3},
                {"iridescenceThicknessMinimum", 100},
                {"iridescenceThicknessMaximum", 400},
                {"anisotropyStrength", 0},
                {"anisotropyRotation", 0},
                {"diffuseTransmissionFactor", 0},
                {"diffuseTransmissionColorFactor", 1}};

/* These do not show on an opaque surface, or are evidence of their own. */
static const char *const not_finish[] = {
    "name",  "extras",   "doubleSided",           "alphaMode",       "alphaCutoff",
    "index", "texCoord", "KHR_texture_transform", "KHR_xmp_json_ld", NULL};

typedef struct look_survey {
    gltf_document *document;
    const json_value *colour_factor, *colour_texture;
    ov2_texture textures[MOST_TEXTURES];
    size_t texture_count;
    uint64_t finish; /* a sum, so that the order of keys does not count */
    bool has_unknown_extension;
} look_survey;

static bool is_number(const json_value *value, double number) {
    return value_is(value, VALUE_NUMBER) && fabs(value->number - number) <= FLT_EPSILON * number;
}

static bool has_default(const field *value) {
    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++) {
        if (strcmp(value->key, defaults[i].key) != 0) {
            continue;
        }
        size_t alike = 0;
        while (is_number(value_item(value->json, alike), defaults[i].value)) {
            alike++;
        }
        return alike > 0 ? alike == field_length(value) : is_number(value->json, defaults[i].value);
    }
    return false;
}

static bool has_word(const char *key, const char *word) {
    bool has = false;
    for (; key && *key && !has; key++) {
        has = ascii_same_start(key, word, strlen(word));
    }
    return has;
}

static bool is_baked(const char *key) {
    return (key && strcmp(key, "occlusionTexture") == 0) || has_word(key, "lightmap");
}

static void add_texture(look_survey *survey, const field *reference, uint64_t path) {
    gltf_document *document = survey->document;
    const json_value *texture = gltf_texture_of(document, reference->json);
    gltf_sampling sampling = gltf_material_sampling(reference);
    if (!texture || survey->texture_count == MOST_TEXTURES || sampling.set >= GLTF_MOST_SETS) {
        field_fail(reference, "cannot be used");
        return;
    }
    bool is_colour = reference->json == survey->colour_texture;
    ov2_texture *out = &survey->textures[survey->texture_count++];
    *out = (ov2_texture){.size = sizeof *out,
                         .role = is_colour                  ? OV2_TEXTURE_COLOUR
                                 : is_baked(reference->key) ? OV2_TEXTURE_BAKED
                                                            : OV2_TEXTURE_OTHER,
                         .image = gltf_texture_image(document, texture),
                         .uv_set = (uint32_t)sampling.set,
                         .wrap_u = gltf_texture_wrap(document, texture, "wrapS"),
                         .wrap_v = gltf_texture_wrap(document, texture, "wrapT"),
                         .tangent_space = has_word(reference->key, "normal") ||
                                          has_word(reference->key, "anisotropy")};
    if (sampling.has_transform) {
        ov2_uv_transform *kept = gltf_keep(document, reference, 1, sizeof *kept);
        out->transform = kept ? memcpy(kept, &sampling.transform, sizeof *kept) : NULL;
    }
    survey->finish += is_colour ? 0 : hash_word(path, 0);
}

static void note_extension(look_survey *survey, const char *name, uint64_t path) {
    bool is_known = gltf_is_known_look_extension(name);
    survey->has_unknown_extension |= !is_known;
    /* The others change nothing while their members have their defaults. */
    if (!is_known || strcmp(name, "KHR_materials_unlit") == 0 ||
        strcmp(name, "KHR_materials_pbrSpecularGlossiness") == 0) {
        survey->finish += path;
    }
}

/* `path` is a hash of the keys that lead to the value. Keys are taken in their sorted order, so
 * materials of one finish list their textures in one order. */
static void survey_value(look_survey *survey, const field *value, uint64_t path) {
    const json_value *json = value->json;
    if (json == survey->colour_factor) {
        return;
    }
    if (gltf_material_is_texture(value)) {
        if (gltf_material_is_placeholder(value)) {
            return;
        }
        add_texture(survey, value, path);
    }
    switch (json->kind) {
    case VALUE_NULL:
        break;
    case VALUE_FALSE:
    case VALUE_TRUE:
        survey->finish += hash_word(path, json->kind);
        break;
    case VALUE_NUMBER:
        survey->finish += hash_number(path, json->number);
        break;
    case VALUE_TEXT:
        survey->finish += hash_text(path, json->text);
        break;
    case VALUE_ARRAY:
        for (size_t i = 0; i < json->count; i++) {
            field item = field_item(value, i);
            survey_value(survey, &item, hash_word(path, i));
        }
        break;
    case VALUE_OBJECT:
        for (size_t i = 0; i < json->count; i++) {
            field member = field_member(value, json->members[json->members[i].sorted].key);
            if (gltf_is_listed(member.key, not_finish) || has_default(&member)) {
                continue;
            }
            uint64_t longer = hash_text(path, member.key);
            if (value->key && strcmp(value->key, "extensions") == 0) {
                note_extension(survey, member.key, longer);
            }
            survey_value(survey, &member, longer);
        }
        break;
    }
}

/* `alpha` is the least that the factor and the vertex colours give. */
static void settle_opacity(const field *material, double alpha, bool has_texture,
                           ov2_material *out) {
    const char *mode = field_text(material, "alphaMode");
    bool is_mask = mode && strcmp(mode, "MASK") == 0;
    double needed = is_mask ? field_number(material, "alphaCutoff", 0.5) : 1;
    if (!out->see_through || gltf_material_transmits(material) || alpha < needed ||
        !field_ok(material)) {
        return;
    }
    if (has_texture && needed > 0) {
        out->opaque_alpha = needed / alpha;
    } else {
        out->see_through = false;
    }
}

void gltf_look_read(gltf_document *document, const field *material, const gltf_material_use *use,
                    ov2_material *out) {
    field metallic = field_object(material, "pbrMetallicRoughness");
    field extensions = field_object(material, "extensions");
    field glossy = field_object(&extensions, "KHR_materials_pbrSpecularGlossiness");
    const char *factor_key = glossy.json ? "diffuseFactor" : "baseColorFactor";
    const field *base = glossy.json ? &glossy : &metallic;
    field texture = field_member(base, glossy.json ? "diffuseTexture" : "baseColorTexture");
    look_survey survey = {.document = document,
                          .colour_factor = value_member(base->json, factor_key),
                          .colour_texture = texture.json};
    double factor[4] = {1, 1, 1, 1};
    field_numbers(base, factor_key, factor, 4);
    if (material->json) {
        survey_value(&survey, material, 0);
    }
    ov2_texture *kept = survey.texture_count == 0
                            ? NULL
                            : gltf_keep(document, material, survey.texture_count, sizeof *kept);
    if (kept) {
        out->textures = memcpy(kept, survey.textures, survey.texture_count * sizeof *kept);
        out->texture_count = survey.texture_count;
    }
    if (field_ok(material) && isfinite(factor[0] + factor[1] + factor[2] + factor[3])) {
        bool is_plain = !survey.has_unknown_extension && !use->has_variants;
        out->lists_all_textures = !survey.has_unknown_extension && !use->may_have_other_textures;
        out->has_colour = !use->is_animated;
        memcpy(out->colour, factor, sizeof out->colour);
        out->finish = survey.finish;
        /* A renderer without the extension takes its alpha from the fallback. */
        if (is_plain && !use->is_animated && !(glossy.json && metallic.json)) {
            settle_opacity(material, factor[3] * use->least_alpha,
                           texture.json && !gltf_material_is_placeholder(&texture), out);
        }
    }
    field_forgive(material);
}
