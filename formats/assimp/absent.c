/* Stands in for the rest of this folder in a build without Assimp. */
#include "formats/assimp/assimp.h"
#include "formats/decoders.h"

bool assimp_read(const model_request *request, ov2_model *out, read_error *error) {
    (void)request, (void)out;
    return read_fail(error,
                     LACKS_DECODER("Assimp", "libassimp-dev", "export it as glTF, FBX or OBJ")) ||
           mark_no_decoder(error);
}
