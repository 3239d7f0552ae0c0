/* What stb_image decodes: the pixels of a PNG, JPEG, BMP or TGA, and zlib streams. */
#ifndef FORMATS_IMAGES_DECODE_H
#define FORMATS_IMAGES_DECODE_H

#include "overlap2d/audit.h"

/* The top row comes first. The caller frees the pixels. False if the image is damaged, too large or
 * of another kind, or when out of memory. */
bool image_decode(const uint8_t *bytes, size_t size, ov2_image *out);

/* False unless the stream gives exactly that many bytes, with the checksum that ends it. Both sizes
 * must be under 2 GiB. It allocates nothing. */
bool zlib_inflate(const void *stream, size_t stream_size, void *bytes, size_t size);

#endif
