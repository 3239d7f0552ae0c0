#include "model/warnings.h"

#include "support/pool.h"
#include "support/utf8.h"

#include <string.h>

enum {
    MOST_KEPT_OF_A_KIND = 3, /* an exporter makes its one mistake in every mesh */
    LONGEST_WARNING = 512
};

static bool add_warning(ov2_model *model, model_warning added) {
    model_warning **end = &model->warnings, *last_alike = NULL;
    size_t alike = 0;
    for (; *end; end = &(*end)->next) {
        if (strcmp((*end)->message, added.message) == 0) {
            return true;
        }
        if (strcmp((*end)->format, added.format) == 0) {
            last_alike = *end;
            alike++;
        }
    }
    if (alike == MOST_KEPT_OF_A_KIND) {
        last_alike->more += 1 + added.more;
        return true;
    }
    added.message = pool_copy_text(model->memory, added.message);
    *end = added.message ? pool_copy(model->memory, &added, 1, sizeof added) : NULL;
    return *end != NULL;
}

bool model_warn_list(ov2_model *model, const char *format, va_list arguments) {
    char message[LONGEST_WARNING];
    format_text_list(message, sizeof message, format, arguments);
    return add_warning(model, (model_warning){.message = message, .format = format});
}

bool model_warn(ov2_model *model, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool added = model_warn_list(model, format, arguments);
    va_end(arguments);
    return added;
}

bool model_warn_as_given(ov2_model *model, const char *message) {
    const char *kept = pool_copy_text(model->memory, message);
    return kept && add_warning(model, (model_warning){.message = kept, .format = kept});
}

bool model_adopt_warnings(ov2_model *joined, const ov2_model *member) {
    bool added = true;
    for (const model_warning *own = member->warnings; added && own; own = own->next) {
        char message[2 * LONGEST_WARNING];
        format_text(message, sizeof message, "%.*s: %s",
                    UTF8_EXCERPT(member->name, LONGEST_WARNING), own->message);
        added = add_warning(joined, (model_warning){message, own->more, own->format, NULL});
    }
    return added;
}

size_t model_count_warnings(const ov2_model *model) {
    size_t count = 0;
    for (const model_warning *one = model->warnings; one; one = one->next) {
        count += 1 + one->more;
    }
    return count;
}
