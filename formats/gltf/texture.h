#ifndef FORMATS_GLTF_TEXTURE_H
#define FORMATS_GLTF_TEXTURE_H

#include "formats/gltf/document.h"

/* The size of the image of an entry of `textures`. Whatever is wrong with it is no failure, and
 * leaves `size` as it is. */
void gltf_texture_measure(gltf_document *document, size_t index, uint32_t size[2]);

#endif
