/* glTF 2.0, as JSON or as GLB. */
#ifndef FORMATS_GLTF_GLTF_H
#define FORMATS_GLTF_GLTF_H

#include "formats/model.h"

#define GLB_MAGIC "glTF"

/* Fills a model that has only its pool. The caller frees it, after a failure too. */
bool gltf_read(const char *path, const model_options *options, model *out, read_error *error);

#endif
