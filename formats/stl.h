/* STL, binary or ASCII. */
#ifndef FORMATS_STL_H
#define FORMATS_STL_H

#include "formats/model.h"

/* Fills a model that has only its pool. The caller frees it, after a failure too. */
bool stl_read(const char *path, const model_options *options, model *out, read_error *error);

#endif
