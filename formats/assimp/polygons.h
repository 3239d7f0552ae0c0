/* A negative index ends each polygon of an FBX. Without one, Assimp drops the last in silence. */
#ifndef FORMATS_ASSIMP_POLYGONS_H
#define FORMATS_ASSIMP_POLYGONS_H

#include "support/file.h"

#include <assimp/scene.h>

/* Gives the line. A binary file passes, since its arrays may be compressed. */
bool assimp_check_polygons_in_text(const file_data *file, read_error *error);

/* Gives the mesh and the face. The scene's meshes must not be split by material. */
bool assimp_check_polygons(const struct aiScene *scene, read_error *error);

#endif
