/* The Draco library's decoder, for C. */
#ifndef FORMATS_GLTF_DRACO_DECODER_H
#define FORMATS_GLTF_DRACO_DECODER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "support/pool.h"
#include "support/read_error.h"

typedef struct draco_values {
    double *numbers;
    size_t count, width;
    bool are_whole;   /* stored as integers */
    uint32_t divisor; /* of UVs that Draco quantised; else 1 */
    double step;      /* of positions that Draco quantised; else 0 */
} draco_values;

typedef struct draco_attribute {
    const char *name;
    uint32_t id;
    bool is_optional; /* if it is damaged, it has no numbers, and that is no failure */
    draco_values values;
} draco_attribute;

typedef struct draco_stream {
    const uint8_t *bytes;
    size_t size;
    draco_attribute *attributes; /* those that are wanted */
    size_t attribute_count;
    draco_values indices;
} draco_stream;

/* Fills in the indices, and the attributes' values. */
bool draco_decode(draco_stream *stream, pool *memory, read_error *error);

#ifdef __cplusplus
}
#endif
#endif
