/* Which extensions a file may require. */
#ifndef FORMATS_GLTF_EXTENSIONS_H
#define FORMATS_GLTF_EXTENSIONS_H

#include "formats/gltf/field.h"

bool gltf_check_required_extensions(const field *root);

/* The entries end with NULL. A final underscore stands for a family. */
bool gltf_is_listed(const char *name, const char *const *entries);

bool gltf_is_known_look_extension(const char *name);

/* Whether the file uses an extension that could sample UVs that no material does. */
bool gltf_may_have_other_textures(const field *root);

#endif
