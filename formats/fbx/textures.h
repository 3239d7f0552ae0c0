/* Textures, and their images. */
#ifndef FORMATS_FBX_TEXTURES_H
#define FORMATS_FBX_TEXTURES_H

#include "formats/fbx/geometry.h"
#include "formats/texture_slots.h"
#include "support/name_table.h"

typedef struct fbx_textures {
    fbx_document *doc;
    const fbx_record *defaults;
    name_table embedded; /* the names of the files that the FBX holds */
    fbx_object **videos; /* which holds each */
} fbx_textures;

/* Free it either way. */
bool fbx_start_textures(fbx_document *doc, const fbx_objects *objects, fbx_textures *out);
void fbx_free_textures(fbx_textures *textures);

/* Its image, UV set, transform and wrap modes. The set is named, and the geometry numbers it.
 * `is_relief` says that we cannot tell which texel is drawn where. */
texture_slot fbx_describe_texture(fbx_textures *textures, fbx_object *texture,
                                  const fbx_geometry *geometry);

#endif
