/* JSON values that know their place, so that a failure can say where it is.
 *
 * The first failure is kept. A getter that fails returns what it would for an absent value, so a
 * run of them needs one field_ok, before the results are relied on. */
#ifndef FORMATS_GLTF_FIELD_H
#define FORMATS_GLTF_FIELD_H

#include "support/json_reader.h"

#include <stdint.h>

#define FIELD_ABSENT SIZE_MAX

/* A field must not outlive the one it came from. */
typedef struct field {
    const json_value *json; /* NULL if absent */
    const struct field *parent;
    const char *key; /* NULL for an item of an array */
    size_t index;
    read_error *error; /* with an empty message until something fails */
} field;

static inline bool field_ok(const field *any) {
    return any->error->message[0] == '\0';
}

/* Fails with a place such as "meshes[2].name", then the cause. Returns false. */
bool field_fail(const field *at, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* For a failure that the reader can do without. Running out of memory is never one. */
static inline void field_forgive(const field *any) {
    if (any->error->status != OV2_ERROR_MEMORY) {
        any->error->message[0] = '\0';
    }
}

/* Fails as above, with the status and cause of an inner failure. */
bool field_fail_from(const field *at, const read_error *inner);

field field_member(const field *object, const char *key);
field field_item(const field *array, size_t index);

/* As above, with the type checked. */
field field_object(const field *object, const char *key);
field field_array(const field *object, const char *key);
field field_object_at(const field *array, size_t index);

size_t field_length(const field *array);
bool field_require(const field *object, const char *key);

/* These read the field itself. */
const char *field_as_text(const field *value);
size_t field_as_index(const field *value, const field *array);

/* These read a member. Absent, it gives NULL, false, the fallback or FIELD_ABSENT. */
const char *field_text(const field *object, const char *key);
bool field_flag(const field *object, const char *key);
double field_number(const field *object, const char *key, double fallback);
size_t field_whole(const field *object, const char *key, size_t fallback);
size_t field_index(const field *object, const char *key, const field *array);

size_t field_required_whole(const field *object, const char *key);

/* The object of `array` that a member is the index of. */
field field_follow(const field *object, const char *key, const field *array);

/* Reads an array of exactly `count` numbers. False if it does not, absent or not. */
bool field_numbers(const field *object, const char *key, double *numbers, size_t count);

#endif
