/* Allocation through the caller's allocator. A failure is NULL or false, never an abort. */
#ifndef OV2_BASE_MEMORY_H
#define OV2_BASE_MEMORY_H

#include "base/progress.h"

/* A count of 0 still gives a block, so that NULL always means failure. */
void *ov2_allocate(const ov2_allocator *allocator, size_t count, size_t size);
void *ov2_allocate_filled(const ov2_allocator *allocator, size_t count, size_t size, int byte);
void ov2_release(const ov2_allocator *allocator, void *block);

#define ALLOCATE(allocator, type, count) ((type *)ov2_allocate(allocator, count, sizeof(type)))
#define ALLOCATE_ZEROED(allocator, type, count) \
    ((type *)ov2_allocate_filled(allocator, count, sizeof(type), 0))
#define ALLOCATE_NONES(allocator, count) \
    ((uint32_t *)ov2_allocate_filled(allocator, count, sizeof(uint32_t), 0xff))

/* The first write to each page of a new block is slow. These make those writes at once and count
 * them, for a block that is filled whole or in random order. They also fail after a cancel. */
void *ov2_allocate_paged(const ov2_allocator *allocator, meter *own, size_t count, size_t size);
void *ov2_allocate_paged_filled(const ov2_allocator *allocator, meter *own, size_t count,
                                size_t size, int byte);

#define PAGED(allocator, own, type, count) \
    ((type *)ov2_allocate_paged(allocator, own, count, sizeof(type)))
#define PAGED_ZEROED(allocator, own, type, count) \
    ((type *)ov2_allocate_paged_filled(allocator, own, count, sizeof(type), 0))
#define PAGED_NONES(allocator, own, count) \
    ((uint32_t *)ov2_allocate_paged_filled(allocator, own, count, sizeof(uint32_t), 0xff))

/* A growing array. Zeroed, it is empty; release its items when done. */
#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

typedef LIST(uint32_t) index_list;
typedef LIST(uint64_t) key_list;

/* Returns the larger block and sets its capacity; on failure, returns the old one unchanged. */
void *ov2_grow(const ov2_allocator *allocator, void *items, size_t *capacity, size_t wanted,
               size_t size);

/* Makes room for `wanted` items in all. */
#define RESERVE(allocator, list, wanted)                                                        \
    ((wanted) <= (list)->capacity ||                                                            \
     ((list)->items =                                                                           \
          ov2_grow(allocator, (list)->items, &(list)->capacity, wanted, sizeof *(list)->items), \
      (wanted) <= (list)->capacity))

#define PUSH(allocator, list, ...)                  \
    (RESERVE(allocator, list, (list)->count + 1) && \
     ((list)->items[(list)->count++] = (__VA_ARGS__), true))

/* The same three for a list that may grow to many megabytes, whose move is counted as work. */
void *ov2_grow_metered(const ov2_allocator *allocator, meter *own, void *items, size_t *capacity,
                       size_t wanted, size_t size);

#define RESERVE_METERED(allocator, own, list, wanted)                                            \
    ((wanted) <= (list)->capacity ||                                                             \
     ((list)->items = ov2_grow_metered(allocator, own, (list)->items, &(list)->capacity, wanted, \
                                       sizeof *(list)->items),                                   \
      (wanted) <= (list)->capacity))

#define PUSH_METERED(allocator, own, list, ...)                  \
    (RESERVE_METERED(allocator, own, list, (list)->count + 1) && \
     ((list)->items[(list)->count++] = (__VA_ARGS__), true))

#endif
