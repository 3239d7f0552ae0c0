/* Autodesk FBX, binary or text, from version 6000 on. */
#ifndef FORMATS_FBX_FBX_H
#define FORMATS_FBX_FBX_H

#include "formats/source.h"

/* Fills a model that has only its pool. The caller frees it, after a failure too. */
bool fbx_read(const model_request *request, ov2_model *out, read_error *error);

#endif
