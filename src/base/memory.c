#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAGE_BYTES = 4096, /* or more */
    PAGE_WORK = 4 * HEAVY_WORK,
    LEAST_SLOW_BYTES = 1 << 22 /* from here on, a copy by realloc would hold up a cancel */
};

static void *resize(const ov2_allocator *allocator, void *block, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count ? count : 1, size, &bytes) || bytes > PTRDIFF_MAX) {
        return NULL;
    }
    if (allocator->resize) {
        return allocator->resize(allocator->user, block, bytes);
    }
    return realloc(block, bytes);
}

void *ov2_allocate(const ov2_allocator *allocator, size_t count, size_t size) {
    return resize(allocator, NULL, count, size);
}

void *ov2_allocate_filled(const ov2_allocator *allocator, size_t count, size_t size, int byte) {
    void *block = ov2_allocate(allocator, count, size);
    return block ? memset(block, byte, count * size) : NULL;
}

void *ov2_allocate_paged(const ov2_allocator *allocator, meter *own, size_t count, size_t size) {
    char *block = resize(allocator, NULL, count, size);
    for (size_t at = PAGE_BYTES; block && at < count * size; at += PAGE_BYTES) {
        if (!keep_going(own, PAGE_WORK)) {
            ov2_release(allocator, block);
            return NULL;
        }
        block[at] = 0;
    }
    return block;
}

void *ov2_allocate_paged_filled(const ov2_allocator *allocator, meter *own, size_t count,
                                size_t size, int byte) {
    void *block = ov2_allocate_paged(allocator, own, count, size);
    return block ? memset(block, byte, count * size) : NULL;
}

void ov2_release(const ov2_allocator *allocator, void *block) {
    if (!allocator->resize) {
        free(block);
    } else if (block) {
        allocator->resize(allocator->user, block, 0);
    }
}

static size_t next_capacity(size_t capacity, size_t wanted) {
    assert(wanted > capacity);
    size_t count = capacity + capacity / 2 + 16;
    return count < wanted ? wanted : count;
}

void *ov2_grow(const ov2_allocator *allocator, void *items, size_t *capacity, size_t wanted,
               size_t size) {
    size_t count = next_capacity(*capacity, wanted);
    void *grown = resize(allocator, items, count, size);
    if (!grown) {
        return items;
    }
    *capacity = count;
    return grown;
}

void *ov2_grow_metered(const ov2_allocator *allocator, meter *own, void *items, size_t *capacity,
                       size_t wanted, size_t size) {
    size_t bytes = *capacity * size;
    if (!own->shared || bytes < LEAST_SLOW_BYTES) {
        return ov2_grow(allocator, items, capacity, wanted, size);
    }
    size_t count = next_capacity(*capacity, wanted);
    char *grown = resize(allocator, NULL, count, size);
    for (size_t at = 0; grown && at < bytes && keep_going(own, PAGE_WORK); at += PAGE_BYTES) {
        memcpy(grown + at, (char *)items + at, fewer(bytes - at, PAGE_BYTES));
    }
    if (!grown || has_stopped(own)) {
        ov2_release(allocator, grown);
        return items;
    }
    ov2_release(allocator, items);
    *capacity = count;
    return grown;
}
