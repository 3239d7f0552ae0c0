/* From the bytes of a .gltf or .glb file to its JSON. */
#include "formats/gltf/document.h"

#include "formats/gltf/gltf.h"
#include "formats/shared_read.h"
#include "support/bytes.h"
#include "support/file.h"
#include "support/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    MOST_PADDING = 3
};

/* Chunks of unknown types are passed over. */
static bool read_chunks(gltf_bytes file, gltf_bytes *json, gltf_bytes *binary, read_error *error) {
    /* A few bytes at the end are padding that the last chunk's length should have counted. */
    for (size_t at = GLB_HEADER_SIZE, number = 0; number == 0 || file.size - at > MOST_PADDING;
         number++) {
        const uint8_t *header = file.data + at;
        if (file.size - at < CHUNK_HEADER_SIZE ||
            bytes_little32(header) > file.size - at - CHUNK_HEADER_SIZE) {
            return read_fail(error, "byte %zu: the GLB is truncated: a chunk runs past its end",
                             at);
        }
        bool is_json = memcmp(header + 4, "JSON", 4) == 0;
        bool is_binary = memcmp(header + 4, "BIN", 4) == 0;
        if (number == 0 && !is_json) {
            return read_fail(error, "the GLB's first chunk is not JSON");
        }
        if ((is_json && number != 0) || (is_binary && number != 1)) {
            return read_fail(error, "byte %zu: only a GLB's %s", at,
                             is_json ? "first chunk may be JSON" : "second chunk may be BIN");
        }
        gltf_bytes content = {header + CHUNK_HEADER_SIZE, bytes_little32(header)};
        if (is_json || is_binary) {
            *(is_json ? json : binary) = content;
        }
        at += CHUNK_HEADER_SIZE + content.size;
    }
    return true;
}

static bool split_glb(gltf_bytes file, gltf_bytes *json, gltf_bytes *binary, read_error *error) {
    if (file.size < GLB_HEADER_SIZE) {
        return read_fail(error, "the GLB is truncated: its header is incomplete");
    }
    uint32_t version = bytes_little32(file.data + 4);
    size_t size = bytes_little32(file.data + 8);
    if (version != 2) {
        return read_fail(error, "GLB version %u is not supported; export glTF 2.0", version);
    }
    if (size < GLB_HEADER_SIZE) {
        return read_fail(error, "byte 8: the GLB's length, %zu, is less than its header's", size);
    }
    if (size > file.size) {
        return read_fail(error, "the GLB is truncated: its header says %zu bytes, and it has %zu",
                         size, file.size);
    }
    return read_chunks((gltf_bytes){file.data, size}, json, binary, error);
}

/* Leaves a copy of the file's JSON in *text. A GLB is kept, for its binary chunk. */
static bool find_text(gltf_document *document, file_data *text, read_error *error) {
    gltf_bytes file, json = {0};
    if (!shared_read_view(&document->request->file, &document->request->options, document->scratch,
                          &file.data, &file.size, error)) {
        return false;
    }
    document->input_size += file.size;
    if (file.size < strlen(GLB_MAGIC) || memcmp(file.data, GLB_MAGIC, strlen(GLB_MAGIC)) != 0) {
        bool copied = file_copy(file.data, file.size, text, error);
        pool_release(document->scratch, file.data);
        return copied;
    }
    if (!split_glb(file, &json, &document->binary_chunk, error)) {
        return false;
    }
    if (document->binary_chunk.data) {
        document->binary_start = (size_t)(document->binary_chunk.data - file.data);
    }
    /* The padding should be spaces, but some exporters write zeros. */
    while (json.size > 0 && json.data[json.size - 1] == 0) {
        json.size--;
    }
    return file_copy(json.data, json.size, text, error);
}

static const json_value *parse_json(const char *text, gltf_document *document, read_error *error) {
    if (text[strspn(text, " \t\r\n")] != '{') {
        read_fail(error, "not a glTF file: it is neither GLB nor a JSON object");
        return NULL;
    }
    ov2_progress progress = meter_as_hook(document->request->file.meter);
    text_place place;
    read_error cause;
    const json_value *root =
        json_parse(text, LAST_KEY_WINS, &progress, document->scratch, &place, &cause);
    if (!root && cause.status != OV2_ERROR_FORMAT) {
        *error = cause;
    } else if (!root) {
        read_fail(error, "line %zu, column %zu: invalid JSON: %s", place.line, place.column,
                  cause.message);
    }
    return root;
}

static const json_value *read_json(gltf_document *document, read_error *error) {
    file_data text = {0};
    const json_value *root = find_text(document, &text, error) && file_decode_text(&text, error)
                                 ? parse_json(text.bytes, document, error)
                                 : NULL;
    free(text.bytes);
    return root;
}

static bool check_version(const field *root) {
    field asset = field_object(root, "asset");
    const char *version = field_text(&asset, "version");
    const char *least = field_text(&asset, "minVersion");
    if (!version) {
        return field_fail(&asset, "no version is given, so this is not glTF 2.0");
    }
    bool needs_later = least && strcmp(least, "2.0") != 0;
    if (needs_later || strncmp(version, "2.", 2) != 0) {
        return field_fail(&asset, "glTF %.*s is not supported; export glTF 2.0",
                          UTF8_EXCERPT(needs_later ? least : version, 20));
    }
    return field_ok(root);
}

bool gltf_open(gltf_document *document, const model_request *request, const ov2_model *out,
               read_error *error) {
    *document = (gltf_document){.request = request,
                                .kept = out->memory,
                                .scratch = pool_create(),
                                .input_size = out->input_size};
    if (!document->scratch) {
        return read_fail_memory(error);
    }
    *error = (read_error){0};
    document->root = (field){.json = read_json(document, error), .error = error};
    const field *root = &document->root;
    if (!root->json || !check_version(root)) {
        return false;
    }
    document->accessors = field_array(root, "accessors");
    document->buffers = field_array(root, "buffers");
    document->views = field_array(root, "bufferViews");
    document->images = field_member(root, "images");
    document->materials = field_array(root, "materials");
    document->meshes = field_array(root, "meshes");
    document->nodes = field_array(root, "nodes");
    document->scenes = field_array(root, "scenes");
    document->skins = field_array(root, "skins");
    document->buffer_bytes = gltf_borrow(document, &document->buffers,
                                         field_length(&document->buffers), sizeof(gltf_bytes));
    document->decoded_views =
        gltf_borrow(document, &document->views, field_length(&document->views), sizeof(gltf_bytes));
    document->numbered_images = gltf_borrow(document, &document->images,
                                            field_length(&document->images), sizeof(gltf_image));
    return field_ok(root);
}

void gltf_close(gltf_document *document) {
    name_table_free(&document->buffer_file_keys);
    free(document->buffer_files.items);
    free(document->draco_primitives.items);
    pool_free(document->scratch);
}
