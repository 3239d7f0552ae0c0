/* The width and height of a PNG, JPEG, KTX2, WebP, DDS, BMP or TGA, from its header alone. Each
 * function leaves `size` as it is if the image is missing or of another kind. */
#ifndef FORMATS_IMAGE_H
#define FORMATS_IMAGE_H

#include "formats/source.h"

bool image_measure_bytes(const void *bytes, size_t count, uint32_t size[2]);

/* As named_file_seek finds it. */
bool image_measure_named(const model_request *request, const char *name, uint32_t size[2]);

#endif
