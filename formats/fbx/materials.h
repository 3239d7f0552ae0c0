/* How a material is drawn. */
#ifndef FORMATS_FBX_MATERIALS_H
#define FORMATS_FBX_MATERIALS_H

#include "formats/fbx/textures.h"

enum {
    FBX_MOST_TEXTURES = 32 /* of a material; with more, its colour is unknown */
};

/* A texture, and the name of the property that it drives. */
typedef struct fbx_binding {
    fbx_object *texture;
    fbx_value property;
} fbx_binding;

typedef struct fbx_bindings {
    fbx_binding items[FBX_MOST_TEXTURES];
    size_t count;
    bool overflows;
} fbx_bindings;

void fbx_bind(fbx_bindings *bindings, fbx_object *texture, fbx_value property);

/* The material's own textures are added to the bindings. The geometry is the first to use it, and
 * the defaults are the template of materials. */
bool fbx_describe_material(fbx_textures *textures, const fbx_record *defaults,
                           const fbx_object *material, const fbx_geometry *geometry,
                           fbx_bindings *bindings, ov2_material *out);

#endif
