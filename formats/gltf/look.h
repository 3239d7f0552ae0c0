/* How a material is drawn: its colour, its textures and its finish. */
#ifndef FORMATS_GLTF_LOOK_H
#define FORMATS_GLTF_LOOK_H

#include "formats/gltf/document.h"
#include "formats/gltf/evidence.h"

/* Adds to what gltf_material_read found. A flaw is no failure, and leaves no evidence. */
void gltf_look_read(gltf_document *document, const field *material, const gltf_material_use *use,
                    ov2_material *out);

#endif
