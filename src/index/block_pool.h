/* An allocator that keeps the blocks given back to it, so that work which is repeated stops asking
 * the host for memory. For one thread. */
#ifndef OV2_INDEX_BLOCK_POOL_H
#define OV2_INDEX_BLOCK_POOL_H

#include "base/memory.h"

/* Zero it, then set the source. */
typedef struct block_pool {
    const ov2_allocator *source;
    union block_header *spare[sizeof(size_t) * 8]; /* by the logarithm of their size */
} block_pool;

ov2_allocator ov2_pool_allocator(block_pool *store);

/* Every block must have been given back. */
void ov2_block_pool_free(block_pool *store);

#endif
