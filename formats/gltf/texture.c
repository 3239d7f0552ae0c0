#include "formats/gltf/texture.h"

#include "formats/gltf/uri.h"
#include "formats/gltf/view.h"
#include "formats/image.h"

#include <string.h>

static void measure_image(gltf_document *document, const field *image, uint32_t size[2]) {
    field uri = field_member(image, "uri");
    if (uri.json) {
        gltf_measure_image_uri(document, &uri, size);
        return;
    }
    field view = field_follow(image, "bufferView", &document->views);
    gltf_bytes bytes;
    if (view.json && gltf_view_load(document, &view, &bytes)) {
        image_measure_bytes(bytes.data, bytes.size, size);
    }
}

/* Each image is measured once, however many materials share it. */
static bool measure_source(gltf_document *document, const field *owner, uint32_t size[2]) {
    field image = field_follow(owner, "source", &document->images);
    gltf_image *known = image.json ? &document->measured_images[image.index] : NULL;
    if (known && !known->tried) {
        known->tried = true;
        measure_image(document, &image, known->size);
    }
    field_forgive(owner);
    if (!known || known->size[0] == 0) {
        return false;
    }
    memcpy(size, known->size, sizeof known->size);
    return true;
}

/* KTX2, WebP and DDS images are each the source of an extension. */
void gltf_texture_measure(gltf_document *document, size_t index, uint32_t size[2]) {
    if (!field_ok(&document->root)) {
        return;
    }
    field textures = field_member(&document->root, "textures");
    field texture = field_item(&textures, index);
    field extensions = field_member(&texture, "extensions");
    bool measured = measure_source(document, &texture, size);
    const char *key;
    for (size_t number = 0; (key = value_key(extensions.json, number)); number++) {
        field extension = field_member(&extensions, key);
        measured = measured || measure_source(document, &extension, size);
    }
}
