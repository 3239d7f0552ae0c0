#include "formats/images/encode.h"

#if OV2_HAS_STB
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_ASSERT(condition) ((void)0)
#include <stb_image_write.h>

static void gather(void *out, void *bytes, int size) {
    out_bytes(out, bytes, (size_t)size);
}

bool image_encode_jpeg(output *out, const ov2_image *image, int quality) {
    return stbi_write_jpg_to_func(gather, out, (int)image->width, (int)image->height, 4,
                                  image->pixels, quality);
}
#else
bool image_encode_jpeg(output *out, const ov2_image *image, int quality) {
    (void)out, (void)image, (void)quality;
    return false;
}
#endif
