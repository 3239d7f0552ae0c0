/* The bytes of a DAE file, put in the one form that Assimp reads rightly. */
#ifndef FORMATS_ASSIMP_PREPARE_H
#define FORMATS_ASSIMP_PREPARE_H

#include "support/file.h"

/* The caller frees the bytes either way. */
bool assimp_prepare_source(file_data *file, read_error *error);

#endif
