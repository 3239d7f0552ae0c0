#include "formats/gltf/field.h"

#include "support/output.h"
#include "support/utf8.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Sums of a few whole numbers cannot overflow, and each is exact as a double. */
#define MOST_WHOLE ((double)(SIZE_MAX >> (sizeof(size_t) > 4 ? 12 : 2)))

static void append_place(const field *at, char *place, size_t size) {
    if (!at->parent) {
        return;
    }
    append_place(at->parent, place, size);
    size_t length = strlen(place);
    if (at->key) {
        snprintf(place + length, size - length, "%s%s", length ? "." : "", at->key);
    } else {
        snprintf(place + length, size - length, "[%zu]", at->index);
    }
}

bool field_fail(const field *at, const char *format, ...) {
    if (!field_ok(at)) {
        return false;
    }
    char place[200] = "", cause[300];
    append_place(at, place, sizeof place);
    va_list arguments;
    va_start(arguments, format);
    format_text_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    utf8_mend_end(place, sizeof place);
    return read_fail(at->error, "%s%s%s", place, *place ? ": " : "", cause);
}

bool field_fail_from(const field *at, const read_error *inner) {
    return field_ok(at) && (field_fail(at, "%s", inner->message) ||
                            read_mark(at->error, inner->status, inner->cause));
}

field field_member(const field *object, const char *key) {
    return (field){value_member(object->json, key), object, key, 0, object->error};
}

field field_item(const field *array, size_t index) {
    return (field){value_item(array->json, index), array, NULL, index, array->error};
}

/* Whether the value is present and right. */
static bool expect(const field *value, bool is_right, const char *expected) {
    return value->json && (is_right || field_fail(value, "expected %s", expected));
}

static field as_object(field value) {
    if (!expect(&value, value_is(value.json, VALUE_OBJECT), "an object")) {
        value.json = NULL;
    }
    return value;
}

field field_object(const field *object, const char *key) {
    return as_object(field_member(object, key));
}

field field_object_at(const field *array, size_t index) {
    return as_object(field_item(array, index));
}

field field_array(const field *object, const char *key) {
    field value = field_member(object, key);
    if (!expect(&value, value_is(value.json, VALUE_ARRAY), "an array")) {
        value.json = NULL;
    }
    return value;
}

size_t field_length(const field *array) {
    return value_length(array->json);
}

bool field_require(const field *object, const char *key) {
    field value = field_member(object, key);
    return value.json || field_fail(&value, "missing");
}

const char *field_as_text(const field *value) {
    expect(value, value_is(value->json, VALUE_TEXT), "a string");
    return value_text(value->json);
}

static double as_number(const field *value, double fallback) {
    bool present = expect(value, value_is(value->json, VALUE_NUMBER), "a number");
    return present ? value_number(value->json) : fallback;
}

/* The specification lets 3 be written as 3.0. */
static size_t as_whole(const field *value, size_t fallback) {
    double number = value_is(value->json, VALUE_NUMBER) ? value_number(value->json) : -1;
    if (!expect(value, number >= 0 && number == floor(number), "a whole number, 0 or more") ||
        !expect(value, number <= MOST_WHOLE, "a smaller number")) {
        return fallback;
    }
    return (size_t)number;
}

size_t field_as_index(const field *value, const field *array) {
    size_t index = as_whole(value, FIELD_ABSENT);
    if (index != FIELD_ABSENT && index >= field_length(array)) {
        field_fail(value, "%s[%zu] does not exist", array->key, index);
        return FIELD_ABSENT;
    }
    return index;
}

const char *field_text(const field *object, const char *key) {
    field value = field_member(object, key);
    return value_is(value.json, VALUE_NULL) ? NULL : field_as_text(&value);
}

bool field_flag(const field *object, const char *key) {
    field value = field_member(object, key);
    bool is_true = value_is(value.json, VALUE_TRUE);
    return expect(&value, is_true || value_is(value.json, VALUE_FALSE), "true or false") && is_true;
}

double field_number(const field *object, const char *key, double fallback) {
    field value = field_member(object, key);
    return as_number(&value, fallback);
}

size_t field_whole(const field *object, const char *key, size_t fallback) {
    field value = field_member(object, key);
    return as_whole(&value, fallback);
}

size_t field_required_whole(const field *object, const char *key) {
    return field_require(object, key) ? field_whole(object, key, 0) : 0;
}

size_t field_index(const field *object, const char *key, const field *array) {
    field value = field_member(object, key);
    return field_as_index(&value, array);
}

field field_follow(const field *object, const char *key, const field *array) {
    return field_object_at(array, field_index(object, key, array));
}

bool field_numbers(const field *object, const char *key, double *numbers, size_t count) {
    field array = field_array(object, key);
    if (!array.json) {
        return false;
    }
    if (field_length(&array) != count) {
        return field_fail(&array, "expected %zu numbers, found %zu", count, field_length(&array));
    }
    for (size_t i = 0; i < count; i++) {
        field item = field_item(&array, i);
        numbers[i] = as_number(&item, 0);
    }
    return field_ok(object);
}
