/* The width and height of a PNG, JPEG, KTX2, WebP, DDS, BMP or TGA, from its header alone. */
#ifndef FORMATS_IMAGES_MEASURE_H
#define FORMATS_IMAGES_MEASURE_H

#include "formats/source.h"

/* Leaves `size` as it is if the image is missing or of another kind. */
bool image_measure(const source *file, uint32_t size[2]);

#endif
