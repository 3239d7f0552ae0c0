/* The values of a record, in either encoding. Every record here may be NULL, and then has none. */
#ifndef FORMATS_FBX_VALUES_H
#define FORMATS_FBX_VALUES_H

#include "formats/fbx/document.h"

#include <string.h>

typedef enum fbx_value_kind {
    FBX_NO_VALUE,
    FBX_NUMBER,
    FBX_TEXT, /* or raw bytes */
    FBX_ARRAY /* in a binary file */
} fbx_value_kind;

typedef struct fbx_value {
    fbx_value_kind kind;
    double number;
    uint64_t id;       /* a whole number with all its bits */
    const char *bytes; /* in the file; of an array, from its type on */
    size_t length;
} fbx_value;

typedef struct fbx_cursor {
    fbx_document *doc;
    const char *at, *end;
} fbx_cursor;

fbx_cursor fbx_values_of(fbx_document *doc, const fbx_record *record);
fbx_value fbx_next_value(fbx_cursor *cursor);
fbx_value fbx_first_value(fbx_document *doc, const fbx_record *record);

/* The first value of the first child with that key. */
static inline fbx_value fbx_field(fbx_document *doc, const fbx_record *parent, const char *key) {
    return fbx_first_value(doc, fbx_find(doc, parent, key));
}

bool fbx_is_text(fbx_value value, const char *text);

/* With a NUL after it. NULL if it is empty or no text, or on failure. */
char *fbx_copy_text(fbx_document *doc, pool *memory, fbx_value value);

/* An object's name without its class: "Model::Door" in text, and "Door\0\1Model" in binary. */
fbx_value fbx_bare_name(const fbx_document *doc, fbx_value name);

/* Overwrites as many of the numbers as there are values left. What is no number gives NaN. */
void fbx_take_numbers(fbx_cursor *cursor, double *numbers, size_t count);

typedef enum fbx_number_type {
    FBX_DOUBLES,
    FBX_FLOATS,
    FBX_INTEGERS /* int32_t */
} fbx_number_type;

typedef struct fbx_array {
    fbx_number_type type;
    void *items;
    size_t count;
} fbx_array;

/* All a record's numbers, fewer than 2^31. It is empty on failure. */
fbx_array fbx_read_array(fbx_document *doc, pool *memory, const fbx_record *record,
                         fbx_number_type type);

/* For the two parsers: makes room for so many numbers, with a count of 0. */
bool fbx_reserve_array(fbx_document *doc, pool *memory, const fbx_record *record, size_t most,
                       fbx_array *array);

/* False if an integer is wanted, and the number is not one. */
static inline bool fbx_append_number(fbx_array *array, double number) {
    size_t at = array->count++;
    switch (array->type) {
    case FBX_DOUBLES:
        ((double *)array->items)[at] = number;
        return true;
    case FBX_FLOATS:
        ((float *)array->items)[at] = (float)number;
        return true;
    case FBX_INTEGERS:
        break;
    }
    int32_t whole = number >= INT32_MIN && number <= INT32_MAX ? (int32_t)number : 0;
    ((int32_t *)array->items)[at] = whole;
    return whole == number;
}

/* An object's named settings. */
typedef struct fbx_property {
    const fbx_record *record;
    fbx_value name;
    fbx_cursor values;
} fbx_property;

const fbx_record *fbx_properties_of(fbx_document *doc, const fbx_record *object);

/* Steps through those of fbx_properties_of. Start with a zeroed one. */
bool fbx_next_property(fbx_document *doc, const fbx_record *properties, fbx_property *property);

/* With no values if it is absent. */
fbx_property fbx_find_property(fbx_document *doc, const fbx_record *properties, fbx_value name);

static inline fbx_value fbx_text(const char *text) {
    return (fbx_value){.kind = FBX_TEXT, .bytes = text, .length = strlen(text)};
}

/* Leaves the numbers as they are if the property is absent. */
void fbx_get_numbers(fbx_document *doc, const fbx_record *properties, const char *name,
                     double *numbers, size_t count);

#endif
