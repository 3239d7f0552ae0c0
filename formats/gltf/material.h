#ifndef FORMATS_GLTF_MATERIAL_H
#define FORMATS_GLTF_MATERIAL_H

#include "formats/gltf/document.h"
#include "overlap2d/audit.h"

/* Which UVs a texture reference samples. */
typedef struct gltf_sampling {
    size_t set;
    bool has_transform;
    ov2_uv_transform transform;
} gltf_sampling;

gltf_sampling gltf_material_sampling(const field *texture);

/* Goes by the form of a texture reference, so that those of any extension are found. */
bool gltf_material_is_texture(const field *value);

/* Some exporters write an index of -1 for a texture that is not there. */
bool gltf_material_is_placeholder(const field *texture);

bool gltf_material_transmits(const field *material);

/* All but the evidence. */
bool gltf_material_read(gltf_document *document, const field *material, bool texture_sizes,
                        ov2_material *out);

#endif
