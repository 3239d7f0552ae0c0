#include "formats/assimp/records.h"

#include "formats/assimp/prepare.h"
#include "support/bytes.h"

#include <stdlib.h>

enum {
    VERSION_AT = 23,
    FIRST_RECORD_AT = 27,
    FIRST_WIDE_VERSION = 7500
};

static bool list_text(const char *at, const char *section, list *out) {
    fbx_record *record = NULL;
    bool in_section = false;
    size_t value_count = 0;
    for (long depth = 0; *(at += strspn(at, " \t\r\n,:"));) {
        if (*at == ';') {
            at += strcspn(at, "\r\n");
            continue;
        }
        if (*at == '{' || *at == '}') {
            depth += *at++ == '{' ? 1 : -1;
            continue;
        }
        bool is_quoted = *at == '"';
        at += is_quoted;
        fbx_value word = {at, strcspn(at, is_quoted ? "\"" : " \t\r\n,:;{}\""), 0};
        at += word.size + (is_quoted && at[word.size]);
        bool is_key = at[strspn(at, " \t")] == ':';
        if (depth == 0 && is_key) {
            in_section = fbx_value_is(&word, section);
        } else if (depth == 1 && in_section && is_key) {
            record = list_push(out, sizeof *record);
            if (!record) {
                return false;
            }
            *record = (fbx_record){.key = word};
            value_count = 0;
        } else if (depth == 1 && in_section && record && value_count < FBX_KEPT_VALUES) {
            word.number = strtoull(word.text, NULL, 10);
            record->values[value_count++] = word;
        }
    }
    return true;
}

typedef struct byte_range {
    size_t at, end;
} byte_range;

/* Headings have only 64-bit numbers and strings. */
static void read_values(const uint8_t *bytes, byte_range rest, fbx_value *values) {
    for (int i = 0; i < FBX_KEPT_VALUES && rest.end - rest.at >= 5; i++) {
        const uint8_t *value = bytes + rest.at;
        size_t size = *value == 'S' ? bytes_little32(value + 1) : 4;
        if ((*value != 'S' && *value != 'L') || size > rest.end - rest.at - 5) {
            return;
        }
        values[i] = *value == 'S' ? (fbx_value){(const char *)value + 5, size, 0}
                                  : (fbx_value){.number = bytes_little(value + 1, 8)};
        rest.at += 5 + size;
    }
}

/* A record is its end, the count and size of its values, its key, its values and its children. */
static bool take_record(const uint8_t *bytes, byte_range *rest, fbx_record *out,
                        byte_range *children) {
    size_t width = bytes_little32(bytes + VERSION_AT) < FIRST_WIDE_VERSION ? 4 : 8;
    size_t key_at = rest->at + 3 * width + 1;
    if (key_at > rest->end) {
        return false;
    }
    uint64_t end = bytes_little(bytes + rest->at, width);
    uint64_t values_size = bytes_little(bytes + rest->at + 2 * width, width);
    size_t values_at = key_at + bytes[key_at - 1];
    if (end > rest->end || end < values_at || values_size > end - values_at) {
        return false;
    }
    *out = (fbx_record){.key = {(const char *)bytes + key_at, values_at - key_at, 0}};
    *children = (byte_range){values_at + (size_t)values_size, (size_t)end};
    read_values(bytes, (byte_range){values_at, children->at}, out->values);
    rest->at = children->end;
    return true;
}

static bool list_binary(const uint8_t *bytes, size_t size, const char *section, list *out) {
    byte_range rest = {FIRST_RECORD_AT, size}, inside, unread;
    fbx_record heading, record;
    while (rest.at < rest.end && take_record(bytes, &rest, &heading, &inside)) {
        while (fbx_value_is(&heading.key, section) &&
               take_record(bytes, &inside, &record, &unread)) {
            fbx_record *slot = list_push(out, sizeof *slot);
            if (!slot) {
                return false;
            }
            *slot = record;
        }
    }
    return true;
}

bool fbx_list_records(const file_data *file, const char *section, list *out) {
    return assimp_is_binary_fbx(file)
               ? list_binary((const uint8_t *)file->bytes, file->size, section, out)
               : list_text(file->bytes, section, out);
}
