/* The area that lies under several layers of convex polygons, each spot counted once however deep
 * the heap on it. */
#ifndef OV2_AUDIT_COVERAGE_H
#define OV2_AUDIT_COVERAGE_H

#include "audit/convex_polygon.h"
#include "base/memory.h"
#include "base/progress.h"

typedef struct cover {
    uint32_t first_corner, layer;
    uint16_t corner_count;
    uint16_t open_edges; /* a bit for each edge that may still cross the cell in hand */
} cover;

/* Zero it and set the first two members. It can be used again after each measure. */
typedef struct coverage {
    const ov2_allocator *allocator;
    meter *meter;
    LIST(ov2_vec2) corners;
    LIST(cover) covers;
} coverage;

typedef struct covered {
    double area;
    ov2_vec2 place; /* in the largest piece of it; some corner, if there is none */
} covered;

/* At most CONVEX_CORNERS corners, either way round. */
bool ov2_add_cover(coverage *layers, const ov2_vec2 *corners, size_t count, uint32_t layer);

/* What at least `depth` (1 or 2) different layers cover, whatever order they were added in.
 * Forgets the polygons. */
bool ov2_measure_coverage(coverage *layers, int depth, covered *result);

void ov2_free_coverage(coverage *layers);

#endif
