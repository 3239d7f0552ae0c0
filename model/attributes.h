/* Normals and vertex colours. Readers store them as floats, with NaN for what is not known. */
#ifndef MODEL_ATTRIBUTES_H
#define MODEL_ATTRIBUTES_H

#include "model/model.h"

/* Stands for one that the mesh has, but that could not be read at all. It must be replaced by
 * attributes_settle. */
static inline ov2_attribute attribute_unknown(void) {
    return (ov2_attribute){.values.count = 1};
}

static inline void attribute_fill(float *vectors, size_t count, float value) {
    for (size_t i = 0; i < 3 * count; i++) {
        vectors[i] = value;
    }
}

/* From an sRGB value between 0 and 1, as vertex colours are outside glTF. */
float attribute_linear(double encoded);

/* To doubles and back, for a skin to turn normals as it moves positions. */
void attribute_widen(const ov2_attribute *attribute, double *vectors);
void attribute_overwrite(const ov2_attribute *attribute, const double *vectors);

/* The last step of reading. A placement has no normals of its own, so those of a mesh that is
 * placed in several poses are made unknown. False when out of memory. */
bool attributes_settle(ov2_model *loaded);

/* One of the numbers in a reader's array, which has no gaps. */
static inline double packed_number(const ov2_vectors *vectors, size_t index) {
    return vectors->type == OV2_FLOAT ? ((const float *)vectors->data)[index]
                                      : ((const double *)vectors->data)[index];
}

#endif
