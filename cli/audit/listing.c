#include "cli/audit/listing.h"

#include "platform/folders.h"

#include <stdlib.h>
#include <string.h>

typedef struct listing {
    pool *memory;
    list *names;
} listing;

/* Hidden names are those of .git, and of the "._a.obj" that macOS leaves beside a.obj. */
static bool take_visible(void *context, const char *name) {
    const listing *found = context;
    if (name[0] == '.') {
        return true;
    }
    const char *copy = pool_copy_text(found->memory, name);
    return copy && list_push_text(found->names, copy);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool list_visible_names(pool *memory, const char *folder, list *names) {
    if (!folder_list(folder, take_visible, &(listing){memory, names})) {
        names->count = 0;
        return false;
    }
    if (names->count > 0) {
        qsort(names->items, names->count, sizeof(const char *), compare_names);
    }
    return true;
}
