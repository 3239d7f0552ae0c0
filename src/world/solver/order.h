/* Sorting bodies, so that no result depends on the order in which they were added. */
#ifndef OV2_WORLD_ORDER_H
#define OV2_WORLD_ORDER_H

#include "world/solver/layout.h"

typedef struct sort_entry {
    double major, minor;
    uint32_t number;
} sort_entry;

/* By major key, then minor. It is stable, and allocates only from the layout's pool. */
void ov2_sort_entries(layout *state, sort_entry *entries, size_t count);

/* Zeroed, from the layout's pool. NULL if memory runs out, which it notes. */
void *ov2_borrow(layout *state, size_t count, size_t size);
#define BORROW(state, type, count) ((type *)ov2_borrow(state, count, sizeof(type)))

/* Renumbers the bodies by where and what they are, with those that are not solid beyond the count.
 * Returns the count to give to ov2_restore_slots. Both forget all constraints. */
size_t ov2_sort_slots(layout *state);
void ov2_restore_slots(layout *state, size_t count);

/* In between those: gives bodies that are near each other slots that are, to spare the cache. */
void ov2_sort_slots_by_position(layout *state);

#endif
