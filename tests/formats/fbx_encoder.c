#include "tests/formats/fbx_encoder.h"

#include "formats/fbx/values.h"
#include "support/base64.h"

#include <stdlib.h>

typedef struct writer {
    fbx_document *doc;
    fbx_encoding encoding;
    list bytes;
} writer;

static void add_bytes(writer *out, const void *bytes, size_t size) {
    if (!list_reserve(&out->bytes, size + 1, 1)) {
        abort();
    }
    memcpy((char *)out->bytes.items + out->bytes.count, bytes, size);
    out->bytes.count += size;
}

static void set_number(writer *out, size_t at, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) {
        size_t place = out->encoding.is_big_endian ? size - 1 - i : i;
        ((uint8_t *)out->bytes.items)[at + place] = (uint8_t)(number >> 8 * i);
    }
}

static void add_number(writer *out, uint64_t number, size_t size) {
    add_bytes(out, &number, size);
    set_number(out, out->bytes.count - size, number, size);
}

static uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

file_data deflate_as_stored(const void *bytes, size_t size) {
    writer out = {0};
    add_bytes(&out, "\x78\1", 2);
    uint32_t low = 1, high = 0;
    size_t at = 0;
    do {
        size_t length = size - at < UINT16_MAX ? size - at : UINT16_MAX;
        add_number(&out, at + length == size, 1);
        add_number(&out, length, 2);
        add_number(&out, ~length, 2);
        add_bytes(&out, (const char *)bytes + at, length);
        for (; length > 0; length--) {
            low = (low + ((const uint8_t *)bytes)[at++]) % 65521;
            high = (high + low) % 65521;
        }
    } while (at < size);
    out.encoding.is_big_endian = true;
    add_number(&out, high << 16 | low, 4);
    return (file_data){out.bytes.items, out.bytes.count};
}

static bool is_whole(double number) {
    return number >= INT32_MIN && number <= INT32_MAX && number == (int32_t)number;
}

static void add_scalar(writer *out, fbx_value value, bool has_wide_numbers) {
    bool is_small = is_whole(value.number), is_id = (double)(int64_t)value.id == value.number;
    is_small &= !has_wide_numbers;
    add_bytes(out, is_small ? "I" : is_id ? "L" : "D", 1);
    add_number(out,
               is_small ? (uint64_t)(int32_t)value.number
               : is_id  ? value.id
                        : bits_of(value.number),
               is_small ? 4 : 8);
}

/* "Class::Name" becomes "Name\0\1Class", and an embedded file is no longer base64. */
static void add_text(writer *out, fbx_value value, bool is_file) {
    char *text = fbx_copy_text(out->doc, out->doc->scratch, value);
    size_t length = text ? strlen(text) : 0;
    const char *divider = text ? strstr(text, "::") : NULL;
    size_t decoded = length;
    is_file = is_file && text && base64_decode((uint8_t *)text, &decoded);
    length = is_file ? decoded : length;
    add_bytes(out, is_file ? "R" : "S", 1);
    add_number(out, length, 4);
    if (divider && !is_file) {
        add_bytes(out, divider + 2, length - (size_t)(divider + 2 - text));
        add_bytes(out, "\0\1", 2);
        length = (size_t)(divider - text);
    }
    add_bytes(out, text ? text : "", length);
}

/* Gives the number of values. What does not parse is one word. */
static size_t add_array(writer *out, const fbx_record *record) {
    fbx_start_forgiving(out->doc);
    fbx_array array = fbx_read_array(out->doc, out->doc->scratch, record, FBX_DOUBLES);
    if (fbx_stop_forgiving(out->doc)) {
        add_text(out, fbx_text("x"), false);
        return 1;
    }
    const double *numbers = array.items;
    bool are_whole = true;
    for (size_t i = 0; i < array.count; i++) {
        are_whole &= is_whole(numbers[i]);
    }
    writer items = {.encoding = out->encoding};
    add_bytes(&items, "", 0);
    for (size_t i = 0; i < array.count; i++) {
        if (out->encoding.version < 7000) {
            add_scalar(out, (fbx_value){FBX_NUMBER, .number = numbers[i]}, false);
        }
        add_number(&items, are_whole ? (uint64_t)(int32_t)numbers[i] : bits_of(numbers[i]),
                   are_whole ? 4 : 8);
    }
    file_data stored = {items.bytes.items, items.bytes.count};
    if (out->encoding.deflate) {
        stored = out->encoding.deflate(items.bytes.items, items.bytes.count);
        free(items.bytes.items);
    }
    if (out->encoding.version >= 7000) {
        add_bytes(out, are_whole ? "i" : "d", 1);
        add_number(out, array.count, 4);
        add_number(out, out->encoding.deflate != NULL, 4);
        add_number(out, stored.size, 4);
        add_bytes(out, stored.bytes, stored.size);
    }
    free(stored.bytes);
    return out->encoding.version < 7000 ? array.count : 1;
}

static void add_children(writer *out, const fbx_record *parent);

static size_t width_of(const writer *out) {
    return out->encoding.version < 7500 ? 4 : 8;
}

static void add_record(writer *out, const fbx_record *record) {
    size_t start = out->bytes.count, width = width_of(out), count = 0;
    add_bytes(out, (char[24]){0}, 3 * width);
    add_number(out, (uint8_t)record->key_length, 1);
    add_bytes(out, record->key, (uint8_t)record->key_length);
    size_t values_at = out->bytes.count;
    fbx_value value = fbx_first_value(out->doc, record);
    bool is_array = value.kind == FBX_TEXT && value.bytes[0] == '*';
    fbx_cursor values = fbx_values_of(out->doc, is_array ? NULL : record);
    for (; (value = fbx_next_value(&values)).kind != FBX_NO_VALUE; count++) {
        if (value.kind == FBX_NUMBER) {
            add_scalar(out, value, fbx_has_key(record, "C")); /* Assimp insists on that for ids */
        } else {
            add_text(out, value, fbx_has_key(record, "Content"));
        }
    }
    count = is_array ? add_array(out, record) : count;
    set_number(out, start + width, count, width);
    set_number(out, start + 2 * width, out->bytes.count - values_at, width);
    if (!is_array && record->descendants > 0) {
        add_children(out, record);
    }
    set_number(out, start, out->bytes.count, width);
}

static void add_children(writer *out, const fbx_record *parent) {
    for (const fbx_record *at = NULL; (at = fbx_find_next(out->doc, parent, at, NULL));) {
        add_record(out, at);
    }
    add_bytes(out, (char[25]){0}, 3 * width_of(out) + 1);
}

file_data encode_fbx(const char *text, size_t size, fbx_encoding encoding) {
    work_meter meter = {0};
    const model_request request = {.file = {"", text, size, &meter, 0}};
    ov2_model model = {0};
    read_error error;
    fbx_document doc;
    writer out = {&doc, encoding, {0}};
    if (fbx_open(&request, &model, &error, &doc) && !doc.is_binary) {
        add_bytes(&out, "Kaydara FBX Binary  \0\x1a", 22);
        add_number(&out, encoding.is_big_endian, 1);
        add_number(&out, encoding.version, 4);
        add_children(&out, fbx_root(&doc));
    }
    fbx_close(&doc);
    return (file_data){out.bytes.items, out.bytes.count};
}
