#include "support/pool.h"

#include "platform/huge_pages.h"
#include "support/list.h"

#include <stdlib.h>
#include <string.h>

struct pool {
    list blocks;
};

pool *pool_create(void) {
    return calloc(1, sizeof(pool));
}

bool pool_adopt(pool *memory, void *block) {
    void **slot = list_push(&memory->blocks, sizeof *slot);
    if (slot) {
        *slot = block;
    }
    return slot != NULL;
}

void *pool_allocate(pool *memory, size_t count, size_t item_size) {
    void *block = huge_page_calloc(count ? count : 1, item_size);
    if (block && !pool_adopt(memory, block)) {
        free(block);
        return NULL;
    }
    return block;
}

void *pool_copy(pool *memory, const void *items, size_t count, size_t item_size) {
    void *copy = pool_allocate(memory, count, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

char *pool_copy_text(pool *memory, const char *text) {
    return pool_copy(memory, text, strlen(text) + 1, 1);
}

void pool_release(pool *memory, const void *block) {
    void **blocks = memory->blocks.items;
    if (memory->blocks.count > 0 && blocks[memory->blocks.count - 1] == block) {
        free(blocks[--memory->blocks.count]);
    }
}

void pool_free(pool *memory) {
    if (!memory) {
        return;
    }
    void **blocks = memory->blocks.items;
    for (size_t i = 0; i < memory->blocks.count; i++) {
        free(blocks[i]);
    }
    free(blocks);
    free(memory);
}
