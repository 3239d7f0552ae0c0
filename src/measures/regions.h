/* The search for the shortest move that nothing blocks. Moves not yet ruled out are kept as convex
 * regions. The shortest in any of them is tried, and if something blocks it, all the moves that the
 * same thing blocks are cut out of that region. The first move that works is the shortest. */
#ifndef OV2_MEASURES_REGIONS_H
#define OV2_MEASURES_REGIONS_H

#include "measures/blocker.h"

enum {
    REGION_CORNERS = 14
};

typedef struct region {
    ov2_vec2 corners[REGION_CORNERS], nearest;
    int count;
    double distance;
} region;

/* Set the items and a capacity of at least 4. When it is full, far regions are given up. */
typedef struct region_queue {
    region *items; /* a heap, nearest first */
    size_t capacity, count;
    double limit;   /* only shorter moves are wanted */
    double dropped; /* the least distance of a region that was given up */
} region_queue;

/* The limit is finite. */
void ov2_start_regions(region_queue *queue, rect moves, double limit);

/* False if none is left. */
bool ov2_take_region(region_queue *queue, region *next);

/* Puts back what lies outside a polygon; with no sides, gives the region up. Reorders the sides. */
void ov2_cut_region(region_queue *queue, const region *whole, half_plane *sides, int count);

#endif
