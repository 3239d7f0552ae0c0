#include "cli/audit/patterns.h"

#include "cli/streams.h"
#include "platform/threads.h"
#include "support/name_table.h"

#include <stdlib.h>
#include <string.h>

typedef struct pattern_use {
    const char *text;
    bool is_expected, was_tried, has_matched;
} pattern_use;

struct pattern_tally {
    monitor *guard; /* over the rest */
    pool *memory;
    name_table texts;
    list uses; /* pattern_use, numbered as the texts */
};

pattern_tally *create_pattern_tally(void) {
    pattern_tally *tally = calloc(1, sizeof *tally);
    if (tally && (!(tally->memory = pool_create()) || !(tally->guard = monitor_create()))) {
        free_pattern_tally(tally);
        return NULL;
    }
    return tally;
}

/* NULL when out of memory. */
static pattern_use *use_of(pattern_tally *tally, const char *pattern) {
    uint32_t number;
    if (!list_reserve(&tally->uses, 1, sizeof(pattern_use)) ||
        !name_table_add(&tally->texts, tally->memory, pattern, &number)) {
        return NULL;
    }
    pattern_use *use = (pattern_use *)tally->uses.items + number;
    if (number == tally->uses.count) {
        *use = (pattern_use){.text = name_table_name(&tally->texts, number)};
        tally->uses.count++;
    }
    return use;
}

bool expect_pattern(pattern_tally *tally, const char *pattern) {
    pattern_use *use = use_of(tally, pattern);
    if (use) {
        use->is_expected = true;
    }
    return use != NULL;
}

void tally_patterns(pattern_tally *tally, const ov2_model *model, const ov2_model_options *options,
                    bool is_in_folder) {
    for (size_t i = 0; i < options->include_count + options->exclude_count; i++) {
        const char *pattern = i < options->include_count
                                  ? options->include[i]
                                  : options->exclude[i - options->include_count];
        bool matches = ov2_model_has_name(model, pattern);
        monitor_lock(tally->guard);
        pattern_use *use = use_of(tally, pattern);
        if (use) {
            use->is_expected |= is_in_folder;
            use->was_tried = true;
            use->has_matched |= matches;
        }
        monitor_unlock(tally->guard);
    }
}

static int compare_uses(const void *first, const void *second) {
    return strcmp(((const pattern_use *)first)->text, ((const pattern_use *)second)->text);
}

/* Sorted, since threads find them in any order. That leaves the tally fit only to be freed. */
void tell_of_idle_patterns(pattern_tally *tally) {
    pattern_use *uses = tally->uses.items;
    if (uses) {
        qsort(uses, tally->uses.count, sizeof *uses, compare_uses);
    }
    for (size_t i = 0; uses && i < tally->uses.count; i++) {
        if (uses[i].is_expected && uses[i].was_tried && !uses[i].has_matched) {
            complain("the pattern \"%s\" matches nothing: no mesh, node or group has such a name",
                     uses[i].text);
        }
    }
}

void free_pattern_tally(pattern_tally *tally) {
    if (!tally) {
        return;
    }
    if (tally->guard) {
        monitor_free(tally->guard);
    }
    pool_free(tally->memory);
    name_table_free(&tally->texts);
    free(tally->uses.items);
    free(tally);
}
