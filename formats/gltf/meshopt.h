/* EXT_meshopt_compression and KHR_meshopt_compression, by the meshoptimizer library. */
#ifndef FORMATS_GLTF_MESHOPT_H
#define FORMATS_GLTF_MESHOPT_H

#include "formats/gltf/document.h"

/* Decodes the stream that a view's extension describes. It must come to `size` bytes. */
bool gltf_meshopt_decode(gltf_document *document, const field *extension, gltf_bytes stream,
                         size_t size, gltf_bytes *out);

#endif
