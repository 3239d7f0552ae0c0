#include "formats/gltf/material.h"

#include "formats/gltf/texture.h"
#include "support/utf8.h"

#include <math.h>
#include <string.h>

typedef struct texture_survey {
    bool has_texture;
    const json_value *first; /* the base colour is noted first */
    bool settled[GLTF_MOST_SETS];
    ov2_uv_transform transforms[GLTF_MOST_SETS];
    size_t transform_count;
} texture_survey;

/* V points down, so the counter-clockwise turn of KHR_texture_transform has these signs. They agree
 * with the extension's example and with renderers; its GLSL listing has them the other way. */
static ov2_uv_transform read_transform(const field *transform) {
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    field_numbers(transform, "offset", offset, 2);
    field_numbers(transform, "scale", scale, 2);
    double angle = field_number(transform, "rotation", 0);
    double cosine = cos(angle), sine = sin(angle);
    return (ov2_uv_transform){{cosine * scale[0], sine * scale[1], offset[0], (0 - sine) * scale[0],
                               cosine * scale[1], offset[1]}};
}

static size_t read_set(const field *texture, const field *transform) {
    return field_whole(transform, "texCoord", field_whole(texture, "texCoord", 0));
}

gltf_sampling gltf_material_sampling(const field *texture) {
    field extensions = field_object(texture, "extensions");
    field transform = field_object(&extensions, "KHR_texture_transform");
    return (gltf_sampling){read_set(texture, &transform), transform.json != NULL,
                           read_transform(&transform)};
}

bool gltf_material_is_placeholder(const field *texture) {
    return value_number(field_member(texture, "index").json) == -1;
}

/* Only the specification's own references are checked: an extension's may have any form. */
static void check_reference(const field *owner, const char *key) {
    field texture = field_object(owner, key);
    if (texture.json && !gltf_material_is_placeholder(&texture)) {
        field_required_whole(&texture, "index");
    }
}

static void check_references(const field *material) {
    field metallic = field_object(material, "pbrMetallicRoughness");
    check_reference(&metallic, "baseColorTexture");
    check_reference(&metallic, "metallicRoughnessTexture");
    check_reference(material, "normalTexture");
    check_reference(material, "occlusionTexture");
    check_reference(material, "emissiveTexture");
}

/* The base colour settles its set even when it has no transform. */
static void note_texture(texture_survey *survey, const field *texture, bool is_base_colour) {
    if (gltf_material_is_placeholder(texture)) {
        return;
    }
    field extensions = field_object(texture, "extensions");
    field transform = field_object(&extensions, "KHR_texture_transform");
    size_t set = read_set(texture, &transform);
    if (!survey->has_texture) {
        survey->first = texture->json;
    }
    survey->has_texture = true;
    if (set >= GLTF_MOST_SETS || survey->settled[set]) {
        return;
    }
    survey->settled[set] = is_base_colour || transform.json;
    if (!transform.json) {
        return;
    }
    while (survey->transform_count <= set) {
        survey->transforms[survey->transform_count++] = (ov2_uv_transform){{1, 0, 0, 0, 1, 0}};
    }
    survey->transforms[set] = read_transform(&transform);
}

bool gltf_material_is_texture(const field *value) {
    const char *word = value->key ? strstr(value->key, "Texture") : NULL;
    return (word && strcmp(word, "Texture") == 0) || field_member(value, "index").json;
}

static void find_textures(texture_survey *survey, const field *value) {
    if (gltf_material_is_texture(value)) {
        note_texture(survey, value, false);
        return;
    }
    for (size_t i = 0; i < field_length(value); i++) {
        field item = field_item(value, i);
        find_textures(survey, &item);
    }
    const char *key;
    for (size_t number = 0; (key = value_key(value->json, number)); number++) {
        if (strcmp(key, "extras") != 0) {
            field member = field_member(value, key);
            find_textures(survey, &member);
        }
    }
}

static void note_base_colour(texture_survey *survey, const field *material) {
    field metallic = field_object(material, "pbrMetallicRoughness");
    field extensions = field_object(material, "extensions");
    field glossy = field_object(&extensions, "KHR_materials_pbrSpecularGlossiness");
    field texture = field_object(&metallic, "baseColorTexture");
    if (!texture.json || gltf_material_is_placeholder(&texture)) {
        texture = field_object(&glossy, "diffuseTexture");
    }
    if (texture.json) {
        note_texture(survey, &texture, true);
    }
}

static bool uses_alpha(const field *material) {
    const char *mode = field_text(material, "alphaMode");
    if (!mode || strcmp(mode, "OPAQUE") == 0) {
        return false;
    }
    field place = field_member(material, "alphaMode");
    return strcmp(mode, "MASK") == 0 || strcmp(mode, "BLEND") == 0 ||
           field_fail(&place, "expected OPAQUE, MASK or BLEND, not \"%.*s\"",
                      UTF8_EXCERPT(mode, 40));
}

bool gltf_material_transmits(const field *material) {
    field extensions = field_object(material, "extensions");
    field transmission = field_object(&extensions, "KHR_materials_transmission");
    return field_number(&transmission, "transmissionFactor", 0) > 0;
}

bool gltf_material_read(gltf_document *document, const field *material, bool texture_sizes,
                        ov2_material *out) {
    texture_survey survey = {0};
    check_references(material);
    note_base_colour(&survey, material);
    find_textures(&survey, material);
    *out = (ov2_material){.size = sizeof *out,
                          .double_sided = field_flag(material, "doubleSided"),
                          .untextured = !survey.has_texture,
                          .see_through = uses_alpha(material) || gltf_material_transmits(material),
                          .uv_transform_count = survey.transform_count};
    if (texture_sizes) {
        gltf_texture_measure(document, gltf_texture_of(document, survey.first), out->texture_size);
    }
    if (survey.transform_count == 0) {
        return field_ok(material);
    }
    ov2_uv_transform *kept = gltf_keep(document, material, survey.transform_count, sizeof *kept);
    if (!kept) {
        return false;
    }
    out->uv_transforms = memcpy(kept, survey.transforms, survey.transform_count * sizeof *kept);
    return true;
}
