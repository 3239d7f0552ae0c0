/* Assimp itself. It is loaded when first needed: linking it would slow every start fivefold. */
#ifndef FORMATS_ASSIMP_LIBRARY_H
#define FORMATS_ASSIMP_LIBRARY_H

#include "support/file.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct assimp_library {
    __typeof__(aiCreatePropertyStore) *create_store;
    __typeof__(aiSetImportPropertyInteger) *set_integer;
    __typeof__(aiReleasePropertyStore) *release_store;
    __typeof__(aiImportFileFromMemoryWithProperties) *import;
    __typeof__(aiReleaseImport) *release;
    __typeof__(aiAttachLogStream) *attach_log;
    __typeof__(aiDetachLogStream) *detach_log;
    __typeof__(aiGetErrorString) *last_error;
} assimp_library;

/* It stays loaded, so only the first call is slow. */
bool assimp_load(assimp_library *api, read_error *error);

/* For one thread at a time: Assimp's log is global. The caller releases the scene. NULL on failure.
 * The flag is raised if faces with no material were given one that others have. */
const struct aiScene *assimp_import(const assimp_library *api, const file_data *file,
                                    bool *guesses_materials, read_error *error);

#endif
