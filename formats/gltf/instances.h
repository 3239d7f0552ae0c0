/* Where the default scene places the meshes. */
#ifndef FORMATS_GLTF_INSTANCES_H
#define FORMATS_GLTF_INSTANCES_H

#include "formats/gltf/mesh.h"
#include "formats/model.h"

bool gltf_instances_read(gltf_document *document, gltf_mesh *meshes, model *out);

#endif
