#include "formats/images/decode.h"

#if OV2_HAS_STB
#include "support/bytes.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PIXELS = 8192 * 8192,
    /* Deflate's best ratio, at a bit for each pixel. A header that claims more is false, and
     * stb_image would take seconds to find that out. */
    MOST_PIXELS_A_BYTE = 1032 * 8,
    /* The largest image at 16 bits a channel, and some slack. A PNG's stream could inflate to more.
     */
    LARGEST_BLOCK = 9 * MOST_PIXELS,
    /* Encoders write about ten. Each costs a pass over the image, however short it is. */
    MOST_JPEG_SCANS = 64,
    MOST_HUFFMAN_CODES = 256,
    HUFFMAN_HEADER_SIZE = 17 /* its number, and the count of codes of each length */
};

/* Memory is zeroed, since stb_image leaves parts of a damaged image unwritten. */
#define STBI_MALLOC(size) ((size) > LARGEST_BLOCK ? NULL : calloc(size, 1))
#define STBI_REALLOC(block, size) ((size) > LARGEST_BLOCK ? NULL : realloc(block, size))
#define STBI_FREE(block) free(block)
#define STBI_ASSERT(condition) ((void)0)
/* Draco has a copy of its own. */
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
/* One path, in whole numbers, gives the same pixels everywhere. */
#define STBI_NO_SIMD
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
/* These leave it no state that is ever written. */
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#include <stb_image.h>

static bool has_sound_huffman_tables(const uint8_t *segment, size_t size) {
    while (size >= HUFFMAN_HEADER_SIZE) {
        size_t codes = 0;
        for (size_t i = 1; i < HUFFMAN_HEADER_SIZE; i++) {
            codes += segment[i];
        }
        if (codes > MOST_HUFFMAN_CODES || codes > size - HUFFMAN_HEADER_SIZE) {
            return false;
        }
        segment += HUFFMAN_HEADER_SIZE + codes;
        size -= HUFFMAN_HEADER_SIZE + codes;
    }
    return size == 0;
}

/* Before version 2.28, stb_image writes past a Huffman table that has too many codes. */
static bool is_sound_jpeg(const uint8_t *bytes, size_t size) {
    enum {
        HUFFMAN_TABLES = 0xc4,
        FIRST_RESTART = 0xd0,
        END_OF_IMAGE = 0xd9,
        START_OF_SCAN = 0xda
    };
    size_t scans = 0;
    for (size_t at = 0; at + 1 < size && scans <= MOST_JPEG_SCANS; at++) {
        int marker = bytes[at] == 0xff ? bytes[at + 1] : 0;
        if (marker == END_OF_IMAGE) {
            return scans > 0;
        }
        if (marker == 0 || marker == 0xff || (marker >= FIRST_RESTART && marker < END_OF_IMAGE)) {
            continue;
        }
        size_t length = size - at >= 4 ? (size_t)bytes_big(bytes + at + 2, 2) : 0;
        if (length < 2 || length > size - at - 2 ||
            (marker == HUFFMAN_TABLES && !has_sound_huffman_tables(bytes + at + 4, length - 2))) {
            return false;
        }
        scans += marker == START_OF_SCAN;
        at += length + 1;
    }
    return false;
}

/* Given bytes in memory, stb_image takes zeros for what a truncated BMP or TGA lacks. */
typedef struct byte_feed {
    const uint8_t *bytes;
    size_t left;
    bool ran_out;
} byte_feed;

static int feed_read(void *user, char *to, int asked) {
    byte_feed *feed = user;
    size_t count = (size_t)asked < feed->left ? (size_t)asked : feed->left;
    bool fills_buffer = (size_t)asked == sizeof((stbi__context *)NULL)->buffer_start;
    feed->ran_out |= count < (size_t)asked && (count == 0 || !fills_buffer);
    memcpy(to, feed->bytes, count);
    feed->bytes += count;
    feed->left -= count;
    return (int)count;
}

static void feed_skip(void *user, int asked) {
    byte_feed *feed = user;
    size_t count = (size_t)asked < feed->left ? (size_t)asked : feed->left;
    feed->bytes += count;
    feed->left -= count;
}

static int feed_has_ended(void *user) {
    return ((const byte_feed *)user)->left == 0;
}

bool image_decode(const uint8_t *bytes, size_t size, ov2_image *out) {
    int width = 0, height = 0, channels;
    /* Of these formats, only JPEG starts with that byte. */
    if (size == 0 || size > INT_MAX || (bytes[0] == 0xff && !is_sound_jpeg(bytes, size)) ||
        !stbi_info_from_memory(bytes, (int)size, &width, &height, &channels)) {
        return false;
    }
    /* A BMP's height is negative if its top row comes first. */
    long long pixel_count = (long long)width * llabs(height);
    if (pixel_count <= 0 || pixel_count > MOST_PIXELS ||
        pixel_count > (long long)size * MOST_PIXELS_A_BYTE) {
        return false;
    }
    byte_feed feed = {bytes, size, false};
    const stbi_io_callbacks calls = {feed_read, feed_skip, feed_has_ended};
    uint8_t *pixels = stbi_load_from_callbacks(&calls, &feed, &width, &height, &channels, 4);
    if (!pixels || feed.ran_out) {
        free(pixels);
        return false;
    }
    *out = (ov2_image){(uint32_t)width, (uint32_t)height, pixels};
    return true;
}
#else
bool image_decode(const uint8_t *bytes, size_t size, ov2_image *out) {
    (void)bytes, (void)size, (void)out;
    return false;
}
#endif
