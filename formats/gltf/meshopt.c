#include "formats/gltf/meshopt.h"

#include "formats/decoders.h"

#if OV2_HAS_MESHOPT
#include "support/utf8.h"

#include <meshoptimizer.h>
#include <string.h>

enum {
    LARGEST_STRIDE = 256,
    UNKNOWN_HEADER = -1
};

typedef int (*decoder)(void *out, size_t count, size_t stride, const unsigned char *stream,
                       size_t size);
typedef void (*filter)(void *values, size_t count, size_t stride);

typedef struct codec {
    decoder decode;
    filter unfilter; /* or NULL */
    uint8_t tag;     /* the high half of a stream's first byte; the low half is its version */
} codec;

/* The library asserts on a layout that does not suit the mode or the filter. */
static bool choose_mode(const field *extension, size_t count, size_t stride, codec *out) {
    const char *mode = field_require(extension, "mode") ? field_text(extension, "mode") : NULL;
    bool suits = stride == 2 || stride == 4;
    if (!mode) {
        return false;
    }
    if (strcmp(mode, "ATTRIBUTES") == 0) {
        *out = (codec){meshopt_decodeVertexBuffer, NULL, 0xa0};
        suits = stride > 0 && stride % 4 == 0 && stride <= LARGEST_STRIDE;
    } else if (strcmp(mode, "TRIANGLES") == 0) {
        *out = (codec){meshopt_decodeIndexBuffer, NULL, 0xe0};
        suits = suits && count % 3 == 0;
    } else if (strcmp(mode, "INDICES") == 0) {
        *out = (codec){meshopt_decodeIndexSequence, NULL, 0xd0};
    } else {
        field_fail(extension, "mode %.*s is not known", UTF8_EXCERPT(mode, 20));
        return false;
    }
    return suits || field_fail(extension, "its count or byteStride does not suit mode %s", mode);
}

static bool choose_filter(const field *extension, size_t stride, codec *out) {
    const char *name = field_text(extension, "filter");
    bool suits = out->decode == meshopt_decodeVertexBuffer;
    if (!name || strcmp(name, "NONE") == 0) {
        return field_ok(extension);
    }
    if (strcmp(name, "OCTAHEDRAL") == 0) {
        out->unfilter = meshopt_decodeFilterOct;
        suits = suits && stride <= 8;
    } else if (strcmp(name, "QUATERNION") == 0) {
        out->unfilter = meshopt_decodeFilterQuat;
        suits = suits && stride == 8;
    } else if (strcmp(name, "EXPONENTIAL") == 0) {
        out->unfilter = meshopt_decodeFilterExp;
#if MESHOPTIMIZER_VERSION >= 1000
    } else if (strcmp(name, "COLOR") == 0) {
        out->unfilter = meshopt_decodeFilterColor;
        suits = suits && stride <= 8;
#endif
    } else {
        return field_fail(extension, "filter %.*s is not supported", UTF8_EXCERPT(name, 20));
    }
    return suits || field_fail(extension, "its mode or byteStride does not suit filter %s", name);
}

static bool fail_to_decode(const field *extension, const codec *chosen, gltf_bytes stream,
                           int result) {
    if (result != UNKNOWN_HEADER || (stream.data[0] & 0xf0) != chosen->tag) {
        return field_fail(extension, "the compressed data is damaged");
    }
    return field_fail(extension,
                      "the stream has version %d, which this build's meshoptimizer %d.%d cannot "
                      "decode; export with gltfpack -ce ext or without compression, or build with "
                      "a later one",
                      stream.data[0] & 0x0f, MESHOPTIMIZER_VERSION / 1000,
                      MESHOPTIMIZER_VERSION % 1000 / 10) ||
           mark_no_decoder(extension->error);
}

bool gltf_meshopt_decode(gltf_document *document, const field *extension, gltf_bytes stream,
                         size_t size, gltf_bytes *out) {
    size_t count = field_required_whole(extension, "count");
    size_t stride = field_required_whole(extension, "byteStride");
    codec chosen;
    if (!choose_mode(extension, count, stride, &chosen) ||
        !choose_filter(extension, stride, &chosen)) {
        return false;
    }
    if (size != (uint64_t)count * stride) {
        return field_fail(extension, "count times byteStride is not the view's byteLength");
    }
    uint8_t *bytes = gltf_borrow(document, extension, count, stride);
    if (!bytes) {
        return false;
    }
    int result = chosen.decode(bytes, count, stride, stream.data, stream.size);
    if (result != 0) {
        return fail_to_decode(extension, &chosen, stream, result);
    }
    if (chosen.unfilter) {
        chosen.unfilter(bytes, count, stride);
    }
    *out = (gltf_bytes){bytes, size};
    return true;
}
#else
bool gltf_meshopt_decode(gltf_document *document, const field *extension, gltf_bytes stream,
                         size_t size, gltf_bytes *out) {
    (void)document, (void)stream, (void)size, (void)out;
    return field_fail(extension, LACKS_DECODER("meshoptimizer", "libmeshoptimizer-dev",
                                               "export it without compression")) ||
           mark_no_decoder(extension->error);
}
#endif
