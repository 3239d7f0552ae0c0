#include "formats/gltf/view.h"

#include "formats/gltf/meshopt.h"
#include "formats/gltf/uri.h"

static bool load_buffer(gltf_document *document, const field *buffer, gltf_bytes *out) {
    size_t size = field_required_whole(buffer, "byteLength");
    field uri = field_member(buffer, "uri");
    if (!field_ok(buffer)) {
        return false;
    }
    gltf_bytes bytes = document->binary_chunk;
    if (uri.json) {
        if (!gltf_load_uri(document, &uri, &bytes)) {
            return false;
        }
    } else if (buffer->index != 0 || !bytes.data) {
        return field_fail(buffer, "it has no uri, and is not the binary chunk of a GLB");
    }
    if (bytes.size < size) {
        return field_fail(buffer, "truncated: byteLength is %zu, and the data has %zu bytes", size,
                          bytes.size);
    }
    *out = (gltf_bytes){bytes.data, size};
    return true;
}

/* For a view, or for the extension that compresses one. */
static bool load_range(gltf_document *document, const field *view, gltf_bytes *out) {
    size_t offset = field_whole(view, "byteOffset", 0);
    size_t size = field_required_whole(view, "byteLength");
    field_require(view, "buffer");
    field buffer = field_follow(view, "buffer", &document->buffers);
    if (!field_ok(view)) {
        return false;
    }
    gltf_bytes *bytes = &document->buffer_bytes[buffer.index];
    if (!bytes->data && !load_buffer(document, &buffer, bytes)) {
        return false;
    }
    if (offset + size > bytes->size) {
        return field_fail(view, "runs past the end of buffers[%zu]", buffer.index);
    }
    *out = (gltf_bytes){bytes->data + offset, size};
    return true;
}

/* A buffer with a URI may be a fallback for the compressed data, and may not have been shipped. */
static bool load_fallback(gltf_document *document, const field *view, gltf_bytes *out) {
    read_error cause = *view->error;
    field_forgive(view);
    if (load_range(document, view, out)) {
        return true;
    }
    *view->error = cause;
    return false;
}

bool gltf_view_load(gltf_document *document, const field *view, gltf_bytes *out) {
    field extensions = field_object(view, "extensions");
    field meshopt = field_object(&extensions, "EXT_meshopt_compression");
    if (!meshopt.json) {
        meshopt = field_object(&extensions, "KHR_meshopt_compression");
    }
    if (!meshopt.json || !field_ok(view)) {
        return load_range(document, view, out);
    }
    gltf_bytes *decoded = &document->decoded_views[view->index], stream = {0};
    size_t size = field_required_whole(view, "byteLength");
    bool loaded = decoded->data ||
                  (load_range(document, &meshopt, &stream) &&
                   gltf_meshopt_decode(document, &meshopt, stream, size, decoded)) ||
                  load_fallback(document, view, decoded);
    *out = *decoded;
    return loaded;
}
