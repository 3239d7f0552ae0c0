/* Least squares for points in a row that must keep their order and their distances. */
#ifndef OV2_WORLD_ISOTONIC_H
#define OV2_WORLD_ISOTONIC_H

#include "base/scalar.h"

typedef struct row_point {
    double at;      /* where it would like to be, and then where it is */
    double weight;  /* finite */
    double spacing; /* its least distance from the point before; 0 for the first */
    double low, high;
    /* The rest is scratch: the spacings up to it, and the block that ends with it. */
    double offset, block_at, block_weight;
    size_t block_start;
} row_point;

/* Exact, in linear time. Overwrites the limits. Where they leave no room, the high ones hold. */
void ov2_fit_row(row_point *points, size_t count);

#endif
