/* The entries of `textures`. Whatever is wrong with one is no failure. */
#ifndef FORMATS_GLTF_TEXTURE_H
#define FORMATS_GLTF_TEXTURE_H

#include "formats/gltf/document.h"
#include "overlap2d/audit.h"

/* The entry that a material's reference leads to, or NULL. */
const json_value *gltf_texture_of(const gltf_document *document, const json_value *reference);

/* The number of its image. */
uint32_t gltf_texture_image(gltf_document *document, const json_value *texture);

/* Leaves `size` as it is if the image is missing or of an unknown kind. */
void gltf_texture_measure(gltf_document *document, const json_value *texture, uint32_t size[2]);

/* The key is "wrapS" or "wrapT". */
ov2_wrap gltf_texture_wrap(const gltf_document *document, const json_value *texture,
                           const char *key);

#endif
