#include "formats/worker/serve.h"

#include "formats/assimp/assimp.h"
#include "formats/gltf/draco.h"
#include "formats/worker/worker.h"

bool serve_as_worker(void) {
    const decoder *const decoders[] = {
#if OV2_HAS_ASSIMP
        &assimp_decoder,
#endif
#if OV2_HAS_DRACO
        &draco_decoder,
#endif
        NULL
    };
    return worker_serve(decoders);
}
