/* Stands in for the rest of this folder in a build without Assimp. */
#include "formats/assimp/assimp.h"

bool assimp_read(const char *path, const model_options *options, model *out, read_error *error) {
    (void)path, (void)options, (void)out;
    return read_fail(error, READ_LACKS("Assimp", "libassimp-dev"));
}
