/* For flaws that viewers forgive, and that leave no doubt about the geometry. */
#ifndef FORMATS_GLTF_FLAWS_H
#define FORMATS_GLTF_FLAWS_H

#include "formats/gltf/document.h"

/* As model_warn, but running out of memory is the document's failure. */
bool gltf_warn(gltf_document *document, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

typedef struct gltf_label_text {
    char text[128];
} gltf_label_text;

/* Of an item of one of the root's arrays: `meshes[2] "Arm"`. */
gltf_label_text gltf_label(const field *item);

/* As field_as_index, but what is no index of the array gives FIELD_ABSENT and no failure. */
size_t gltf_index_into(const json_value *value, const field *array);

#endif
