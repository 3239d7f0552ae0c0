/* Where the default scene places the meshes. */
#ifndef FORMATS_GLTF_INSTANCES_H
#define FORMATS_GLTF_INSTANCES_H

#include "formats/gltf/mesh.h"
#include "model/model.h"

bool gltf_instances_read(gltf_document *document, gltf_mesh *meshes, ov2_model *out);

#endif
