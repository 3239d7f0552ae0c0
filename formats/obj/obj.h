/* Wavefront OBJ. */
#ifndef FORMATS_OBJ_OBJ_H
#define FORMATS_OBJ_OBJ_H

#include "formats/model.h"

/* Fills a model that has only its pool. The caller frees it, after a failure too. */
bool obj_read(const char *path, const model_options *options, model *out, read_error *error);

#endif
