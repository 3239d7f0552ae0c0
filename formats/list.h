/* An array that grows. Zeroed, it is empty; the owner frees `items`. */
#ifndef FORMATS_LIST_H
#define FORMATS_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct list {
    void *items;
    size_t count;
    size_t capacity;
} list;

/* Makes room for `extra` items past the count. */
bool list_reserve(list *items, size_t extra, size_t item_size);

/* The place of one more item, not initialised; NULL when out of memory. */
static inline void *list_push(list *items, size_t item_size) {
    if (items->count == items->capacity && !list_reserve(items, 1, item_size)) {
        return NULL;
    }
    return (char *)items->items + items->count++ * item_size;
}

#endif
