/* The textures of a material in the formats before glTF, which leave more to the renderer. */
#ifndef FORMATS_TEXTURE_SLOTS_H
#define FORMATS_TEXTURE_SLOTS_H

#include "model/model.h"
#include "support/pool.h"

#define NO_UV_TRANSFORM ((ov2_uv_transform){{1, 0, 0, 0, 1, 0}})

typedef struct texture_slot {
    ov2_uv_transform transform;
    uint64_t purpose; /* a hash of what it is for, and how it is applied; 0 for a plain colour */
    ov2_texture_role role; /* at most one of a material's is its colour */
    uint32_t image, uv_set;
    ov2_wrap wrap_u, wrap_v;
    bool tangent_space; /* or may be, since exporters give normal maps as bump maps */
    bool is_relief;     /* what it shows depends on the texels around */
    bool is_opacity;    /* and the material is not see-through for any other reason */
} texture_slot;

/* Sets the material's textures, and amends its colour, finish and opaque_alpha to suit. It reorders
 * the slots. False when out of memory. */
bool texture_slots_apply(pool *memory, texture_slot *slots, size_t count, ov2_material *out);

#endif
