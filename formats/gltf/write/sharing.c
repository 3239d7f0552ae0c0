/* Finds which accessors are shared, by their numbers or by their bytes. */
#include "formats/gltf/write/writer.h"

#include <stdlib.h>
#include <string.h>

static accessor_note *note_use(gltf_writer *writer, const json_value *reference) {
    size_t index = gltf_index_into(reference, &writer->document.accessors);
    if (index == FIELD_ABSENT) {
        return NULL;
    }
    writer->notes[index].uses++;
    return &writer->notes[index];
}

static void note_attributes(gltf_writer *writer, const json_value *attributes, bool are_own) {
    for (size_t i = 0; i < value_key_count(attributes); i++) {
        accessor_note *note = note_use(writer, &attributes->members[i].value);
        if (note && are_own && !strcmp(value_key(attributes, i), "POSITION")) {
            note->position_uses++;
        }
    }
}

static void note_mesh(gltf_writer *writer, const json_value *mesh) {
    const json_value *primitives = value_member(mesh, "primitives"), *primitive;
    for (size_t i = 0; (primitive = value_item(primitives, i)); i++) {
        note_attributes(writer, value_member(primitive, "attributes"), true);
        note_use(writer, value_member(primitive, "indices"));
        const json_value *targets = value_member(primitive, "targets");
        for (size_t k = 0; k < value_length(targets); k++) {
            note_attributes(writer, value_item(targets, k), false);
        }
    }
}

static void count_uses(gltf_writer *writer) {
    const gltf_document *document = &writer->document;
    const json_value *item;
    for (size_t i = 0; (item = value_item(document->meshes.json, i)); i++) {
        note_mesh(writer, item);
    }
    for (size_t i = 0; (item = value_item(document->nodes.json, i)); i++) {
        note_attributes(writer, gltf_copies_of(item), false);
    }
    for (size_t i = 0; (item = value_item(document->skins.json, i)); i++) {
        note_use(writer, value_member(item, "inverseBindMatrices"));
    }
    const json_value *animations = value_member(document->root.json, "animations");
    for (size_t i = 0; i < value_length(animations); i++) {
        const json_value *samplers = value_member(value_item(animations, i), "samplers");
        for (size_t k = 0; (item = value_item(samplers, k)); k++) {
            note_use(writer, value_member(item, "input"));
            note_use(writer, value_member(item, "output"));
        }
    }
}

/* The bytes that something reads: `size` of each `stride`. */
typedef struct extent {
    size_t buffer;
    uint64_t start, end, stride, size;
    accessor_note *owner; /* NULL unless they are an accessor's own elements */
} extent;

static uint64_t whole_member(const json_value *object, const char *key) {
    double number = value_number(value_member(object, key));
    return number > 0 && number < 0x1p40 ? (uint64_t)number : 0;
}

/* 0 for a matrix, whose columns may be padded. */
static uint64_t element_size(const json_value *accessor) {
    return gltf_vector_shape(value_text(value_member(accessor, "type"))) *
           component_size((component_type)(whole_member(accessor, "componentType") & 0xffff));
}

/* Where the size of an element is not known, it is all the rest of the view. */
static void add_extent(const gltf_document *document, const json_value *reader, uint64_t size,
                       uint64_t count, accessor_note *owner, extent **end) {
    const json_value *view =
        value_item(document->views.json,
                   gltf_index_into(value_member(reader, "bufferView"), &document->views));
    if (!view) {
        return;
    }
    uint64_t first = whole_member(view, "byteOffset"), stride = whole_member(view, "byteStride");
    extent found = {gltf_index_into(value_member(view, "buffer"), &document->buffers),
                    first + whole_member(reader, "byteOffset"),
                    first + whole_member(view, "byteLength"),
                    stride > size && size > 0 ? stride & 0xffff : 0,
                    size,
                    owner};
    if (size > 0 && count > 0) {
        found.end = found.start + (count - 1) * (found.stride ? found.stride : size) + size;
    }
    *(*end)++ = found;
}

static size_t list_extents(gltf_writer *writer, extent *extents) {
    const gltf_document *document = &writer->document;
    extent *end = extents;
    const json_value *item;
    for (size_t i = 0; (item = value_item(document->accessors.json, i)); i++) {
        const json_value *sparse = value_member(item, "sparse");
        const json_value *indices = value_member(sparse, "indices");
        uint64_t size = element_size(item), replaced = whole_member(sparse, "count");
        add_extent(document, item, size, whole_member(item, "count"), &writer->notes[i], &end);
        add_extent(document, value_member(sparse, "values"), size, replaced, NULL, &end);
        add_extent(document, indices, 0, 0, NULL, &end);
    }
    for (size_t i = 0; (item = value_item(document->images.json, i)); i++) {
        add_extent(document, item, 0, 0, NULL, &end);
    }
    return (size_t)(end - extents);
}

static int compare_extents(const void *first, const void *second) {
    const extent *a = first, *b = second;
    return a->buffer != b->buffer ? (a->buffer > b->buffer ? 1 : -1)
                                  : (a->start > b->start) - (a->start < b->start);
}

static bool are_interleaved(const extent *first, const extent *later) {
    if (first->stride == 0 || first->stride != later->stride) {
        return false;
    }
    uint64_t offset = (later->start - first->start) % first->stride;
    return offset >= first->size && offset + later->size <= first->stride;
}

static void mark_overlapped(const extent *one) {
    if (one->owner) {
        one->owner->is_overlapped = true;
    }
}

/* A sweep, in which the extents that are still open gather at the front. */
static void find_overlaps(extent *extents, size_t count) {
    qsort(extents, count, sizeof *extents, compare_extents);
    for (size_t i = 0, open = 0; i < count; i++) {
        extent next = extents[i];
        size_t kept = 0;
        for (size_t k = 0; k < open; k++) {
            const extent *one = &extents[k];
            if (one->buffer != next.buffer || one->end <= next.start) {
                continue;
            }
            bool overlaps = !are_interleaved(one, &next);
            if (overlaps) {
                mark_overlapped(one);
                mark_overlapped(&next);
            }
            /* Many accessors may read the same bytes, and one of them can stand for all. */
            bool is_covered = overlaps && one->end <= next.end && next.stride == 0;
            extents[kept] = *one;
            kept += !is_covered;
        }
        extents[kept] = next;
        open = kept + 1;
    }
}

bool gltf_note_accessors(gltf_writer *writer) {
    const gltf_document *document = &writer->document;
    size_t count = field_length(&document->accessors);
    writer->notes = gltf_writer_allocate(writer, count, sizeof *writer->notes);
    extent *extents =
        gltf_writer_allocate(writer, 3 * count + field_length(&document->images), sizeof *extents);
    if (!writer->notes || !extents) {
        return false;
    }
    count_uses(writer);
    find_overlaps(extents, list_extents(writer, extents));
    return true;
}
