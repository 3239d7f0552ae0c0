/* Public structs that start with their size, so that they can grow. */
#ifndef OV2_BASE_SIZED_H
#define OV2_BASE_SIZED_H

#include "base/scalar.h"

/* Copies a struct that starts with its size over defaults. False if that size is not one that this
 * version can take. */
static inline bool copy_sized(void *to, size_t to_size, const void *from) {
    size_t size;
    memcpy(&size, from, sizeof size);
    if (size != to_size) {
        return false;
    }
    memcpy(to, from, size);
    return true;
}

/* The same for a struct that has grown, whose members in the first release ended at `first_end`.
 * That release's size was this rounded up to the struct's alignment. On 32-bit targets the next
 * member can lie in that padding, so the padding is not copied. */
static inline bool copy_grown(void *to, size_t to_size, size_t first_end, size_t alignment,
                              const void *from) {
    assert(first_end < to_size);
    size_t size;
    memcpy(&size, from, sizeof size);
    if (size != (first_end + alignment - 1) / alignment * alignment) {
        return copy_sized(to, to_size, from);
    }
    memcpy(to, from, first_end);
    return true;
}

#endif
