#include "formats/gltf/draco.h"

#include "formats/decoders.h"
#include "formats/gltf/view.h"

#include <stdlib.h>
#include <string.h>

#define EXTENSION "KHR_draco_mesh_compression"

typedef struct draco_primitive {
    size_t mesh, primitive;
    draco_stream stream;
} draco_primitive;

static bool is_needed(const char *name) {
    return strcmp(name, "POSITION") == 0 || strncmp(name, "TEXCOORD_", 9) == 0 ||
           strncmp(name, "JOINTS_", 7) == 0 || strncmp(name, "WEIGHTS_", 8) == 0;
}

static bool is_evidence(const char *name) {
    return strcmp(name, "NORMAL") == 0 || strcmp(name, "COLOR_0") == 0;
}

static bool lacks_data(gltf_document *document, const field *owner, const char *key) {
    field accessor = field_follow(owner, key, &document->accessors);
    return accessor.json && !field_member(&accessor, "bufferView").json;
}

static bool lacks_fallback(gltf_document *document, const field *primitive) {
    field attributes = field_object(primitive, "attributes");
    bool lacks = lacks_data(document, primitive, "indices");
    const char *name;
    for (size_t number = 0; (name = value_key(attributes.json, number)); number++) {
        lacks = lacks || (is_needed(name) && lacks_data(document, &attributes, name));
    }
    return lacks;
}

static bool describe_stream(gltf_document *document, const field *extension, draco_stream *out) {
    field_require(extension, "bufferView");
    field_require(extension, "attributes");
    field view = field_follow(extension, "bufferView", &document->views);
    field ids = field_object(extension, "attributes");
    gltf_bytes bytes;
    out->attributes =
        gltf_borrow(document, extension, value_key_count(ids.json), sizeof *out->attributes);
    if (!out->attributes || !gltf_view_load(document, &view, &bytes)) {
        return false;
    }
    out->bytes = bytes.data;
    out->size = bytes.size;
    const char *name;
    for (size_t number = 0; (name = value_key(ids.json, number)); number++) {
        if (is_needed(name) || (is_evidence(name) && field_ok(extension))) {
            size_t id = field_required_whole(&ids, name);
            if (is_evidence(name) && !field_ok(extension)) {
                field_forgive(extension);
                continue;
            }
            out->attributes[out->attribute_count++] =
                (draco_attribute){.name = name,
                                  .id = id < UINT32_MAX ? (uint32_t)id : UINT32_MAX,
                                  .is_optional = is_evidence(name)};
        }
    }
    return field_ok(extension);
}

static bool note_primitive(gltf_document *document, size_t mesh, const field *primitive) {
    field extensions = field_object(primitive, "extensions");
    field extension = field_object(&extensions, EXTENSION);
    if (!extension.json || !lacks_fallback(document, primitive)) {
        return field_ok(primitive);
    }
#if !OV2_HAS_DRACO
    return field_ok(primitive) &&
           (field_fail(&extension,
                       LACKS_DECODER("Draco", "libdraco-dev", "export it without compression")) ||
            mark_no_decoder(primitive->error));
#endif
    draco_primitive *entry = list_push(&document->draco_primitives, sizeof *entry);
    if (!entry) {
        return read_fail_memory(primitive->error);
    }
    *entry = (draco_primitive){.mesh = mesh, .primitive = primitive->index};
    return describe_stream(document, &extension, &entry->stream);
}

#if OV2_HAS_DRACO
/* The job is the list of primitives. */
static void carry_streams(void *job, channel *link) {
    list *all = job;
    channel_bytes(link, &all->count, sizeof all->count);
    draco_primitive *entries = channel_array(link, all->items, all->count, sizeof *entries);
    all->items = entries;
    for (size_t i = 0; entries && i < all->count; i++) {
        draco_stream *stream = &entries[i].stream;
        stream->bytes = channel_array(link, stream->bytes, stream->size, 1);
        stream->attributes = channel_array(link, stream->attributes, stream->attribute_count,
                                           sizeof *stream->attributes);
    }
}

static bool decode_each(void *job, pool *memory, read_error *error) {
    const list *all = job;
    draco_primitive *entries = all->items;
    for (size_t i = 0; i < all->count; i++) {
        read_error cause;
        if (!draco_decode(&entries[i].stream, memory, &cause)) {
            return read_fail_from(error, &cause,
                                  "meshes[%zu].primitives[%zu].extensions." EXTENSION ": %s",
                                  entries[i].mesh, entries[i].primitive, cause.message);
        }
    }
    return true;
}

static void carry_values(channel *link, draco_values *values) {
    channel_bytes(link, values, sizeof *values);
    values->numbers =
        channel_array(link, values->numbers, values->count * values->width, sizeof(double));
}

static void carry_decoded(void *job, channel *link) {
    const list *all = job;
    draco_primitive *entries = all->items;
    for (size_t i = 0; i < all->count; i++) {
        draco_stream *stream = &entries[i].stream;
        carry_values(link, &stream->indices);
        for (size_t j = 0; j < stream->attribute_count; j++) {
            carry_values(link, &stream->attributes[j].values);
        }
    }
}

const decoder draco_decoder = {"Draco", sizeof(list), carry_streams, decode_each, carry_decoded};
#endif

bool gltf_draco_decode_all(gltf_document *document) {
    for (size_t i = 0; i < field_length(&document->meshes); i++) {
        field mesh = field_object_at(&document->meshes, i);
        field primitives = field_array(&mesh, "primitives");
        for (size_t j = 0; j < field_length(&primitives); j++) {
            field primitive = field_object_at(&primitives, j);
            if (!note_primitive(document, i, &primitive)) {
                return false;
            }
        }
    }
#if OV2_HAS_DRACO
    if (document->draco_primitives.count > 0 && field_ok(&document->root)) {
        return worker_run(&draco_decoder, &document->draco_primitives, document->request,
                          document->input_size, document->scratch, document->root.error);
    }
#endif
    return field_ok(&document->root);
}

static int compare_places(const void *left, const void *right) {
    const draco_primitive *a = left, *b = right;
    if (a->mesh != b->mesh) {
        return a->mesh < b->mesh ? -1 : 1;
    }
    return (a->primitive > b->primitive) - (a->primitive < b->primitive);
}

const draco_stream *gltf_draco_stream(const gltf_document *document, size_t mesh,
                                      size_t primitive) {
    const list *entries = &document->draco_primitives;
    const draco_primitive key = {.mesh = mesh, .primitive = primitive}, *found = NULL;
    if (entries->count > 0) {
        found = bsearch(&key, entries->items, entries->count, sizeof key, compare_places);
    }
    return found ? &found->stream : NULL;
}

const draco_values *gltf_draco_attribute(const draco_stream *stream, const char *name) {
    for (size_t i = 0; stream && i < stream->attribute_count; i++) {
        if (strcmp(stream->attributes[i].name, name) == 0 && stream->attributes[i].values.numbers) {
            return &stream->attributes[i].values;
        }
    }
    return NULL;
}
