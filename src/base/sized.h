/* Public structs that start with their size, so that they can grow. */
#ifndef OV2_BASE_SIZED_H
#define OV2_BASE_SIZED_H

#include "base/scalar.h"

/* Copies a struct that starts with its size over defaults. False if that size is not one that this
 * version can take. */
static inline bool copy_sized(void *to, size_t to_size, const void *from) {
    size_t size;
    memcpy(&size, from, sizeof size);
    /* When a struct grows, its earlier sizes become acceptable here too. */
    if (size != to_size) {
        return false;
    }
    memcpy(to, from, size);
    return true;
}

#endif
