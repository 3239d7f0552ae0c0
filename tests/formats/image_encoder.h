/* One small picture in each kind of file that is decoded, as stb_image_write makes them. */
#ifndef TESTS_FORMATS_IMAGE_ENCODER_H
#define TESTS_FORMATS_IMAGE_ENCODER_H

#include "tests/formats/fbx_encoder.h"

#include <stdint.h>

enum {
    IMAGE_PNG,
    IMAGE_BMP,
    IMAGE_TGA,
    IMAGE_JPEG,
    IMAGE_KINDS
};

/* Each half, top and bottom, is of one colour, and is one block of a JPEG. */
enum {
    IMAGE_WIDTH = 8,
    IMAGE_HEIGHT = 16
};

extern const uint8_t image_top[4], image_bottom[4];

typedef struct encoded_image {
    uint8_t bytes[4096];
    size_t size;
} encoded_image;

encoded_image encode_image(int kind);

/* The compressor of its PNGs. */
deflater deflate_by_stb;

#endif
