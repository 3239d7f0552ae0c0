/* COLLADA, by the Assimp library. */
#ifndef FORMATS_ASSIMP_ASSIMP_H
#define FORMATS_ASSIMP_ASSIMP_H

#include "formats/worker/worker.h"

/* Fills a model that has only its pool. The caller frees it, after a failure too. */
bool assimp_read(const model_request *request, ov2_model *out, read_error *error);

/* Only in a build with Assimp. */
extern const decoder assimp_decoder;

#endif
