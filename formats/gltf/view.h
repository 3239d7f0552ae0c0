/* The bytes of buffers and buffer views. */
#ifndef FORMATS_GLTF_VIEW_H
#define FORMATS_GLTF_VIEW_H

#include "formats/gltf/document.h"

/* Decoded, if the view is compressed. */
bool gltf_view_load(gltf_document *document, const field *view, gltf_bytes *out);

#endif
