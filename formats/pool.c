#include "formats/pool.h"

#include "formats/list.h"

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
    void *block = calloc(count ? count : 1, item_size);
    if (block && !pool_adopt(memory, block)) {
        free(block);
        return NULL;
    }
    return block;
}

char *pool_copy_text(pool *memory, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = pool_allocate(memory, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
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
