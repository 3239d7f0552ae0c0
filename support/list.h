/* An array that grows. Zeroed, it is empty; the owner frees `items`. */
#ifndef SUPPORT_LIST_H
#define SUPPORT_LIST_H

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

/* For a list of const char *. The text is not copied. */
static inline bool list_push_text(list *texts, const char *text) {
    const char **place = (const char **)list_push(texts, sizeof *place);
    if (place) {
        *place = text;
    }
    return place;
}

#endif
