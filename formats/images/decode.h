/* The pixels of a PNG, JPEG, BMP or TGA, by stb_image. */
#ifndef FORMATS_IMAGES_DECODE_H
#define FORMATS_IMAGES_DECODE_H

#include "overlap2d/audit.h"

/* The top row comes first. The caller frees the pixels. False if the image is damaged, too large or
 * of another kind, or when out of memory. */
bool image_decode(const uint8_t *bytes, size_t size, ov2_image *out);

#endif
