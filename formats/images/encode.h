/* A JPEG, by stb_image_write. */
#ifndef FORMATS_IMAGES_ENCODE_H
#define FORMATS_IMAGES_ENCODE_H

#include "support/output.h"

/* Leaves out alpha. The quality is from 1 to 100, and the sides are under 65,536. False in a build
 * without stb. */
bool image_encode_jpeg(output *out, const ov2_image *image, int quality);

#endif
