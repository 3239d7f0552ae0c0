/* Assimp itself. It is loaded when first needed: linking it would slow every start fivefold. */
#ifndef FORMATS_ASSIMP_LIBRARY_H
#define FORMATS_ASSIMP_LIBRARY_H

#include "formats/file.h"

#include <assimp/scene.h>

bool assimp_load(read_error *error);

/* Only for an isolated process: it uses Assimp's globals, and the scene is never freed. Without
 * materials, an FBX's meshes are not split. NULL on failure. */
const struct aiScene *assimp_import(const file_data *file, bool is_fbx, bool with_materials,
                                    read_error *error);

#endif
