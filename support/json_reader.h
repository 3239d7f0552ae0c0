/* The one reader of JSON. It holds to RFC 8259, but takes bytes that are not UTF-8 for Latin-1, as
 * some exporters write them. An escaped NUL or half of a surrogate pair becomes U+FFFD. */
#ifndef SUPPORT_JSON_READER_H
#define SUPPORT_JSON_READER_H

#include "support/pool.h"
#include "support/read_error.h"

/* A zeroed value is null. */
typedef enum value_kind {
    VALUE_NULL,
    VALUE_FALSE,
    VALUE_TRUE,
    VALUE_NUMBER,
    VALUE_TEXT,
    VALUE_ARRAY,
    VALUE_OBJECT
} value_kind;

typedef struct json_value {
    value_kind kind;
    uint32_t count; /* of items or members */
    union {
        double number;
        const char *text;
        const struct json_value *items;
        const struct json_member *members; /* in the order of the text */
    };
} json_value;

typedef struct json_member {
    const char *key;
    json_value value;
    uint32_t sorted; /* the member whose key has this place in the keys' order */
    uint32_t offset; /* of its key in the text, if that is under 4 GiB */
} json_member;

typedef enum repeated_keys {
    LAST_KEY_WINS,
    REFUSE_REPEATED_KEYS
} repeated_keys;

/* Lines and characters count from 1. */
typedef struct text_place {
    size_t line, column;
} text_place;

/* Reads a whole NUL-terminated text into the pool. After a failure it gives NULL, a message with no
 * place in it, and the place. The hook may be NULL. */
const json_value *json_parse(const char *text, repeated_keys rule, const ov2_progress *progress,
                             pool *memory, text_place *place, read_error *error);

/* Whether the string that starts at this quote reads as the text. */
bool json_string_is(const char *quoted, const char *text);

/* All of these take NULL, and a value of another kind, and then give NULL or 0. */
const json_value *value_member(const json_value *object, const char *key);

static inline bool value_is(const json_value *value, value_kind kind) {
    return value && value->kind == kind;
}

static inline size_t value_length(const json_value *array) {
    return value_is(array, VALUE_ARRAY) ? array->count : 0;
}

static inline const json_value *value_item(const json_value *array, size_t index) {
    return index < value_length(array) ? &array->items[index] : NULL;
}

static inline size_t value_key_count(const json_value *object) {
    return value_is(object, VALUE_OBJECT) ? object->count : 0;
}

static inline const char *value_key(const json_value *object, size_t index) {
    return index < value_key_count(object) ? object->members[index].key : NULL;
}

static inline double value_number(const json_value *value) {
    return value_is(value, VALUE_NUMBER) ? value->number : 0;
}

static inline const char *value_text(const json_value *value) {
    return value_is(value, VALUE_TEXT) ? value->text : NULL;
}

#endif
