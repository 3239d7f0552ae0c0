/* The types of the numbers in a glTF's buffers. */
#ifndef FORMATS_GLTF_COMPONENT_H
#define FORMATS_GLTF_COMPONENT_H

#include "support/bytes.h"

typedef enum component_type {
    TYPE_INT8 = 5120,
    TYPE_UINT8 = 5121,
    TYPE_INT16 = 5122,
    TYPE_UINT16 = 5123,
    TYPE_UINT32 = 5125,
    TYPE_FLOAT = 5126,
    TYPE_DECODED /* a double in the machine's own order */
} component_type;

/* Of a type that a file can have. */
static inline size_t component_size(component_type type) {
    return type <= TYPE_UINT8 ? 1 : type <= TYPE_UINT16 ? 2 : 4;
}

static inline double component_decode(const uint8_t *bytes, component_type type) {
    switch (type) {
    case TYPE_INT8:
        return (int8_t)bytes[0];
    case TYPE_UINT8:
        return bytes[0];
    case TYPE_INT16:
        return (int16_t)bytes_little16(bytes);
    case TYPE_UINT16:
        return bytes_little16(bytes);
    case TYPE_UINT32:
        return bytes_little32(bytes);
    case TYPE_FLOAT:
        return bytes_as_float(bytes_little32(bytes));
    default: {
        double value;
        memcpy(&value, bytes, sizeof value);
        return value;
    }
    }
}

#endif
