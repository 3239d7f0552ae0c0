/* Writes a text FBX as a binary one, so that one file tests every encoding. */
#ifndef TESTS_FORMATS_FBX_ENCODER_H
#define TESTS_FORMATS_FBX_ENCODER_H

#include "support/file.h"

/* Gives a zlib stream, which the caller frees. */
typedef file_data deflater(const void *bytes, size_t size);

/* It compresses nothing, and so is quick. */
deflater deflate_as_stored;

typedef struct fbx_encoding {
    unsigned version; /* under 7000, arrays are spelled out */
    bool is_big_endian;
    deflater *deflate; /* NULL leaves arrays as they are */
} fbx_encoding;

/* The caller frees the bytes. They are NULL if the text does not parse, or is binary already. */
file_data encode_fbx(const char *text, size_t size, fbx_encoding encoding);

#endif
