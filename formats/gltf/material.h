#ifndef FORMATS_GLTF_MATERIAL_H
#define FORMATS_GLTF_MATERIAL_H

#include "formats/gltf/document.h"
#include "overlap2d/audit.h"

bool gltf_material_read(gltf_document *document, const field *material, bool texture_sizes,
                        ov2_material *out);

#endif
