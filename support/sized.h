/* Public structs that start with their size, so that they can grow. */
#ifndef SUPPORT_SIZED_H
#define SUPPORT_SIZED_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* The size of a struct when this member was its last. */
#define SIZE_THROUGH(type, member) (offsetof(type, member) + sizeof(((type *)0)->member))

static inline size_t stated_size(const void *sized) {
    size_t size;
    memcpy(&size, sized, sizeof size);
    return size;
}

/* Copies a caller's struct over its defaults, and leaves their size. NULL copies nothing. False if
 * it is smaller than in the first release that had it, or is of a later release than this. */
static inline bool take_sized(void *to, size_t size, size_t first_size, const void *from) {
    size_t given = from ? stated_size(from) : size;
    if (given < first_size || given > size) {
        return false;
    }
    if (from) {
        memcpy(to, from, given);
    }
    memcpy(to, &size, sizeof size);
    return true;
}

#endif
