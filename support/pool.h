/* Blocks of memory that are freed together. */
#ifndef SUPPORT_POOL_H
#define SUPPORT_POOL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct pool pool;

/* Every pointer returned here is NULL when out of memory, and only then. */
pool *pool_create(void);

/* Zeroed. */
void *pool_allocate(pool *memory, size_t count, size_t item_size);

void *pool_copy(pool *memory, const void *items, size_t count, size_t item_size);
char *pool_copy_text(pool *memory, const char *text);

/* Takes over a block from malloc, or NULL. On failure the block is still the caller's. */
bool pool_adopt(pool *memory, void *block);

/* Frees a block early, if it is the last that the pool was given. */
void pool_release(pool *memory, const void *block);

/* Accepts NULL. */
void pool_free(pool *memory);

#endif
