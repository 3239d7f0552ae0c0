#include "formats/gltf/write/writer.h"

#include "formats/gltf/gltf.h"
#include "model/allowance.h"
#include "support/bytes.h"

#include <stdlib.h>
#include <string.h>

enum {
    GLB_LENGTH_AT = 8,
    GLB_CHUNKS_AT = 12,
    CHUNK_HEADER_SIZE = 8,
    CHUNK_ALIGNMENT = 4
};

bool gltf_writer_open(gltf_writer *writer, const model_request *request, const ov2_model *model,
                      read_error *error) {
    pool *memory = pool_create();
    /* It has been read within its allowance once. */
    *writer = (gltf_writer){.scratch = {.input_size = ALLOWANCE_UNLIMITED, .memory = memory},
                            .model = model,
                            .memory = memory};
    return memory ? gltf_open(&writer->document, request, &writer->scratch, error)
                  : read_fail_memory(error);
}

void gltf_writer_close(gltf_writer *writer) {
    for (size_t i = 0; writer->contents && i < field_length(&writer->document.buffers); i++) {
        free(writer->contents[i].held.items);
    }
    splicer_close(&writer->text);
    gltf_close(&writer->document);
    pool_free(writer->memory);
}

void *gltf_writer_allocate(gltf_writer *writer, size_t count, size_t item_size) {
    return gltf_borrow(&writer->document, &writer->document.root, count, item_size);
}

static bool is_glb(const source *file) {
    return file->size >= strlen(GLB_MAGIC) && !memcmp(file->bytes, GLB_MAGIC, strlen(GLB_MAGIC));
}

/* The reader has checked that it is whole. */
static gltf_bytes chunk_at(const uint8_t *header) {
    return (gltf_bytes){header + CHUNK_HEADER_SIZE, bytes_little32(header)};
}

static json_span *find_items(gltf_writer *writer, const field *array) {
    splicer *text = &writer->text;
    return json_items(text, json_find(text, writer->root, array->key), field_length(array),
                      writer->memory);
}

static bool open_text(gltf_writer *writer, const source *file, read_error *error) {
    const gltf_document *document = &writer->document;
    gltf_bytes json = {file->bytes, (size_t)file->size};
    if (is_glb(file)) {
        json = chunk_at(json.data + GLB_CHUNKS_AT);
        while (json.data[json.size - 1] == 0) {
            json.size--;
        }
    }
    if (!splicer_open(&writer->text, json.data, json.size, error)) {
        return false;
    }
    writer->root = json_root(&writer->text);
    writer->accessor_list = json_find(&writer->text, writer->root, "accessors");
    writer->view_list = json_find(&writer->text, writer->root, "bufferViews");
    writer->accessor_count = field_length(&document->accessors);
    writer->view_count = field_length(&document->views);
    return ((writer->accessors = find_items(writer, &document->accessors)) &&
            (writer->buffers = find_items(writer, &document->buffers)) &&
            (writer->meshes = find_items(writer, &document->meshes)) &&
            (writer->nodes = find_items(writer, &document->nodes)) &&
            (writer->contents = pool_allocate(writer->memory, field_length(&document->buffers),
                                              sizeof *writer->contents))) ||
           read_fail_memory(error);
}

/* Pads the chunk that starts there, and gives it its length. */
static void end_chunk(output *out, size_t header, char padding) {
    while (!out->out_of_memory && (out->held.count - header) % CHUNK_ALIGNMENT != 0) {
        out_char(out, padding);
    }
    if (!out->out_of_memory) {
        bytes_set_little((uint8_t *)out->held.items + header, 4,
                         out->held.count - header - CHUNK_HEADER_SIZE);
    }
}

/* Chunks that did not change, and any bytes after the last, are copied. */
static bool write_glb(gltf_writer *writer, const source *file, output *out, read_error *error) {
    const uint8_t *start = file->bytes, *end = start + file->size;
    gltf_bytes json = chunk_at(start + GLB_CHUNKS_AT), binary = writer->document.binary_chunk;
    const uint8_t *rest = json.data;
    out_bytes(out, start, (size_t)(rest - start));
    if (writer->text.splices.count > 0) {
        splice(&writer->text, writer->root.end, writer->text.text.size);
        out->out_of_memory |= !splicer_write(&writer->text, out);
        end_chunk(out, GLB_CHUNKS_AT, ' ');
        rest += json.size;
    }
    const json_value *buffer = value_item(writer->document.buffers.json, 0);
    if (buffer && !value_member(buffer, "uri") && writer->contents->held.count > 0) {
        out_bytes(out, rest, (size_t)(binary.data - rest));
        size_t header = out->held.count - CHUNK_HEADER_SIZE, size = writer->contents->held.count;
        out_bytes(out, writer->contents->held.items, size);
        if (size == writer->document.buffer_bytes->size) {
            out_bytes(out, binary.data + size, binary.size - size);
        } else {
            end_chunk(out, header, '\0');
        }
        rest = binary.data + binary.size;
    }
    const uint8_t *stated_end = start + bytes_little32(start + GLB_LENGTH_AT);
    out_bytes(out, rest, (size_t)(stated_end - rest));
    uint64_t length = out->held.count;
    out_bytes(out, stated_end, (size_t)(end - stated_end));
    if (out->out_of_memory || writer->text.added.out_of_memory) {
        return read_fail_memory(error);
    }
    bytes_set_little((uint8_t *)out->held.items + GLB_LENGTH_AT, 4, length);
    return length <= UINT32_MAX || read_fail(error, "mended, it would pass a GLB's limit of 4 GiB");
}

static bool patch(const ov2_model *model, const model_changes *changes, bundle *out,
                  read_error *error) {
    const source *file = &out->request->file;
    gltf_writer writer;
    bool ok = gltf_writer_open(&writer, out->request, model, error) &&
              open_text(&writer, file, error) &&
              (out->keeps_bytes ||
               (gltf_note_accessors(&writer) && gltf_patch_meshes(&writer, changes->meshes) &&
                gltf_patch_nodes(&writer, changes->instance_moves))) &&
              gltf_patch_uris(&writer, out);
    if (ok && !out->keeps_bytes) {
        ok = is_glb(file) ? write_glb(&writer, file, &out->model, error)
                          : splicer_write(&writer.text, &out->model) || read_fail_memory(error);
    }
    gltf_writer_close(&writer);
    return ok;
}

const patcher gltf_patcher = {gltf_find_limits, patch};
