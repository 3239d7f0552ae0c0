#include "formats/gltf/accessor.h"

#include "formats/gltf/flaws.h"
#include "formats/gltf/view.h"
#include "support/bytes.h"

#include <math.h>
#include <string.h>

typedef struct gltf_component {
    component_type type;
    uint32_t size;
    uint32_t divisor; /* 0 if it cannot be normalised */
    bool is_unsigned;
} gltf_component;

static const gltf_component components[] = {
    {TYPE_INT8, 1, INT8_MAX, false},   {TYPE_UINT8, 1, UINT8_MAX, true},
    {TYPE_INT16, 2, INT16_MAX, false}, {TYPE_UINT16, 2, UINT16_MAX, true},
    {TYPE_UINT32, 4, 0, true},         {TYPE_FLOAT, 4, 0, false}};

static const gltf_component decoded_whole = {TYPE_DECODED, sizeof(double), 0, true};
static const gltf_component decoded_real = {TYPE_DECODED, sizeof(double), 0, false};

static const char *const shape_names[] = {[GLTF_SCALAR] = "SCALAR",
                                          [GLTF_VEC2] = "VEC2",
                                          [GLTF_VEC3] = "VEC3",
                                          [GLTF_VEC4] = "VEC4",
                                          [GLTF_MAT4] = "MAT4"};

const char *gltf_shape_name(gltf_shape shape) {
    return shape_names[shape];
}

gltf_shape gltf_vector_shape(const char *name) {
    gltf_shape shape = name ? GLTF_VEC4 : 0;
    while (shape && strcmp(name, shape_names[shape]) != 0) {
        shape--;
    }
    return shape;
}

component_type gltf_accessor_type(const gltf_accessor *accessor) {
    return accessor->dense.component->type;
}

/* Finds the bytes of `count` elements, for an object that has a bufferView and a byteOffset. */
static bool locate(gltf_document *document, const field *owner, size_t count, gltf_shape shape,
                   bool is_sparse, gltf_elements *elements) {
    field_require(owner, "bufferView");
    field view = field_follow(owner, "bufferView", &document->views);
    size_t offset = field_whole(owner, "byteOffset", 0);
    size_t size = (size_t)shape * elements->component->size;
    /* Sparse data is always packed. glTF 1.0 wrote 0 for packed data, and converters keep it. */
    size_t stride = is_sparse ? 0 : field_whole(&view, "byteStride", 0);
    elements->stride = stride ? stride : size;
    gltf_bytes bytes = {0};
    if (!field_ok(owner) || !gltf_view_load(document, &view, &bytes)) {
        return false;
    }
    if (elements->stride < size) {
        return field_fail(owner, "its elements of %zu bytes exceed the byteStride of %zu", size,
                          stride);
    }
    if (count == 0) {
        return true;
    }
    if (offset + size > bytes.size || count - 1 > (bytes.size - offset - size) / elements->stride) {
        return field_fail(owner, "runs past the end of bufferViews[%zu]", view.index);
    }
    elements->data = bytes.data + offset;
    return true;
}

static const gltf_component *read_component(const field *owner) {
    size_t type = field_required_whole(owner, "componentType");
    for (size_t i = 0; i < sizeof components / sizeof *components; i++) {
        if (components[i].type == type) {
            return &components[i];
        }
    }
    field_fail(owner, "componentType %zu is not in glTF 2.0", type);
    return NULL;
}

static size_t sparse_index(const gltf_accessor *accessor, size_t at) {
    const gltf_elements *indices = &accessor->sparse_indices;
    return (size_t)component_decode(indices->data + at * indices->stride, indices->component->type);
}

static bool open_sparse(gltf_document *document, const field *sparse, gltf_accessor *out) {
    size_t count = field_required_whole(sparse, "count");
    field indices = field_object(sparse, "indices");
    field values = field_object(sparse, "values");
    out->sparse_indices.component = read_component(&indices);
    out->sparse_values.component = out->dense.component;
    if (!out->sparse_indices.component || !out->sparse_indices.component->is_unsigned) {
        return field_fail(&indices, "expected unsigned whole numbers");
    }
    if (count == 0) {
        return field_ok(sparse);
    }
    if (!locate(document, &indices, count, GLTF_SCALAR, true, &out->sparse_indices) ||
        !out->sparse_indices.data ||
        !locate(document, &values, count, out->shape, true, &out->sparse_values) ||
        !gltf_spend(document, sparse, count, 1)) {
        return false;
    }
    for (size_t i = 0, least = 0; i < count; i++) {
        size_t index = sparse_index(out, i);
        if (index < least || index >= out->count) {
            return field_fail(&indices, "index %zu is out of range or out of order", index);
        }
        least = index + 1;
    }
    out->sparse_count = count;
    return true;
}

static bool read_layout(const field *reference, size_t count, gltf_accessor *out) {
    const field *object = &out->object;
    out->reference = *reference;
    out->count = field_required_whole(object, "count");
    out->dense.component = read_component(object);
    const char *shape = field_text(object, "type");
    if (!out->dense.component) {
        return false;
    }
    if (!shape || strcmp(shape, shape_names[out->shape]) != 0) {
        return field_fail(reference, "accessors[%zu] must have type %s", object->index,
                          shape_names[out->shape]);
    }
    if (count != FIELD_ABSENT && out->count != count) {
        return field_fail(reference, "accessors[%zu] has %zu elements, and must have %zu",
                          object->index, out->count, count);
    }
    out->normalized = field_flag(object, "normalized");
    out->divisor = out->normalized ? out->dense.component->divisor : 1;
    if (out->divisor == 0) {
        return field_fail(object, "only 8-bit and 16-bit numbers can be normalized");
    }
    return field_ok(object);
}

bool gltf_accessor_open(gltf_document *document, const field *owner, const char *key,
                        gltf_shape shape, size_t count, gltf_accessor *out) {
    field_require(owner, key);
    *out =
        (gltf_accessor){.object = field_follow(owner, key, &document->accessors), .shape = shape};
    field reference = field_member(owner, key);
    if (!field_ok(owner) || !read_layout(&reference, count, out)) {
        return false;
    }
    if (field_member(&out->object, "bufferView").json &&
        !locate(document, &out->object, out->count, shape, false, &out->dense)) {
        return false;
    }
    field sparse = field_object(&out->object, "sparse");
    return sparse.json ? open_sparse(document, &sparse, out) : field_ok(owner);
}

void gltf_accessor_use_decoded(const draco_values *values, bool is_unsigned, gltf_accessor *out) {
    out->count = values->count;
    out->decoded_step = values->are_whole ? 1.0 / out->divisor : values->step;
    out->dense = (gltf_elements){(const uint8_t *)values->numbers, values->width * sizeof(double),
                                 is_unsigned ? &decoded_whole : &decoded_real};
    if (!values->are_whole) {
        out->divisor = values->divisor;
        out->normalized = false;
    }
}

bool gltf_accessor_open_decoded(gltf_document *document, const field *owner, const char *key,
                                gltf_shape shape, const draco_values *values, gltf_accessor *out) {
    *out =
        (gltf_accessor){.object = field_follow(owner, key, &document->accessors), .shape = shape};
    field reference = field_member(owner, key);
    if (!field_ok(owner) || !read_layout(&reference, FIELD_ABSENT, out)) {
        return false;
    }
    if (values->width != shape) {
        return field_fail(&reference, "its compressed data is not of type %s", shape_names[shape]);
    }
    bool is_unsigned = values->are_whole && out->dense.component->is_unsigned;
    gltf_accessor_use_decoded(values, is_unsigned, out);
    return true;
}

bool gltf_accessor_check_unsigned(const gltf_accessor *accessor) {
    return (accessor->dense.component->is_unsigned && accessor->divisor == 1) ||
           field_fail(&accessor->object, "indices must be unsigned and not normalized");
}

const uint8_t *gltf_accessor_element(const gltf_accessor *accessor, size_t index) {
    for (size_t low = 0, high = accessor->sparse_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        size_t replaced = sparse_index(accessor, middle);
        if (replaced == index) {
            return accessor->sparse_values.data + middle * accessor->sparse_values.stride;
        }
        if (replaced < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return accessor->dense.data ? accessor->dense.data + index * accessor->dense.stride : NULL;
}

bool gltf_accessor_fail_not_finite(const gltf_accessor *accessor, size_t index) {
    const field *user = &accessor->reference;
    if (!user->json) {
        return field_fail(&accessor->object, "element %zu is NaN or infinite", index);
    }
    while (user->parent->parent->parent) {
        user = user->parent;
    }
    return field_fail(&accessor->object, "element %zu is NaN or infinite, in %s of %s", index,
                      accessor->reference.key, gltf_label(user).text);
}

void gltf_accessor_unchecked(const gltf_accessor *accessor, size_t index, double *values) {
    const uint8_t *element = gltf_accessor_element(accessor, index);
    const gltf_component *component = accessor->dense.component;
    for (size_t i = 0; i < accessor->shape; i++) {
        double value =
            element ? component_decode(element + i * component->size, component->type) : 0;
        value /= accessor->divisor;
        values[i] = accessor->normalized && value < -1 ? -1 : value;
    }
}

bool gltf_accessor_raw(const gltf_accessor *accessor, size_t index, double *values) {
    const uint8_t *element = gltf_accessor_element(accessor, index);
    const gltf_component *component = accessor->dense.component;
    /* Normalised, both -128 and -127 are -1. */
    double least = accessor->normalized ? -(double)accessor->divisor : -INFINITY;
    for (size_t i = 0; i < accessor->shape; i++) {
        double value =
            element ? component_decode(element + i * component->size, component->type) : 0;
        if (!isfinite(value)) {
            return gltf_accessor_fail_not_finite(accessor, index);
        }
        values[i] = value < least ? least : value;
    }
    return true;
}

bool gltf_accessor_value(const gltf_accessor *accessor, size_t index, double *values) {
    if (!gltf_accessor_raw(accessor, index, values)) {
        return false;
    }
    for (size_t i = 0; accessor->divisor > 1 && i < accessor->shape; i++) {
        values[i] /= accessor->divisor;
    }
    return true;
}

double gltf_accessor_step(const gltf_accessor *accessor) {
    component_type type = accessor->dense.component->type;
    return type == TYPE_DECODED ? accessor->decoded_step
           : type == TYPE_FLOAT ? 0
                                : 1.0 / accessor->divisor;
}

bool gltf_accessor_has_plain_floats(const gltf_accessor *accessor) {
    return accessor->dense.data && accessor->dense.component->type == TYPE_FLOAT &&
           accessor->sparse_count == 0;
}

bool gltf_accessor_has_plain_indices(const gltf_accessor *accessor) {
    return accessor->dense.data && accessor->dense.component->type != TYPE_DECODED &&
           accessor->dense.stride == accessor->dense.component->size && accessor->sparse_count == 0;
}

/* Returns a word whose top bit is set if a float is not finite: only a full exponent carries. */
static inline uint32_t copy_floats(const uint8_t *restrict bytes, size_t count,
                                   float *restrict values) {
    uint32_t carried = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = bytes_little32(bytes + 4 * i);
        memcpy(values + i, &bits, sizeof bits);
        carried |= (bits & 0x7f800000) + 0x00800000;
    }
    return carried;
}

bool gltf_accessor_copy_floats(const gltf_accessor *accessor, const uint32_t *picked, size_t first,
                               size_t count, float *values) {
    const uint8_t *data = accessor->dense.data;
    size_t stride = accessor->dense.stride, width = accessor->shape;
    if (!picked && stride == width * sizeof(float)) {
        return copy_floats(data + first * stride, count * width, values) >> 31 == 0;
    }
    uint32_t carried = 0;
    for (size_t i = first; i < first + count; i++, values += width) {
        const uint8_t *element = data + (picked ? picked[i] : i) * stride;
        /* A constant width is unrolled. */
        carried |= width == GLTF_VEC2   ? copy_floats(element, GLTF_VEC2, values)
                   : width == GLTF_VEC3 ? copy_floats(element, GLTF_VEC3, values)
                                        : copy_floats(element, width, values);
    }
    return carried >> 31 == 0;
}

static inline bool copy_indices(const uint8_t *restrict bytes, size_t size, size_t count,
                                uint32_t limit, uint32_t offset, uint32_t *restrict indices) {
    uint32_t beyond = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = size == 4   ? bytes_little32(bytes + 4 * i)
                         : size == 2 ? bytes_little16(bytes + 2 * i)
                                     : bytes[i];
        beyond |= index >= limit;
        indices[i] = index + offset;
    }
    return !beyond;
}

bool gltf_accessor_copy_indices(const gltf_accessor *accessor, size_t first, size_t count,
                                uint32_t limit, uint32_t offset, uint32_t *indices) {
    size_t size = accessor->dense.stride;
    const uint8_t *bytes = accessor->dense.data + first * size;
    /* A constant size lets the compiler use vectors. */
    return size == 4   ? copy_indices(bytes, 4, count, limit, offset, indices)
           : size == 2 ? copy_indices(bytes, 2, count, limit, offset, indices)
                       : copy_indices(bytes, 1, count, limit, offset, indices);
}
