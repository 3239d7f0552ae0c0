/* A qsort that can be cancelled. */
#ifndef OV2_BASE_SORT_H
#define OV2_BASE_SORT_H

#include "base/progress.h"

typedef int comparison(const void *a, const void *b);

/* As qsort, so equal items end in any order. False after a cancel, with the items shuffled. */
bool ov2_sort(void *items, size_t count, size_t size, comparison *compare, meter *own);

#endif
