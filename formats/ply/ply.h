/* PLY, as ASCII or in either byte order. */
#ifndef FORMATS_PLY_PLY_H
#define FORMATS_PLY_PLY_H

#include "formats/source.h"

/* Fills a model that has only its pool. The caller frees it, after a failure too. */
bool ply_read(const model_request *request, ov2_model *out, read_error *error);

#endif
