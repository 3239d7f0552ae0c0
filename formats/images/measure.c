#include "formats/images/measure.h"

#include "support/bytes.h"

enum {
    HEAD_SIZE = 32,
    LARGEST_SIDE = 1 << 20
};

typedef struct extent {
    uint64_t width, height; /* 0 if not known */
} extent;

#define HAS_TAG(bytes, tag) (memcmp(bytes, tag, sizeof(tag) - 1) == 0)

static extent little_pair(const uint8_t *bytes, size_t size) {
    return (extent){bytes_little(bytes, size), bytes_little(bytes + size, size)};
}

/* Markers C0 to CF start a frame, but for three that hold tables. */
static bool starts_jpeg_frame(int marker) {
    return (marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
}

/* Steps over whole segments, since one of them may hold a thumbnail with a frame of its own. */
static extent measure_jpeg(source_stream *stream) {
    for (uint64_t at = 2; source_seek(stream, at);) {
        uint8_t segment[9];
        if (source_take(stream, segment, sizeof segment) != sizeof segment || segment[0] != 0xff) {
            break;
        }
        if (starts_jpeg_frame(segment[1])) {
            return (extent){bytes_big(segment + 7, 2), bytes_big(segment + 5, 2)};
        }
        bool is_fill = segment[1] == 0xff;
        at += is_fill ? 1 : 2 + bytes_big(segment + 2, 2);
    }
    return (extent){0};
}

static extent measure_webp(const uint8_t *head) {
    if (HAS_TAG(head + 12, "VP8X")) {
        extent less_one = little_pair(head + 24, 3);
        return (extent){less_one.width + 1, less_one.height + 1};
    }
    if (HAS_TAG(head + 12, "VP8L")) {
        uint64_t bits = bytes_little(head + 21, 4);
        return (extent){(bits & 0x3fff) + 1, (bits >> 14 & 0x3fff) + 1};
    }
    if (HAS_TAG(head + 12, "VP8 ")) {
        extent with_scale = little_pair(head + 26, 2);
        return (extent){with_scale.width & 0x3fff, with_scale.height & 0x3fff};
    }
    return (extent){0};
}

/* The oldest header has 16-bit sides. In the others, a negative height means top row first. */
static extent measure_bmp(const uint8_t *head) {
    extent sides = little_pair(head + 18, bytes_little(head + 14, 4) == 12 ? 2 : 4);
    sides.height = sides.height > INT32_MAX ? (UINT64_C(1) << 32) - sides.height : sides.height;
    return sides;
}

/* A TGA has no signature, so its colour map flag, image type and depth must make sense. */
static bool looks_like_tga(const uint8_t *head) {
    int type = head[2] & ~8, depth = head[16];
    return head[1] <= 1 && type >= 1 && type <= 3 &&
           (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

static extent measure_by_kind(source_stream *stream) {
    uint8_t head[HEAD_SIZE] = {0};
    size_t count = source_take(stream, head, sizeof head);
    if (HAS_TAG(head, "\xff\xd8")) {
        return measure_jpeg(stream);
    }
    if (count >= 18 && looks_like_tga(head)) {
        return little_pair(head + 12, 2);
    }
    if (count < sizeof head) {
        return (extent){0};
    }
    if (HAS_TAG(head, "\x89PNG\r\n\x1a\n") && HAS_TAG(head + 12, "IHDR")) {
        return (extent){bytes_big(head + 16, 4), bytes_big(head + 20, 4)};
    }
    if (HAS_TAG(head, "\xabKTX 20\xbb\r\n\x1a\n")) {
        return little_pair(head + 20, 4);
    }
    if (HAS_TAG(head, "RIFF") && HAS_TAG(head + 8, "WEBP")) {
        return measure_webp(head);
    }
    if (HAS_TAG(head, "DDS ")) {
        return (extent){bytes_little(head + 16, 4), bytes_little(head + 12, 4)};
    }
    return HAS_TAG(head, "BM") ? measure_bmp(head) : (extent){0};
}

bool image_measure(const source *file, uint32_t size[2]) {
    source_stream stream;
    read_error ignored;
    if (!source_open(file, &stream, &ignored)) {
        return false;
    }
    extent found = measure_by_kind(&stream);
    source_close(&stream);
    if (found.width - 1 >= LARGEST_SIDE || found.height - 1 >= LARGEST_SIDE) {
        return false;
    }
    size[0] = (uint32_t)found.width;
    size[1] = (uint32_t)found.height;
    return true;
}
