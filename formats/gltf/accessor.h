/* Typed arrays in a glTF's buffers, read an element at a time. */
#ifndef FORMATS_GLTF_ACCESSOR_H
#define FORMATS_GLTF_ACCESSOR_H

#include "formats/gltf/component.h"
#include "formats/gltf/document.h"
#include "formats/gltf/draco_decoder.h"

/* Each is its number of components. */
typedef enum gltf_shape {
    GLTF_SCALAR = 1,
    GLTF_VEC2 = 2,
    GLTF_VEC3 = 3,
    GLTF_VEC4 = 4,
    GLTF_MAT4 = 16
} gltf_shape;

const char *gltf_shape_name(gltf_shape shape);

/* 0 for a matrix, NULL or any other name. */
gltf_shape gltf_vector_shape(const char *name);

typedef struct gltf_elements {
    const uint8_t *data; /* NULL if all are zero */
    size_t stride;
    const struct gltf_component *component;
} gltf_elements;

typedef struct gltf_accessor {
    field object;
    field reference; /* where it is used; absent for decoded indices */
    gltf_shape shape;
    size_t count;
    bool normalized;
    uint32_t divisor;    /* 1 unless normalised, or quantised by Draco */
    double decoded_step; /* as Draco gives it */
    gltf_elements dense;
    size_t sparse_count;
    gltf_elements sparse_indices, sparse_values;
} gltf_accessor;

/* Opens the accessor that a member refers to, which must be there. Unless `count` is FIELD_ABSENT,
 * it must have that many elements. */
bool gltf_accessor_open(gltf_document *document, const field *owner, const char *key,
                        gltf_shape shape, size_t count, gltf_accessor *out);

/* As above, but the elements are Draco's. So is their count, which exporters often get wrong. */
bool gltf_accessor_open_decoded(gltf_document *document, const field *owner, const char *key,
                                gltf_shape shape, const draco_values *values, gltf_accessor *out);
void gltf_accessor_use_decoded(const draco_values *values, bool is_unsigned, gltf_accessor *out);

/* Fails unless the accessor holds unsigned whole numbers, as indices are. */
bool gltf_accessor_check_unsigned(const gltf_accessor *accessor);

component_type gltf_accessor_type(const gltf_accessor *accessor);

/* An element's bytes; NULL for one of zeros. */
const uint8_t *gltf_accessor_element(const gltf_accessor *accessor, size_t index);

/* An element before it is divided by the divisor. Fails on NaN and infinity. */
bool gltf_accessor_raw(const gltf_accessor *accessor, size_t index, double *values);

bool gltf_accessor_value(const gltf_accessor *accessor, size_t index, double *values);

/* As above, but NaN and infinity come through. */
void gltf_accessor_unchecked(const gltf_accessor *accessor, size_t index, double *values);

/* Names the mesh and the attribute, if it is one. Returns false. */
bool gltf_accessor_fail_not_finite(const gltf_accessor *accessor, size_t index);

/* Between the values that it can hold; 0 for floats. */
double gltf_accessor_step(const gltf_accessor *accessor);

/* Whether its elements are all in one array, as floats; or as whole numbers, if it is of indices.
 */
bool gltf_accessor_has_plain_floats(const gltf_accessor *accessor);
bool gltf_accessor_has_plain_indices(const gltf_accessor *accessor);

/* Copies plain floats, NaN too, and returns whether all are finite. With `picked`, `first` is a
 * place in that list of elements. */
bool gltf_accessor_copy_floats(const gltf_accessor *accessor, const uint32_t *picked, size_t first,
                               size_t count, float *values);

/* Copies plain indices, adding an offset. Returns whether all were below the limit. */
bool gltf_accessor_copy_indices(const gltf_accessor *accessor, size_t first, size_t count,
                                uint32_t limit, uint32_t offset, uint32_t *indices);

#endif
