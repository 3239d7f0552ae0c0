/* A geometry gives each face a slot, and each node that places it fills the slots with materials.
 */
#ifndef FORMATS_FBX_SLOTS_H
#define FORMATS_FBX_SLOTS_H

#include "formats/fbx/textures.h"

/* The model's materials, which are numbered as they are first used. */
typedef struct fbx_materials {
    fbx_textures textures;
    const fbx_record *defaults;
    ov2_material *items;
    const char **names;
    bool *implied;
} fbx_materials;

/* Free its textures either way. */
bool fbx_start_materials(fbx_document *doc, const fbx_objects *objects, fbx_materials *out);

/* A material or OV2_NONE for each face. Nodes that agree get the same array. NULL on failure. */
const uint32_t *fbx_fill_slots(fbx_materials *materials, fbx_geometry *geometry,
                               const fbx_object *node);

#endif
