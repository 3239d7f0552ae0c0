/* What the URI of a buffer or an image holds or names. */
#ifndef FORMATS_GLTF_URI_H
#define FORMATS_GLTF_URI_H

#include "formats/gltf/document.h"

bool gltf_load_uri(gltf_document *document, const field *uri, gltf_bytes *out);

/* Leaves `size` as it is if the image is missing or of an unknown kind. */
void gltf_measure_image_uri(gltf_document *document, const field *uri, uint32_t size[2]);

#endif
