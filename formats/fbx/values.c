#include "formats/fbx/values.h"

#include "formats/fbx/binary.h"
#include "formats/fbx/text.h"

#include <math.h>

fbx_cursor fbx_values_of(fbx_document *doc, const fbx_record *record) {
    return record && fbx_spend(doc, (uint64_t)(record->values_end - record->values))
               ? (fbx_cursor){doc, record->values, record->values_end}
               : (fbx_cursor){doc, NULL, NULL};
}

fbx_value fbx_next_value(fbx_cursor *cursor) {
    if (cursor->at == cursor->end) {
        return (fbx_value){0};
    }
    return cursor->doc->is_binary ? fbx_next_binary_value(cursor) : fbx_next_text_value(cursor);
}

fbx_value fbx_first_value(fbx_document *doc, const fbx_record *record) {
    fbx_cursor cursor = fbx_values_of(doc, record);
    return fbx_next_value(&cursor);
}

static bool is_same_text(fbx_value a, fbx_value b) {
    return a.kind == FBX_TEXT && b.kind == FBX_TEXT && a.length == b.length &&
           memcmp(a.bytes, b.bytes, a.length) == 0;
}

bool fbx_is_text(fbx_value value, const char *text) {
    return is_same_text(value, fbx_text(text));
}

char *fbx_copy_text(fbx_document *doc, pool *memory, fbx_value value) {
    bool has_text = value.kind == FBX_TEXT && value.length > 0 && value.bytes[0];
    char *copy = has_text ? fbx_allocate(doc, memory, value.length + 1, 1) : NULL;
    if (copy) {
        memcpy(copy, value.bytes, value.length);
        if (!doc->is_binary) {
            fbx_decode_quotes(copy);
        }
    }
    return copy;
}

fbx_value fbx_bare_name(const fbx_document *doc, fbx_value name) {
    const char *divider = doc->is_binary ? "\0\1" : "::";
    for (size_t at = 0; name.kind == FBX_TEXT && at + 2 <= name.length; at++) {
        if (memcmp(name.bytes + at, divider, 2) == 0) {
            name.bytes += doc->is_binary ? 0 : at + 2;
            name.length = doc->is_binary ? at : name.length - (at + 2);
            break;
        }
    }
    return name;
}

void fbx_take_numbers(fbx_cursor *cursor, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fbx_value value = fbx_next_value(cursor);
        if (value.kind != FBX_NO_VALUE) {
            numbers[i] = value.kind == FBX_NUMBER ? value.number : NAN;
        }
    }
}

bool fbx_reserve_array(fbx_document *doc, pool *memory, const fbx_record *record, size_t most,
                       fbx_array *array) {
    if (most > INT32_MAX) {
        return fbx_fail(doc, record->key, "%.*s has 2^31 numbers or more", FBX_KEY(record));
    }
    array->items = fbx_allocate(doc, memory, most,
                                array->type == FBX_DOUBLES ? sizeof(double) : sizeof(float));
    return array->items;
}

fbx_array fbx_read_array(fbx_document *doc, pool *memory, const fbx_record *record,
                         fbx_number_type type) {
    fbx_array array = {.type = type};
    bool read = record && (doc->is_binary ? fbx_read_binary_array
                                          : fbx_read_text_array)(doc, memory, record, &array);
    return read && !doc->failed ? array : (fbx_array){.type = type};
}

const fbx_record *fbx_properties_of(fbx_document *doc, const fbx_record *object) {
    const fbx_record *properties = fbx_find(doc, object, "Properties70");
    return properties ? properties : fbx_find(doc, object, "Properties60");
}

/* Stops after the name. */
static bool next_name(fbx_document *doc, const fbx_record *properties, fbx_property *property) {
    property->record = fbx_find_next(doc, properties, property->record, NULL);
    property->values = fbx_values_of(doc, property->record);
    property->name = fbx_next_value(&property->values);
    return property->record;
}

/* Its type, then a label from version 7 on, then its flags. */
static void skip_description(fbx_property *property) {
    for (int left = fbx_has_key(property->record, "P") ? 3 : 2; left > 0; left--) {
        fbx_next_value(&property->values);
    }
}

bool fbx_next_property(fbx_document *doc, const fbx_record *properties, fbx_property *property) {
    while (next_name(doc, properties, property)) {
        if (property->name.kind == FBX_TEXT) {
            skip_description(property);
            return true;
        }
    }
    return false;
}

fbx_property fbx_find_property(fbx_document *doc, const fbx_record *properties, fbx_value name) {
    fbx_property property = {0};
    while (next_name(doc, properties, &property)) {
        if (is_same_text(property.name, name)) {
            skip_description(&property);
            break;
        }
    }
    return property;
}

void fbx_get_numbers(fbx_document *doc, const fbx_record *properties, const char *name,
                     double *numbers, size_t count) {
    fbx_property property = fbx_find_property(doc, properties, fbx_text(name));
    fbx_take_numbers(&property.values, numbers, count);
}
