/* glTF 2.0, as JSON or as GLB. */
#ifndef FORMATS_GLTF_GLTF_H
#define FORMATS_GLTF_GLTF_H

#include "formats/source.h"

#define GLB_MAGIC "glTF"

/* Fills a model that has only its pool. The caller frees it, after a failure too. */
bool gltf_read(const model_request *request, ov2_model *out, read_error *error);

#endif
