/* How Assimp's materials are drawn. The worker describes them, but only the reader can look for
 * files, and so number the images. */
#ifndef FORMATS_ASSIMP_LOOKS_H
#define FORMATS_ASSIMP_LOOKS_H

#include "formats/assimp/conversion.h"
#include "formats/worker/channel.h"

/* In the worker, once the meshes are converted. */
bool assimp_describe_looks(conversion *work);

void assimp_carry_looks(conversion *work, size_t material_count, channel *link);

/* In the reader. False when out of memory. */
bool assimp_apply_looks(const conversion *work, const model_request *request, ov2_model *out);

#endif
