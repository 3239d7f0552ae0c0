/* Every key stays, with its type and its value. Keys and findings may be added. */
#include "tests/compatibility/json_promise.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

static const char *compare(const char *parent, const char *key, json_t *released, json_t *today);

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

/* Wording, judgements that evidence may change, and any one point of a region. */
static bool keeps_only_its_type(const char *parent, const char *key) {
    static const char *const keys[] = {"error",    "unmeasured", "reason", "looks_shared", "errors",
                                       "warnings", "notes",      "uv",     "position",     NULL};
    return is_among(key, keys) && strcmp(parent, "left_out") != 0;
}

static bool is_same_type(json_t *a, json_t *b) {
    return json_typeof(a) == json_typeof(b) || (json_is_number(a) && json_is_number(b)) ||
           (json_is_boolean(a) && json_is_boolean(b));
}

static bool is_same_scalar(const char *parent, const char *key, json_t *released, json_t *today) {
    static const char *const severities[] = {"note", "warning", "error", NULL};
    if (strcmp(key, "severity") == 0) {
        return is_among(json_string_value(today), severities);
    }
    if (keeps_only_its_type(parent, key)) {
        return true;
    }
    if (json_is_number(released)) {
        /* A measure's last digits may change. The release took one from any point of a region. */
        double wanted = json_number_value(released);
        double share = strcmp(key, "flickers_from") == 0 ? 0.02 : 1e-6;
        return fabs(json_number_value(today) - wanted) <= 1e-8 + share * fabs(wanted);
    }
    return json_equal(released, today);
}

/* Findings are sorted by severity, so their order may change with it. */
static const char *seek_finding(json_t *released, json_t *findings) {
    const char *fault = "kind";
    for (size_t i = 0; fault && i < json_array_size(findings); i++) {
        json_t *today = json_array_get(findings, i);
        if (json_equal(json_object_get(released, "kind"), json_object_get(today, "kind"))) {
            fault = compare("", "findings", released, today);
        }
    }
    return fault;
}

static const char *compare_arrays(const char *parent, const char *key, json_t *released,
                                  json_t *today) {
    bool are_findings = strcmp(key, "findings") == 0;
    if (!are_findings && json_array_size(released) != json_array_size(today)) {
        return key;
    }
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < json_array_size(released); i++) {
        json_t *item = json_array_get(released, i);
        fault = are_findings ? seek_finding(item, today)
                             : compare(parent, key, item, json_array_get(today, i));
    }
    return fault;
}

static const char *compare(const char *parent, const char *key, json_t *released, json_t *today) {
    if (!today || !is_same_type(released, today)) {
        return key;
    }
    if (json_is_array(released)) {
        return compare_arrays(parent, key, released, today);
    }
    if (!json_is_object(released)) {
        return is_same_scalar(parent, key, released, today) ? NULL : key;
    }
    const char *fault = NULL;
    for (void *at = json_object_iter(released); at && !fault;
         at = json_object_iter_next(released, at)) {
        const char *name = json_object_iter_key(at);
        fault = compare(key, name, json_object_iter_value(at), json_object_get(today, name));
    }
    return fault;
}

const char *broken_key(json_t *released, json_t *today) {
    return compare("", "the document", released, today);
}
