#include "formats/listing.h"

#include "formats/fbx/binary.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/uri.h"
#include "formats/images/places.h"
#include "formats/named_file.h"
#include "support/ascii.h"
#include "support/bytes.h"

#include <stdlib.h>
#include <string.h>

void listing_add(const file_listing *listing, const char *name) {
    char path[PATH_SIZE];
    if (*name && named_file_path(listing->request, name, path)) {
        listing->take(listing->user, path);
    }
}

static bool add_place(void *context, const char *name) {
    listing_add(context, name);
    return false;
}

void listing_add_image(const file_listing *listing, const char *library, const char *name) {
    image_visit_places(library, name, add_place, (void *)listing);
}

/* What follows the next `sign` in a file, or NULL. */
static const char *find_after(const file_data *file, const char *at, const char *sign) {
    const char *end = file->bytes + file->size;
    for (; (at = memchr(at, sign[0], (size_t)(end - at))); at++) {
        if (strncmp(at, sign, strlen(sign)) == 0) {
            return at + strlen(sign);
        }
    }
    return NULL;
}

/* False if it is too long to be a path. */
static bool copy_name(const char *text, size_t length, char name[PATH_SIZE]) {
    if (length < PATH_SIZE) {
        memcpy(name, text, length);
        name[length] = '\0';
    }
    return length < PATH_SIZE;
}

static const char blanks[] = " \t\r\n";

static bool copy_trimmed(const char *text, const char *stops, char name[PATH_SIZE]) {
    text += strspn(text, blanks);
    size_t length = 0;
    while (length < PATH_SIZE && text[length] && !strchr(stops, text[length])) {
        length++;
    }
    while (length > 0 && strchr(blanks, text[length - 1])) {
        length--;
    }
    return copy_name(text, length, name);
}

static bool read_text(const source *file, file_data *out, read_error *error) {
    return source_read(file, out, error) &&
           (!file_is_utf16(out->bytes, out->size) || file_decode_text(out, error));
}

/* Of a GLB, only the JSON is read. */
static bool read_gltf_text(const source *file, file_data *out, read_error *error) {
    enum {
        JSON_LENGTH_AT = 12,
        JSON_AT = 20
    };
    source_stream stream;
    uint8_t head[JSON_AT];
    if (!source_open(file, &stream, error)) {
        return false;
    }
    bool is_glb = source_take(&stream, head, sizeof head) == sizeof head &&
                  memcmp(head, GLB_MAGIC, strlen(GLB_MAGIC)) == 0;
    if (is_glb) {
        uint64_t stated = bytes_little32(head + JSON_LENGTH_AT);
        size_t most = (size_t)(stated < file->size ? stated : file->size);
        out->bytes = calloc(most + 1, 1);
        out->size = out->bytes ? source_take(&stream, out->bytes, most) : 0;
    }
    source_close(&stream);
    return is_glb ? out->bytes || read_fail_memory(error) : read_text(file, out, error);
}

/* `at` is a JSON string's opening quote. False when out of memory. */
static bool add_uri(const file_listing *listing, const char *at, pool *scratch) {
    size_t length = 1;
    while (length < PATH_SIZE && at[length] && at[length] != '"') {
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    }
    char name[PATH_SIZE];
    if (ascii_same_start(at, "\"data:", strlen("\"data:")) || !copy_name(at, length + 1, name)) {
        return true;
    }
    text_place place;
    read_error error = {0};
    const char *uri = value_text(json_parse(name, LAST_KEY_WINS, NULL, scratch, &place, &error));
    if (uri && strlen(uri) < PATH_SIZE) {
        gltf_uri_tidy(uri, name);
        gltf_uri_to_name(name);
        listing_add_image(listing, "", name);
    }
    return error.status != OV2_ERROR_MEMORY;
}

/* A buffer's one place is the first of an image's. */
bool listing_scan_gltf(const file_listing *listing, read_error *error) {
    file_data file = {0};
    pool *scratch = pool_create();
    bool read =
        scratch ? read_gltf_text(&listing->request->file, &file, error) : read_fail_memory(error);
    for (const char *at = file.bytes; read && (at = find_after(&file, at, "\"uri\""));) {
        at += strspn(at, " \t\r\n:");
        read = *at != '"' || add_uri(listing, at, scratch) || read_fail_memory(error);
    }
    pool_free(scratch);
    free(file.bytes);
    return read;
}

/* In place. */
static void decode_entities(char *text) {
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    static const char characters[] = "&<>\"'";
    char *out = text;
    while (*text) {
        size_t i = 0;
        while (characters[i] && strncmp(text, entities[i], strlen(entities[i])) != 0) {
            i++;
        }
        *out++ = *(characters[i] ? &characters[i] : text);
        text += characters[i] ? strlen(entities[i]) : 1;
    }
    *out = '\0';
}

/* COLLADA 1.4 has the name in <init_from>, and 1.5 in a <ref> inside that. */
bool listing_scan_dae(const file_listing *listing, read_error *error) {
    static const char *const tags[] = {"<init_from", "<ref"}, cdata[] = "<![CDATA[";
    file_data file = {0};
    bool read = read_text(&listing->request->file, &file, error);
    for (size_t i = 0; read && i < sizeof tags / sizeof *tags; i++) {
        for (const char *at = file.bytes;
             (at = find_after(&file, at, tags[i])) && (at = find_after(&file, at, ">"));) {
            at += strspn(at, blanks);
            bool is_literal = strncmp(at, cdata, strlen(cdata)) == 0;
            char name[PATH_SIZE];
            if (is_literal ? copy_trimmed(at + strlen(cdata), "]", name)
                           : copy_trimmed(at, "<", name)) {
                decode_entities(name);
                listing_add_image(listing, "", name);
            }
        }
    }
    free(file.bytes);
    return read;
}

/* In a binary file, a key is followed by 'S', a length and the text. */
static bool copy_fbx_text(const file_data *file, const char *at, char name[PATH_SIZE]) {
    enum {
        TEXT_AT = 5
    };
    size_t left = (size_t)(file->bytes + file->size - at);
    if (fbx_is_binary(file) && *at == 'S' && left >= TEXT_AT) {
        const uint8_t *stated = (const uint8_t *)at + 1;
        size_t length = (size_t)(fbx_is_big_endian(file) ? bytes_big : bytes_little)(stated, 4);
        return length <= left - TEXT_AT && copy_name(at + TEXT_AT, length, name);
    }
    at += strspn(at, " \t:");
    return *at == '"' && copy_trimmed(at + 1, "\"", name);
}

/* Both end "RelativeFilename" too. */
bool listing_scan_fbx(const file_listing *listing, read_error *error) {
    static const char *const keys[] = {"Filename", "FileName"};
    file_data file = {0};
    bool read = read_text(&listing->request->file, &file, error);
    for (size_t i = 0; read && i < sizeof keys / sizeof *keys; i++) {
        for (const char *at = file.bytes; (at = find_after(&file, at, keys[i]));) {
            char name[PATH_SIZE];
            if (copy_fbx_text(&file, at, name)) {
                listing_add_image(listing, "", name);
            }
        }
    }
    free(file.bytes);
    return read;
}

bool listing_scan_ply(const file_listing *listing, read_error *error) {
    static const char sign[] = "TextureFile";
    file_data file = {0};
    bool read = read_text(&listing->request->file, &file, error);
    for (const char *at = file.bytes; read && (at = find_after(&file, at, "comment"));) {
        at += strspn(at, " \t");
        char name[PATH_SIZE];
        if (ascii_same_start(at, sign, strlen(sign)) &&
            copy_trimmed(at + strlen(sign), "\r\n", name)) {
            listing_add_image(listing, "", name);
        }
    }
    free(file.bytes);
    return read;
}
