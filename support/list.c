#include "support/list.h"

#include "platform/huge_pages.h"

#include <stdint.h>

bool list_reserve(list *items, size_t extra, size_t item_size) {
    if (extra <= items->capacity - items->count) {
        return true;
    }
    size_t most = SIZE_MAX / 2 / item_size;
    if (extra > most || items->capacity > most - extra) {
        return false;
    }
    size_t capacity = items->count + (extra > items->capacity ? extra : items->capacity);
    void *grown = huge_page_realloc(items->items, capacity * item_size);
    if (!grown) {
        return false;
    }
    items->items = grown;
    items->capacity = capacity;
    return true;
}
