#include "formats/fbx/textures.h"

#include "formats/fbx/transform.h"
#include "formats/images/table.h"
#include "support/base64.h"

/* The path from the model, or else the one on the artist's machine. NULL if it has neither. */
static const char *file_name_of(fbx_document *doc, const fbx_object *object) {
    static const char keys[][20] = {"RelativeFilename", "FileName", "Filename"};
    const char *name = NULL;
    for (size_t i = 0; object && !name && i < sizeof keys / sizeof *keys; i++) {
        name = fbx_copy_text(doc, doc->scratch, fbx_field(doc, object->record, keys[i]));
    }
    return name;
}

static bool has_content(fbx_document *doc, const fbx_object *video) {
    /* The record is not opened, since that would charge all its bytes each time. */
    enum {
        LONGEST_EMPTY = 16
    };
    const fbx_record *content = video ? fbx_find(doc, video->record, "Content") : NULL;
    return content && content->values_end - content->values > LONGEST_EMPTY;
}

/* Only one of the videos that name a file holds it. */
bool fbx_start_textures(fbx_document *doc, const fbx_objects *objects, fbx_textures *out) {
    *out = (fbx_textures){.doc = doc,
                          .defaults = fbx_find_template(doc, "Texture"),
                          .videos = fbx_borrow(doc, objects->counts[FBX_VIDEO], sizeof(void *))};
    for (size_t i = 0; out->videos && i < objects->count; i++) {
        fbx_object *video = &objects->items[i];
        const char *name =
            video->kind == FBX_VIDEO && has_content(doc, video) ? file_name_of(doc, video) : NULL;
        uint32_t number;
        if (name && !name_table_add(&out->embedded, doc->scratch, name, &number)) {
            return fbx_fail_memory(doc);
        }
        if (name) {
            out->videos[number] = video;
        }
    }
    return !doc->failed;
}

void fbx_free_textures(fbx_textures *textures) {
    name_table_free(&textures->embedded);
}

/* It may come in several pieces, each of them base64 in a text file. With a flaw it is empty. */
static embedded_image read_content(fbx_document *doc, const fbx_object *video) {
    fbx_cursor pieces = fbx_values_of(doc, fbx_find(doc, video->record, "Content"));
    size_t most = (size_t)(pieces.end - pieces.at), size = 0;
    fbx_value piece = fbx_next_value(&pieces);
    if (doc->is_binary && piece.kind == FBX_TEXT && pieces.at == pieces.end) {
        return (embedded_image){(const uint8_t *)piece.bytes, piece.length,
                                (uint64_t)(piece.bytes - doc->file.bytes), false};
    }
    uint8_t *bytes = fbx_keep(doc, most, 1);
    for (; bytes && piece.kind == FBX_TEXT; piece = fbx_next_value(&pieces)) {
        memcpy(bytes + size, piece.bytes, piece.length);
        if (!doc->is_binary && !base64_decode(bytes + size, &piece.length)) {
            return (embedded_image){0};
        }
        size += piece.length;
    }
    return (embedded_image){bytes, size, 0, true};
}

static uint32_t add_image(fbx_textures *textures, const fbx_object *texture) {
    fbx_document *doc = textures->doc;
    image_table *images = doc->request->images;
    fbx_object *video = fbx_first_held(doc, texture, FBX_VIDEO);
    const char *name = file_name_of(doc, texture);
    name = name ? name : file_name_of(doc, video);
    uint32_t number;
    if (!has_content(doc, video)) {
        video = name && name_table_find(&textures->embedded, name, &number)
                    ? textures->videos[number]
                    : NULL;
    }
    if (!video) {
        return image_table_add_named(images, "", name ? name : "");
    }
    if (video->number == OV2_NONE) {
        video->number = image_table_add_embedded(images, read_content(doc, video));
    }
    return video->number;
}

typedef struct texture_settings {
    fbx_transform transform;
    double wrap[2], swaps;
    fbx_value set_name;
} texture_settings;

static void read_settings(fbx_document *doc, const fbx_record *properties, texture_settings *out) {
    fbx_get_numbers(doc, properties, "Translation", out->transform.translation, 2);
    fbx_get_numbers(doc, properties, "Rotation", out->transform.rotation, 3);
    fbx_get_numbers(doc, properties, "Scaling", out->transform.scaling, 2);
    fbx_get_numbers(doc, properties, "TextureRotationPivot", out->transform.rotation_pivot, 2);
    fbx_get_numbers(doc, properties, "TextureScalingPivot", out->transform.scaling_pivot, 2);
    fbx_get_numbers(doc, properties, "WrapModeU", &out->wrap[0], 1);
    fbx_get_numbers(doc, properties, "WrapModeV", &out->wrap[1], 1);
    fbx_get_numbers(doc, properties, "UVSwap", &out->swaps, 1);
    fbx_property set = fbx_find_property(doc, properties, fbx_text("UVSet"));
    out->set_name = set.record ? fbx_next_value(&set.values) : out->set_name;
}

/* Older writers give the tiling and the offset in records. The properties come before those. */
static texture_settings settings_of(const fbx_textures *textures, const fbx_record *record) {
    fbx_document *doc = textures->doc;
    texture_settings settings = {.transform = FBX_NO_TRANSFORM};
    read_settings(doc, textures->defaults, &settings);
    fbx_cursor values = fbx_values_of(doc, fbx_find(doc, record, "ModelUVTranslation"));
    fbx_take_numbers(&values, settings.transform.translation, 2);
    values = fbx_values_of(doc, fbx_find(doc, record, "ModelUVScaling"));
    fbx_take_numbers(&values, settings.transform.scaling, 2);
    read_settings(doc, fbx_properties_of(doc, record), &settings);
    return settings;
}

/* A name that the geometry lacks, such as "default", is the first set's. */
static uint32_t find_set(fbx_document *doc, const fbx_geometry *geometry, fbx_value name) {
    const char *text = fbx_copy_text(doc, doc->scratch, name);
    for (uint32_t set = 0; text && set < geometry->mesh->uv_set_count; set++) {
        if (geometry->set_names[set] && strcmp(geometry->set_names[set], text) == 0) {
            return set;
        }
    }
    return 0;
}

static ov2_wrap wrap_of(double mode) {
    return mode == 0 ? OV2_WRAP_REPEAT : mode == 1 ? OV2_WRAP_CLAMP : OV2_WRAP_UNKNOWN;
}

texture_slot fbx_describe_texture(fbx_textures *textures, fbx_object *texture,
                                  const fbx_geometry *geometry) {
    if (texture->number == OV2_NONE) {
        texture->number = add_image(textures, texture);
    }
    texture_settings settings = settings_of(textures, texture->record);
    affine moved = fbx_local_transform(&settings.transform);
    const double *m = moved.m, *rotation = settings.transform.rotation;
    int u = settings.swaps != 0, v = !u;
    bool is_finite = affine_is_finite(&moved);
    /* Programs disagree on the sense and the centre of a rotation. */
    bool is_turned = u || rotation[0] != 0 || rotation[1] != 0 || rotation[2] != 0;
    return (texture_slot){
        .transform = is_finite ? (ov2_uv_transform){{m[u], m[v], m[3], m[4 + u], m[4 + v], m[7]}}
                               : NO_UV_TRANSFORM,
        .role = OV2_TEXTURE_OTHER,
        .image = texture->number,
        .uv_set = find_set(textures->doc, geometry, settings.set_name),
        .wrap_u = wrap_of(settings.wrap[0]),
        .wrap_v = wrap_of(settings.wrap[1]),
        .is_relief = is_turned || !is_finite};
}
