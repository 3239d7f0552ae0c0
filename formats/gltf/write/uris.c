/* Keeps every URI leading to the right bytes. */
#include "formats/gltf/uri.h"
#include "formats/gltf/write/writer.h"
#include "model/building.h"
#include "support/ascii.h"
#include "support/escape.h"

#include <string.h>

enum {
    DEEPEST_URI = 6 /* under the root's extensions, as those of sounds and lights are */
};

static bool is_data(const char *uri) {
    return ascii_same_start(uri + strspn(uri, " \t\r\n"), "data:", strlen("data:"));
}

static bool carry_file(gltf_writer *writer, bundle *out, const char *uri, json_span span,
                       bool is_buffer) {
    read_error *error = writer->document.root.error;
    if (!uri || !span.end || is_data(uri)) {
        return true;
    }
    char *name = gltf_writer_allocate(writer, strlen(uri) + 1, 1);
    if (!name) {
        return false;
    }
    gltf_uri_tidy(uri, name);
    if (!gltf_uri_to_name(name)) {
        return true;
    }
    detour way;
    if (!bundle_find_detour(out, "", name, uri, &way)) {
        return read_fail_memory(error);
    }
    if (way.prefix) {
        output *text = json_replace(&writer->text, span);
        out_char(text, '"');
        put_percent_encoded(text, way.prefix, 0);
        /* The rest comes with a quote of its own, which the prefix takes the place of. */
        size_t quote = text->held.count;
        put_as_json_string(text, uri + way.dropped);
        if (!text->out_of_memory) {
            char *held = text->held.items;
            memmove(held + quote, held + quote + 1, --text->held.count - quote);
        }
    }
    return is_buffer ? bundle_carry(out, name, error) : bundle_carry_image(out, "", name, error);
}

static bool has_uri(const json_value *value, int depth) {
    bool has = value_member(value, "uri");
    for (size_t i = 0; !has && depth > 0 && i < value_length(value) + value_key_count(value); i++) {
        has = has_uri(value_length(value) ? &value->items[i] : &value->members[i].value, depth - 1);
    }
    return has;
}

static bool carry_files(gltf_writer *writer, bundle *out, const json_value *value, json_span span,
                        int depth) {
    splicer *text = &writer->text;
    if (!has_uri(value, depth)) {
        return true;
    }
    const json_span *items = json_items(text, span, value_length(value), writer->memory);
    bool ok = items ? carry_file(writer, out, value_text(value_member(value, "uri")),
                                 json_find(text, span, "uri"), false)
                    : gltf_writer_fail_memory(writer);
    for (size_t i = 0; ok && depth > 0 && i < value_length(value); i++) {
        ok = carry_files(writer, out, value_item(value, i), items[i], depth - 1);
    }
    for (size_t i = 0; ok && depth > 0 && i < value_key_count(value); i++) {
        const json_member *member = &value->members[i];
        ok =
            !has_uri(&member->value, depth - 1) ||
            carry_files(writer, out, &member->value, json_find(text, span, member->key), depth - 1);
    }
    return ok;
}

static const char *uri_of_buffer(const gltf_writer *writer, size_t index) {
    return value_text(value_member(value_item(writer->document.buffers.json, index), "uri"));
}

static void embed_buffer(output *text, const char *old_uri, const list *contents) {
    static const char other_start[] = "data:application/gltf-buffer;";
    bool is_other = !strncmp(old_uri, other_start, strlen(other_start));
    out_format(text, "\"%sbase64,", is_other ? other_start : "data:application/octet-stream;");
    put_base64(text, contents->items, contents->count);
    out_char(text, '"');
}

/* The old file is never written to: the original, and other models too, may need it. */
static bool store_buffer(gltf_writer *writer, bundle *out, size_t index) {
    splicer *text = &writer->text;
    list *contents = &writer->contents[index].held;
    const char *uri = uri_of_buffer(writer, index);
    if (contents->count != writer->document.buffer_bytes[index].size) {
        out_format(json_set(text, writer->buffers[index], "byteLength"), "%zu", contents->count);
    }
    if (!uri) {
        return true;
    }
    if (is_data(uri)) {
        embed_buffer(json_set(text, writer->buffers[index], "uri"), uri, contents);
        return true;
    }
    list kept = *contents;
    if (!building_hand_over(out->memory, contents)) {
        return gltf_writer_fail_memory(writer);
    }
    const char *name = bundle_add_buffer(out, kept.items, kept.count, writer->document.root.error);
    if (name) {
        output *value = json_set(text, writer->buffers[index], "uri");
        out_char(value, '"');
        put_percent_encoded(value, name, 0);
        out_char(value, '"');
    }
    return name;
}

bool gltf_patch_uris(gltf_writer *writer, bundle *out) {
    static const char *const keys[] = {"images", "extensions"};
    splicer *text = &writer->text;
    size_t count = field_length(&writer->document.buffers);
    bool ok = true;
    for (size_t i = 0; ok && out->route && i < sizeof keys / sizeof *keys; i++) {
        ok = carry_files(writer, out, value_member(writer->document.root.json, keys[i]),
                         json_find(text, writer->root, keys[i]), i == 0 ? 1 : DEEPEST_URI);
    }
    for (size_t i = 0; ok && out->route && i < count; i++) {
        ok = writer->contents[i].held.count > 0 ||
             carry_file(writer, out, uri_of_buffer(writer, i),
                        json_find(text, writer->buffers[i], "uri"), true);
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = writer->contents[i].held.count == 0 || store_buffer(writer, out, i);
    }
    return ok;
}
