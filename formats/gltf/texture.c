#include "formats/gltf/texture.h"

#include "formats/gltf/uri.h"
#include "formats/gltf/view.h"
#include "formats/images/table.h"

#include <math.h>

/* The item of an array that a value is the index of, or NULL. */
static const json_value *item_at(const json_value *array, const json_value *index) {
    double number = value_is(index, VALUE_NUMBER) ? value_number(index) : -1;
    bool exists = number >= 0 && number < (double)value_length(array) && number == floor(number);
    return exists ? value_item(array, (size_t)number) : NULL;
}

const json_value *gltf_texture_of(const gltf_document *document, const json_value *reference) {
    return item_at(value_member(document->root.json, "textures"), value_member(reference, "index"));
}

static uint32_t add_image(gltf_document *document, const field *image) {
    image_table *table = document->request->images;
    field uri = field_member(image, "uri");
    if (uri.json) {
        return gltf_add_image_uri(document, &uri);
    }
    field view = field_follow(image, "bufferView", &document->views);
    gltf_bytes bytes;
    if (!view.json || !gltf_view_load(document, &view, &bytes) ||
        !gltf_spend(document, image, bytes.size, 1)) {
        return image_table_add_unknown(table);
    }
    uintptr_t place = (uintptr_t)bytes.data - (uintptr_t)document->binary_chunk.data;
    bool is_in_glb = place < document->binary_chunk.size;
    return image_table_add_embedded(
        table, (embedded_image){.bytes = bytes.data,
                                .size = bytes.size,
                                .offset = is_in_glb ? document->binary_start + place : 0});
}

/* KTX2, WebP and DDS images are each the source of an extension. Those come after source 0, the
 * texture's own. OV2_NONE if there is no such image. */
static uint32_t source_image(gltf_document *document, const json_value *texture, size_t number) {
    const json_value *extensions = value_member(texture, "extensions");
    const json_value *owner =
        number == 0 ? texture : value_member(extensions, value_key(extensions, number - 1));
    const json_value *entry = item_at(document->images.json, value_member(owner, "source"));
    if (!entry || !field_ok(&document->root)) {
        return OV2_NONE;
    }
    field image = field_item(&document->images, (size_t)(entry - document->images.json->items));
    gltf_image *known = &document->numbered_images[image.index];
    if (!known->is_numbered) {
        *known = (gltf_image){true, add_image(document, &image)};
        field_forgive(&image);
    }
    return known->number;
}

/* A texture has an extension or two, and any number of materials may ask for it. */
static size_t count_sources(const json_value *texture) {
    enum {
        MOST_EXTENSIONS = 8
    };
    size_t count = value_key_count(value_member(texture, "extensions"));
    return 1 + (count < MOST_EXTENSIONS ? count : MOST_EXTENSIONS);
}

uint32_t gltf_texture_image(gltf_document *document, const json_value *texture) {
    uint32_t image = OV2_NONE;
    for (size_t i = 0; image == OV2_NONE && i < count_sources(texture); i++) {
        image = source_image(document, texture, i);
    }
    return image == OV2_NONE ? image_table_add_unknown(document->request->images) : image;
}

void gltf_texture_measure(gltf_document *document, const json_value *texture, uint32_t size[2]) {
    bool measured = false;
    for (size_t i = 0; !measured && i < count_sources(texture); i++) {
        measured = image_table_measure(document->request->images,
                                       source_image(document, texture, i), size);
    }
}

ov2_wrap gltf_texture_wrap(const gltf_document *document, const json_value *texture,
                           const char *key) {
    enum {
        REPEAT = 10497,
        CLAMP_TO_EDGE = 33071,
        MIRRORED_REPEAT = 33648
    };
    const json_value *sampler =
        item_at(value_member(document->root.json, "samplers"), value_member(texture, "sampler"));
    const json_value *given = value_member(sampler, key);
    double mode = given ? value_number(given) : REPEAT;
    return mode == REPEAT            ? OV2_WRAP_REPEAT
           : mode == CLAMP_TO_EDGE   ? OV2_WRAP_CLAMP
           : mode == MIRRORED_REPEAT ? OV2_WRAP_MIRROR
                                     : OV2_WRAP_UNKNOWN;
}
