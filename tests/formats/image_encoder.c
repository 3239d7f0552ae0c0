#include "tests/formats/image_encoder.h"

#include "tests/support/unit.h"

#include <string.h>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

const uint8_t image_top[4] = {200, 40, 20, 255}, image_bottom[4] = {20, 40, 200, 100};

static void gather(void *user, void *bytes, int size) {
    encoded_image *file = user;
    assert_true(file->size + (size_t)size <= sizeof file->bytes);
    memcpy(file->bytes + file->size, bytes, (size_t)size);
    file->size += (size_t)size;
}

encoded_image encode_image(int kind) {
    const int width = IMAGE_WIDTH, height = IMAGE_HEIGHT;
    uint8_t pixels[IMAGE_WIDTH * IMAGE_HEIGHT][4];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        memcpy(pixels[i], i < COUNT_OF(pixels) / 2 ? image_top : image_bottom, 4);
    }
    encoded_image file = {0};
    int written =
        kind == IMAGE_PNG   ? stbi_write_png_to_func(gather, &file, width, height, 4, pixels, 0)
        : kind == IMAGE_BMP ? stbi_write_bmp_to_func(gather, &file, width, height, 4, pixels)
        : kind == IMAGE_TGA ? stbi_write_tga_to_func(gather, &file, width, height, 4, pixels)
                            : stbi_write_jpg_to_func(gather, &file, width, height, 4, pixels, 100);
    assert_true(written);
    return file;
}

file_data deflate_by_stb(const void *bytes, size_t size) {
    int length = 0;
    char *stream = (char *)stbi_zlib_compress((uint8_t *)bytes, (int)size, &length, 5);
    return (file_data){stream, (size_t)length};
}
