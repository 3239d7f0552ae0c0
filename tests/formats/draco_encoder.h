#ifndef TESTS_FORMATS_DRACO_ENCODER_H
#define TESTS_FORMATS_DRACO_ENCODER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One triangle, in its order, with these attributes: 7 is the positions, 5 the UVs at four bits,
 * and 3 the 16-bit UVs (1, 2), (3, 4), (5, 6). With 0 bits, positions stay floats. Returns the size
 * of the stream. */
size_t draco_encode_triangle(const float positions[9], const float uvs[6], int position_bits,
                             char stream[1024]);

#ifdef __cplusplus
}
#endif
#endif
