/* What the URI of a buffer or an image holds or names. */
#ifndef FORMATS_GLTF_URI_H
#define FORMATS_GLTF_URI_H

#include "formats/gltf/document.h"

bool gltf_load_uri(gltf_document *document, const field *uri, gltf_bytes *out);

/* The image's number, even after a failure. */
uint32_t gltf_add_image_uri(gltf_document *document, const field *uri);

#endif
