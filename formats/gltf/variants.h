/* KHR_materials_variants. */
#ifndef FORMATS_GLTF_VARIANTS_H
#define FORMATS_GLTF_VARIANTS_H

#include "formats/gltf/mesh.h"

/* Gives the meshes their material variants, and the model their names. A mapping that cannot be
 * followed is passed over with a warning, as the file is whole without it. */
bool gltf_variants_read(gltf_document *document, const gltf_mesh *meshes, ov2_model *out);

#endif
