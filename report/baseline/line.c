#include "report/baseline/line.h"

#include "support/json_reader.h"
#include "support/json_writer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define VERSION_KEY "overlap2d_baseline"

/* A line without this key is the first release's. It is on each line, since files can be joined and
 * a later run keeps the lines that it did not look at. */
#define RULES_KEY "rules"

enum {
    RULES_OF_MEASURES = 2, /* from which measures and grades are as they are now */
    RULES = 3,             /* and from which files are read as they are now */
    DIGITS = 12,
    SIZE_DIGITS = 4
};

static const char *kind_name(int kind) {
    return ov2_finding_kind_name((ov2_finding_kind)kind);
}

static const char *severity_name(int severity) {
    return ov2_severity_name((ov2_severity)severity);
}

/* A tool that rewrites JSON may turn 1 into 1.0. */
bool read_version(const char *line, double *version, read_error *error) {
    *version = 0;
    if (!strstr(line, VERSION_KEY)) {
        return true;
    }
    pool *scratch = pool_create();
    if (!scratch) {
        return read_fail_memory(error);
    }
    text_place place;
    const json_value *object = json_parse(line, LAST_KEY_WINS, NULL, scratch, &place, error);
    *version = value_number(value_member(object, VERSION_KEY));
    pool_free(scratch);
    return object || error->status != OV2_ERROR_MEMORY;
}

bool check_version(double version, read_error *error) {
    if (version > 1) {
        return read_fail(error,
                         "the baseline is of version %g, and this overlap2d reads version 1; "
                         "use a later release",
                         version) ||
               read_mark(error, OV2_ERROR_UNSUPPORTED, OV2_CAUSE_OTHER);
    }
    return version == 1 || read_fail(error, "not a baseline, which starts with " BASELINE_HEADER);
}

static bool fail_key(read_error *error, const char *key, const char *wanted) {
    return read_fail(error, "\"%s\" must be %s", key, wanted);
}

/* A word that is not among the first `count` gives -1. */
static bool get_word(const json_value *object, const char *key, const char *(*name_of)(int),
                     int count, int *out, read_error *error) {
    const char *word = value_text(value_member(object, key));
    if (!word) {
        return fail_key(error, key, "a string");
    }
    *out = count - 1;
    while (*out >= 0 && strcmp(name_of(*out), word) != 0) {
        --*out;
    }
    return true;
}

static bool get_size(const json_value *object, const char *key, double *out, read_error *error) {
    const json_value *value = value_member(object, key);
    *out = value_number(value);
    return (value_is(value, VALUE_NUMBER) && *out >= 0) ||
           fail_key(error, key, "a number, 0 or more");
}

static bool get_point(const json_value *object, const char *key, size_t axes, double *out,
                      read_error *error) {
    const json_value *array = value_member(object, key);
    bool ok = value_length(array) == axes;
    for (size_t axis = 0; ok && axis < axes; axis++) {
        ok = value_is(value_item(array, axis), VALUE_NUMBER);
        out[axis] = value_number(value_item(array, axis));
    }
    return ok || fail_key(error, key, axes == 2 ? "two numbers" : "three numbers");
}

static bool get_names(pool *memory, const json_value *object, const char *key, name_set *out,
                      read_error *error) {
    const json_value *array = value_member(object, key);
    if (value_length(array) == 0) {
        return fail_key(error, key, "a list of names");
    }
    if (!(out->names = pool_allocate(memory, value_length(array), sizeof *out->names))) {
        return read_fail_memory(error);
    }
    for (out->count = 0; out->count < value_length(array); out->count++) {
        const char *name = value_text(value_item(array, out->count));
        if (!name) {
            return fail_key(error, key, "a list of names");
        }
        if (!(out->names[out->count] = pool_copy_text(memory, name))) {
            return read_fail_memory(error);
        }
    }
    sort_names(out);
    return true;
}

static bool get_uv_keys(const json_value *object, entry *out, read_error *error) {
    const json_value *set = value_member(object, "uv_set");
    double number = value_number(set);
    if (!value_is(set, VALUE_NUMBER) || number < 0 || number >= OV2_NONE ||
        number != floor(number)) {
        return fail_key(error, "uv_set", "a whole number, 0 or more");
    }
    out->uv_set = (uint32_t)number;
    return get_word(object, "profile", profile_name, PROFILE_COUNT, &out->profile, error);
}

static bool get_measures(const json_value *object, entry *out, read_error *error) {
    size_t axes = is_uv_kind((ov2_finding_kind)out->kind) ? 2 : 3;
    extent *measures = &out->measures;
    double rules = value_number(value_member(object, RULES_KEY));
    measures->is_released = rules < RULES_OF_MEASURES;
    out->has_earlier_readers = rules < RULES;
    if (!is_sized_by_area((ov2_finding_kind)out->kind)) {
        /* The first release left other keys to the user, so neither of these is ever refused. */
        double surface = value_number(value_member(object, "surface"));
        measures->held.surface = measures->is_released ? 0 : fmax(surface, 0);
    }
    return get_point(object, "low", axes, measures->around.low, error) &&
           get_point(object, "high", axes, measures->around.high, error) &&
           (is_sized_by_area((ov2_finding_kind)out->kind)
                ? get_size(object, "area", &measures->held.size, error)
                : get_size(object, "triangles", &measures->held.size, error)) &&
           (out->kind != OV2_FINDING_UV_PADDING ||
            get_size(object, "distance", &measures->distance, error));
}

static bool get_keys(pool *memory, const json_value *object, entry *out, read_error *error) {
    const char *file = value_text(value_member(object, "file"));
    if (!file) {
        return fail_key(error, "file", "a string");
    }
    if (!(out->file = pool_copy_text(memory, file))) {
        return read_fail_memory(error);
    }
    if (!get_word(object, "kind", kind_name, FINDING_KIND_COUNT, &out->kind, error)) {
        return false;
    }
    return out->kind < 0 ||
           (get_word(object, "severity", severity_name, OV2_SEVERITY_ERROR + 1,
                     &out->measures.severity, error) &&
            (out->measures.severity >= 0 ||
             fail_key(error, "severity", "note, warning or error")) &&
            (!is_uv_kind((ov2_finding_kind)out->kind) || get_uv_keys(object, out, error)) &&
            get_names(memory, object, "meshes", &out->meshes, error) &&
            get_names(memory, object, "materials", &out->materials, error) &&
            get_measures(object, out, error));
}

bool parse_entry(pool *memory, const char *line, entry *out, read_error *error) {
    *out = (entry){.uv_set = OV2_NONE, .line = line};
    if (!strncmp(line, "<<<<<<<", 7)) {
        return read_fail(error, "a merge conflict is not resolved");
    }
    pool *scratch = pool_create();
    if (!scratch) {
        return read_fail_memory(error);
    }
    text_place place;
    read_error fault;
    const json_value *object =
        json_parse(line, REFUSE_REPEATED_KEYS, NULL, scratch, &place, &fault);
    bool ok = object ? get_keys(memory, object, out, error)
                     : read_fail_from(error, &fault, "not JSON: %s", fault.message);
    pool_free(scratch);
    return ok;
}

static void put_names(json_writer *json, const char *key, const name_set *set) {
    open_json_array(json, key);
    for (size_t i = 0; i < set->count; i++) {
        put_json_text(json, NULL, set->names[i]);
    }
    close_json_array(json);
}

/* What changes least comes first, so that a changed line keeps its place among the sorted. */
static void put_entry(json_writer *json, const entry *one) {
    ov2_finding_kind kind = (ov2_finding_kind)one->kind;
    size_t axes = is_uv_kind(kind) ? 2 : 3;
    const extent *measures = &one->measures;
    put_json_text(json, "file", one->file);
    put_json_text(json, "kind", kind_name(one->kind));
    if (is_uv_kind(kind)) {
        put_json_text(json, "profile", profile_name(one->profile));
        put_json_whole(json, "uv_set", one->uv_set);
    }
    put_names(json, "meshes", &one->meshes);
    put_names(json, "materials", &one->materials);
    put_json_vector(json, "low", measures->around.low, axes, DIGITS);
    put_json_vector(json, "high", measures->around.high, axes, DIGITS);
    if (is_sized_by_area(kind)) {
        put_json_number(json, "area", measures->held.size, SIZE_DIGITS);
    } else {
        put_json_whole(json, "triangles", (uint64_t)measures->held.size);
        put_json_number(json, "surface", measures->held.surface, SIZE_DIGITS);
    }
    if (kind == OV2_FINDING_UV_PADDING) {
        put_json_number(json, "distance", measures->distance, SIZE_DIGITS);
    }
    put_json_text(json, "severity", severity_name(measures->severity));
    put_json_whole(json, RULES_KEY, RULES);
}

/* The reader has limited its depth. */
static void put_value(json_writer *json, const char *key, const json_value *value) {
    switch (value->kind) {
    case VALUE_NULL:
        put_json_null(json, key);
        break;
    case VALUE_FALSE:
    case VALUE_TRUE:
        put_json_flag(json, key, value->kind == VALUE_TRUE);
        break;
    case VALUE_NUMBER:
        put_json_number(json, key, value->number, 0);
        break;
    case VALUE_TEXT:
        put_json_text(json, key, value->text);
        break;
    case VALUE_ARRAY:
        open_json_array(json, key);
        for (size_t i = 0; i < value->count; i++) {
            put_value(json, NULL, &value->items[i]);
        }
        close_json_array(json);
        break;
    case VALUE_OBJECT:
        open_json_object(json, key);
        for (size_t i = 0; i < value->count; i++) {
            put_value(json, value->members[i].key, &value->members[i].value);
        }
        close_json_object(json);
        break;
    }
}

static bool is_our_key(const char *key) {
    static const char *const keys[] = {"file",      "kind",     "profile",  "uv_set", "meshes",
                                       "materials", "low",      "high",     "area",   "triangles",
                                       "surface",   "distance", "severity", RULES_KEY};
    bool found = false;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        found |= !strcmp(keys[i], key);
    }
    return found;
}

/* The line has been read before, so only memory can fail. */
static bool put_users_keys(json_writer *json, const char *line) {
    pool *scratch = pool_create();
    text_place place;
    read_error fault;
    const json_value *object =
        scratch ? json_parse(line, REFUSE_REPEATED_KEYS, NULL, scratch, &place, &fault) : NULL;
    for (size_t i = 0; i < value_key_count(object); i++) {
        if (!is_our_key(object->members[i].key)) {
            put_value(json, object->members[i].key, &object->members[i].value);
        }
    }
    pool_free(scratch);
    return object != NULL;
}

const char *format_entry(pool *memory, const entry *one, const char *earlier) {
    output text = {0};
    json_writer json = {.out = &text};
    open_json_object(&json, NULL);
    put_entry(&json, one);
    bool ok = !earlier || put_users_keys(&json, earlier);
    close_json_object(&json);
    const char *line = out_gathered(&text) && ok ? pool_copy_text(memory, text.held.items) : NULL;
    free(text.held.items);
    return line;
}
