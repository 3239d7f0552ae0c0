/* Which extensions a file may require. */
#ifndef FORMATS_GLTF_EXTENSIONS_H
#define FORMATS_GLTF_EXTENSIONS_H

#include "formats/gltf/field.h"

bool gltf_check_required_extensions(const field *root);

/* For an object that lacks its plain data: fails if it carries compressed data instead. */
bool gltf_check_not_compressed(const field *object);

#endif
