#include "index/block_pool.h"

#include <string.h>

typedef union block_header {
    union block_header *next; /* while spare */
    int size_bits;            /* while in use */
    max_align_t alignment;
} block_header;

static block_header *take(block_pool *store, size_t size) {
    int bits = 6;
    while ((size_t)1 << bits < size) {
        bits++;
    }
    block_header *block = store->spare[bits];
    if (block) {
        store->spare[bits] = block->next;
    } else if (!(block = ov2_allocate(store->source, 1, sizeof *block + ((size_t)1 << bits)))) {
        return NULL;
    }
    block->size_bits = bits;
    return block;
}

static void *resize(void *user, void *contents, size_t size) {
    block_pool *store = user;
    block_header *old = contents ? (block_header *)contents - 1 : NULL, *block = NULL;
    int old_bits = old ? old->size_bits : 0;
    if (size > 0) {
        if (old && size <= (size_t)1 << old_bits) {
            return contents;
        }
        if (!(block = take(store, size))) {
            return NULL;
        }
        if (old) {
            memcpy(block + 1, contents, (size_t)1 << old_bits);
        }
    }
    if (old) {
        old->next = store->spare[old_bits];
        store->spare[old_bits] = old;
    }
    return block ? block + 1 : NULL;
}

ov2_allocator ov2_pool_allocator(block_pool *store) {
    return (ov2_allocator){resize, store};
}

void ov2_block_pool_free(block_pool *store) {
    for (size_t bits = 0; bits < sizeof(size_t) * 8; bits++) {
        while (store->spare[bits]) {
            block_header *block = store->spare[bits];
            store->spare[bits] = block->next;
            ov2_release(store->source, block);
        }
    }
}
