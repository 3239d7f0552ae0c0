#include "formats/gltf/flaws.h"

#include "model/warnings.h"
#include "support/utf8.h"

#include <math.h>

bool gltf_warn(gltf_document *document, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool noted = !document->warned || model_warn_list(document->warned, format, arguments);
    va_end(arguments);
    return noted ? field_ok(&document->root) : read_fail_memory(document->root.error);
}

gltf_label_text gltf_label(const field *item) {
    const char *name = value_text(value_member(item->json, "name"));
    gltf_label_text label;
    if (name && *name) {
        format_text(label.text, sizeof label.text, "%s[%zu] \"%.*s\"", item->parent->key,
                    item->index, UTF8_EXCERPT(name, 80));
    } else {
        format_text(label.text, sizeof label.text, "%s[%zu]", item->parent->key, item->index);
    }
    return label;
}

size_t gltf_index_into(const json_value *value, const field *array) {
    double number = value_is(value, VALUE_NUMBER) ? value_number(value) : -1;
    bool exists = number >= 0 && number < (double)field_length(array) && number == floor(number);
    return exists ? (size_t)number : FIELD_ABSENT;
}
