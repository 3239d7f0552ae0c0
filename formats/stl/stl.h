/* STL, binary or ASCII. */
#ifndef FORMATS_STL_STL_H
#define FORMATS_STL_STL_H

#include "formats/source.h"

/* Fills a model that has only its pool. The caller frees it, after a failure too. */
bool stl_read(const model_request *request, ov2_model *out, read_error *error);

#endif
