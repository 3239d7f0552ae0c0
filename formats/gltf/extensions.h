/* Which extensions a file may require. */
#ifndef FORMATS_GLTF_EXTENSIONS_H
#define FORMATS_GLTF_EXTENSIONS_H

#include "formats/gltf/field.h"

bool gltf_check_required_extensions(const field *root);

#endif
