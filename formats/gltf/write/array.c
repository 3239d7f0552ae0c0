#include "formats/gltf/write/array.h"

#include "formats/gltf/view.h"
#include "support/bytes.h"
#include "support/json_writer.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    ALIGNMENT = 4 /* of a bufferView, and of each vertex in one */
};

void gltf_type_range(component_type type, double *least, double *most) {
    bool is_signed = type == TYPE_INT8 || type == TYPE_INT16;
    double count = ldexp(1, 8 * (int)component_size(type));
    *least = type == TYPE_FLOAT ? -INFINITY : is_signed ? -count / 2 : 0;
    *most = type == TYPE_FLOAT ? INFINITY : *least + count - 1;
}

static size_t element_size(const gltf_array *array) {
    return component_size(array->type) * array->shape;
}

bool gltf_array_allocate(gltf_writer *writer, gltf_array *array) {
    return (array->bytes = gltf_writer_allocate(writer, array->count, element_size(array)));
}

bool gltf_array_take(gltf_writer *writer, const gltf_accessor *origin, array_role role,
                     const placed_vertex *vertices, size_t count, gltf_array *out) {
    *out = (gltf_array){role, gltf_accessor_type(origin), origin->shape,
                        vertices ? count : origin->count, .origin = origin};
    if (!gltf_array_allocate(writer, out)) {
        return false;
    }
    size_t size = element_size(out);
    for (size_t i = 0; i < out->count; i++) {
        const uint8_t *element = gltf_accessor_element(origin, vertices ? vertices[i].vertex : i);
        if (element) {
            memcpy(out->bytes + i * size, element, size);
        }
    }
    return true;
}

double gltf_array_number(const gltf_array *array, size_t at) {
    return component_decode(array->bytes + at * component_size(array->type), array->type);
}

void gltf_array_set(gltf_array *array, size_t at, double number) {
    uint32_t bits;
    if (array->type == TYPE_FLOAT) {
        float rounded = (float)number;
        memcpy(&bits, &rounded, sizeof bits);
    } else {
        double least, most;
        gltf_type_range(array->type, &least, &most);
        bits = (uint32_t)(int64_t)fmin(fmax(round(number), least), most);
    }
    size_t size = component_size(array->type);
    bytes_set_little(array->bytes + at * size, size, bits);
}

static const char *const bound_keys[2] = {"min", "max"};

static double find_bound(const gltf_array *array, size_t component, bool is_max) {
    double bound = NAN;
    for (size_t i = 0; i < array->count; i++) {
        double number = gltf_array_number(array, i * array->shape + component);
        bound = isfinite(number) ? (is_max ? fmax : fmin)(bound, number) : bound;
    }
    return isnan(bound) ? 0 : bound;
}

/* Validators compare them exactly, as floats. A bound that is still right keeps its spelling. */
static bool update_bounds(gltf_writer *writer, const gltf_array *array) {
    const field *object = &array->origin->object;
    for (int side = 0; side < 2; side++) {
        const json_value *old = value_member(object->json, bound_keys[side]);
        if (value_length(old) != array->shape) {
            continue;
        }
        json_span listed =
            json_find(&writer->text, writer->accessors[object->index], bound_keys[side]);
        json_span *numbers = json_items(&writer->text, listed, array->shape, writer->memory);
        if (!numbers) {
            return gltf_writer_fail_memory(writer);
        }
        for (size_t i = 0; listed.end && i < array->shape; i++) {
            double bound = find_bound(array, i, side), was = value_number(value_item(old, i));
            if (!(fabs(was) <= FLT_MAX) ||
                (array->type == TYPE_FLOAT ? (float)was : was) != bound) {
                out_text(json_replace(&writer->text, numbers[i]), number_format(bound).text);
            }
        }
    }
    return true;
}

/* The buffer of the array's origin, or else of the first bufferView. NULL on failure. */
static output *open_buffer(gltf_writer *writer, const gltf_array *array, size_t *index) {
    gltf_document *document = &writer->document;
    field view = array->origin && array->origin->dense.data
                     ? field_follow(&array->origin->object, "bufferView", &document->views)
                     : field_object_at(&document->views, 0);
    gltf_bytes ignored;
    if (!gltf_view_load(document, &view, &ignored)) {
        return NULL;
    }
    *index = field_index(&view, "buffer", &document->buffers);
    output *contents = &writer->contents[*index];
    if (contents->held.count == 0) {
        out_bytes(contents, document->buffer_bytes[*index].data,
                  document->buffer_bytes[*index].size);
    }
    return !contents->out_of_memory || gltf_writer_fail_memory(writer) ? contents : NULL;
}

static bool overwrite(gltf_writer *writer, const gltf_array *array) {
    size_t buffer, size = element_size(array);
    output *contents = open_buffer(writer, array, &buffer);
    if (!contents) {
        return false;
    }
    const gltf_elements *dense = &array->origin->dense;
    uint8_t *first = (uint8_t *)contents->held.items +
                     (dense->data - writer->document.buffer_bytes[buffer].data);
    for (size_t i = 0; i < array->count; i++) {
        memcpy(first + i * dense->stride, array->bytes + i * size, size);
    }
    return true;
}

static void align(output *contents) {
    out_bytes(contents, "\0\0\0", (ALIGNMENT - contents->held.count % ALIGNMENT) % ALIGNMENT);
}

static bool append_view(gltf_writer *writer, const gltf_array *array, size_t *view) {
    size_t buffer, size = element_size(array);
    output *contents = open_buffer(writer, array, &buffer);
    if (!contents) {
        return false;
    }
    align(contents);
    size_t start = contents->held.count;
    bool is_padded = array->role == ARRAY_OF_VERTICES && size % ALIGNMENT != 0;
    for (size_t i = 0; i < array->count; i++) {
        out_bytes(contents, array->bytes + i * size, size);
        if (is_padded) {
            align(contents);
        }
    }
    json_writer json = {json_append(&writer->text, writer->view_list), .compact = true};
    open_json_object(&json, NULL);
    put_json_whole(&json, "buffer", buffer);
    put_json_whole(&json, "byteOffset", start);
    put_json_whole(&json, "byteLength", contents->held.count - start);
    if (is_padded) {
        put_json_whole(&json, "byteStride", size + ALIGNMENT - size % ALIGNMENT);
    }
    if (array->role != ARRAY_OF_INSTANCES) {
        put_json_whole(&json, "target", array->role);
    }
    close_json_object(&json);
    *view = writer->view_count++;
    return !contents->out_of_memory || gltf_writer_fail_memory(writer);
}

bool gltf_array_put_back(gltf_writer *writer, const gltf_array *array) {
    const gltf_accessor *origin = array->origin;
    splicer *text = &writer->text;
    json_span object = writer->accessors[origin->object.index];
    if (array->count != origin->count) {
        out_format(json_set(text, object, "count"), "%zu", array->count);
    }
    if (!update_bounds(writer, array)) {
        return false;
    }
    if (origin->dense.data && origin->sparse_count == 0 && array->count <= origin->count &&
        !writer->notes[origin->object.index].is_overlapped) {
        return overwrite(writer, array);
    }
    size_t view;
    if (!append_view(writer, array, &view)) {
        return false;
    }
    out_format(json_set(text, object, "bufferView"), "%zu", view);
    if (field_whole(&origin->object, "byteOffset", 0) > 0) {
        out_text(json_set(text, object, "byteOffset"), "0");
    }
    json_remove_member(text, object, "sparse");
    return true;
}

static void describe_accessor(json_writer *json, const gltf_array *array, size_t view) {
    const gltf_accessor *origin = array->origin;
    open_json_object(json, NULL);
    put_json_whole(json, "bufferView", view);
    put_json_whole(json, "componentType", array->type);
    if (origin && origin->normalized) {
        put_json_flag(json, "normalized", true);
    }
    put_json_whole(json, "count", array->count);
    put_json_text(json, "type", gltf_shape_name(array->shape));
    for (int side = 0; origin && side < 2; side++) {
        if (value_member(origin->object.json, bound_keys[side])) {
            open_json_array(json, bound_keys[side]);
            for (size_t i = 0; i < array->shape; i++) {
                put_json_number(json, NULL, find_bound(array, i, side), 0);
            }
            close_json_array(json);
        }
    }
    close_json_object(json);
}

bool gltf_array_put(gltf_writer *writer, const gltf_array *array, json_span owner,
                    const char *key) {
    if (array->origin && writer->notes[array->origin->object.index].uses == 1) {
        return gltf_array_put_back(writer, array);
    }
    size_t view;
    if (!append_view(writer, array, &view)) {
        return false;
    }
    json_writer json = {json_append(&writer->text, writer->accessor_list), .compact = true};
    describe_accessor(&json, array, view);
    out_format(json_set(&writer->text, owner, key), "%zu", writer->accessor_count++);
    return true;
}
