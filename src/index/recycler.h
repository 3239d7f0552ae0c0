/* An allocator that keeps the blocks given back to it, so that work which is repeated stops asking
 * the host for memory. For one thread. */
#ifndef OV2_INDEX_RECYCLER_H
#define OV2_INDEX_RECYCLER_H

#include "base/memory.h"

/* Zero it, then set the source. */
typedef struct recycler {
    const ov2_allocator *source;
    union block_header *spare[sizeof(size_t) * 8]; /* by the logarithm of their size */
} recycler;

ov2_allocator ov2_recycling_allocator(recycler *store);

/* Every block must have been given back. */
void ov2_recycler_free(recycler *store);

#endif
