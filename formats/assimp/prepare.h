/* The bytes of an FBX or DAE file, put in the one form that Assimp reads rightly. */
#ifndef FORMATS_ASSIMP_PREPARE_H
#define FORMATS_ASSIMP_PREPARE_H

#include "support/file.h"

/* A binary FBX stays as it is. The caller frees the bytes either way. */
bool assimp_prepare_source(file_data *file, bool is_fbx, read_error *error);

bool assimp_is_binary_fbx(const file_data *file);

#endif
