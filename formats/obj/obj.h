/* Wavefront OBJ. */
#ifndef FORMATS_OBJ_OBJ_H
#define FORMATS_OBJ_OBJ_H

#include "formats/listing.h"

/* Fills a model that has only its pool. The caller frees it, after a failure too. */
bool obj_read(const model_request *request, ov2_model *out, read_error *error);

bool obj_list_files(const file_listing *listing, read_error *error);

#endif
