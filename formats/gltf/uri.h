/* What the URI of a buffer holds or names. */
#ifndef FORMATS_GLTF_URI_H
#define FORMATS_GLTF_URI_H

#include "formats/gltf/document.h"

bool gltf_load_uri(gltf_document *document, const field *uri, gltf_bytes *out);

#endif
