/* FBX and COLLADA, by the Assimp library. */
#ifndef FORMATS_ASSIMP_ASSIMP_H
#define FORMATS_ASSIMP_ASSIMP_H

#include "formats/model.h"

/* Fills a model that has only its pool. The caller frees it, after a failure too. */
bool assimp_read(const char *path, const model_options *options, model *out, read_error *error);

#endif
