/* Gives each distinct row of doubles a number: 0 to the first, 1 to the next, and so on. */
#ifndef OV2_BASE_INTERNER_H
#define OV2_BASE_INTERNER_H

#include "base/memory.h"
#include "base/progress.h"

/* Zero it, then set the first three members. */
typedef struct interner {
    const ov2_allocator *allocator;
    meter *meter;
    size_t width; /* doubles in a row */
    size_t count;
    LIST(double) rows;
    uint32_t *slots;
    size_t slot_count;
} interner;

/* The row's number, a new one if need be; OV2_NONE when out of memory or cancelled. */
uint32_t ov2_intern(interner *table, const double *row);

/* The row's number, or OV2_NONE if it has none. */
uint32_t ov2_interned(const interner *table, const double *row);

void ov2_interner_free(interner *table);

#endif
