#include "formats/gltf/uri.h"

#include "formats/images/table.h"
#include "formats/named_file.h"
#include "formats/shared_read.h"
#include "support/ascii.h"
#include "support/base64.h"
#include "support/file.h"
#include "support/path.h"
#include "support/utf8.h"

#include <stdlib.h>
#include <string.h>

static bool load_data(const field *uri, char *text, gltf_bytes *out) {
    char *comma = strchr(text, ',');
    if (!comma) {
        return field_fail(uri, "the data URI has no comma");
    }
    *comma = '\0';
    const char *last_option = strrchr(text, ';');
    uint8_t *bytes = (uint8_t *)comma + 1;
    *out = (gltf_bytes){bytes, path_decode_percents(comma + 1)};
    bool is_base64 = last_option && ascii_same(last_option, ";base64");
    return !is_base64 || base64_decode(bytes, &out->size) ||
           field_fail(uri, "the data URI is not valid base64");
}

/* In a URI, "a/../b" is "b" even if a is a link or does not exist. In place. */
static void drop_dot_segments(char *path) {
    char *end = path + (*path == '/'), *fixed_end = end;
    for (const char *at = end; *at;) {
        size_t length = strcspn(at, "/"), size = length + (at[length] == '/');
        bool climbs = length == 2 && strncmp(at, "..", 2) == 0;
        if (climbs && end > fixed_end) {
            do {
                end--;
            } while (end > fixed_end && end[-1] != '/');
        } else if (length > 1 || (length == 1 && *at != '.')) {
            end = (char *)memmove(end, at, size) + size;
            fixed_end = climbs ? end : fixed_end;
        }
        at += size;
    }
    *end = '\0';
}

/* In place. False if it escapes a NUL, which no path has. */
static bool turn_into_path(char *uri) {
    size_t length = path_decode_percents(uri);
    bool is_whole = length == strlen(uri);
    path_use_slashes(uri);
    drop_dot_segments(uri);
    return is_whole;
}

/* Only on Windows is "C:/" a root, and not a scheme. */
static bool has_scheme(const char *uri) {
    return uri[strcspn(uri, ":/")] == ':' && path_root_length(uri) == 0;
}

/* A file is read once, however many buffers name it. */
static bool read_buffer_file(gltf_document *document, const named_file *found, gltf_bytes *out,
                             read_error *error) {
    name_table *keys = &document->buffer_file_keys;
    uint32_t number;
    if (name_table_find(keys, named_file_key(found), &number)) {
        *out = ((const gltf_bytes *)document->buffer_files.items)[number];
        return true;
    }
    if (!shared_read_view(&found->file, &document->request->options, document->scratch, &out->data,
                          &out->size, error)) {
        return false;
    }
    if (!list_reserve(&document->buffer_files, 1, sizeof *out) ||
        !name_table_add(keys, document->scratch, named_file_key(found), &number)) {
        return read_fail_memory(error);
    }
    ((gltf_bytes *)document->buffer_files.items)[document->buffer_files.count++] = *out;
    document->input_size += out->size;
    return true;
}

static bool load_file(gltf_document *document, char *name, gltf_bytes *out, read_error *error) {
    static const char rule[] = "a buffer must be a file under the glTF's own folder";
    named_file found;
    switch (has_scheme(name) || !turn_into_path(name)
                ? NAMED_FILE_OUTSIDE_BY_NAME
                : named_file_find(document->request, name, &found)) {
    case NAMED_FILE_FOUND:
        return read_buffer_file(document, &found, out, error);
    case NAMED_FILE_ABSENT:
        return read_fail_system(error, "open");
    case NAMED_FILE_SPECIAL:
        return read_fail(error, "not a regular file") ||
               read_mark(error, OV2_ERROR_FILE, OV2_CAUSE_OTHER);
    case NAMED_FILE_OUTSIDE_BY_LINK:
        read_fail(error, "%s, and this links to one elsewhere", rule);
        break;
    case NAMED_FILE_OUTSIDE_BY_NAME:
        read_fail(error, "%s", rule);
        break;
    }
    return read_mark(error, OV2_ERROR_FILE, OV2_CAUSE_OUTSIDE_FOLDER);
}

void gltf_uri_tidy(const char *written, char *copy) {
    size_t length = 0, kept = 0;
    for (; *written; written++) {
        bool is_blank = (uint8_t)*written <= ' ';
        if (!is_blank || (length > 0 && !strchr("\t\n\r", *written))) {
            copy[length++] = *written;
            kept = is_blank ? kept : length;
        }
    }
    copy[kept] = '\0';
}

bool gltf_uri_to_name(char *uri) {
    return has_scheme(uri) || turn_into_path(uri);
}

/* It is paid for, since many images may each try one broken buffer. NULL on failure. */
static char *copy_tidily(gltf_document *document, const field *uri) {
    const char *written = field_as_text(uri);
    char *copy = written ? gltf_borrow(document, uri, strlen(written) + 1, 1) : NULL;
    if (copy) {
        gltf_uri_tidy(written, copy);
    }
    return copy;
}

bool gltf_load_uri(gltf_document *document, const field *uri, gltf_bytes *out) {
    char *text = copy_tidily(document, uri);
    if (!text) {
        return false;
    }
    if (ascii_same_start(text, "data:", 5)) {
        return load_data(uri, text, out);
    }
    read_error cause, placed;
    return load_file(document, text, out, &cause) ||
           read_fail_from(&placed, &cause, "\"%.*s\": %s", UTF8_EXCERPT(field_as_text(uri), 150),
                          cause.message) ||
           field_fail_from(uri, &placed);
}

uint32_t gltf_add_image_uri(gltf_document *document, const field *uri) {
    image_table *table = document->request->images;
    char *text = copy_tidily(document, uri);
    gltf_bytes bytes = {0};
    if (text && !ascii_same_start(text, "data:", 5)) {
        return gltf_uri_to_name(text) ? image_table_add_named(table, "", text)
                                      : image_table_add_unknown(table);
    }
    return text && load_data(uri, text, &bytes)
               ? image_table_add_embedded(table,
                                          (embedded_image){.bytes = bytes.data, .size = bytes.size})
               : image_table_add_unknown(table);
}
