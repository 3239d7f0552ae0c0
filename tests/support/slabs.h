/* Cuts the plane along upright lines, exactly: one through each corner and each crossing, and one
 * between every two. Every face, edge and point that the edges make is met by one of them. */
#ifndef TESTS_SLABS_H
#define TESTS_SLABS_H

#include "overlap2d/base.h"

typedef struct slab_edge {
    ov2_vec2 from, to;
    size_t owner;
} slab_edge;

/* Where an edge meets a line. An upright edge has a mark at each end. */
typedef struct mark {
    size_t owner;
    int winding; /* what passing it adds to the winding number just right of the line */
    int upright; /* 1 at the foot of an upright edge, -1 at its head */
    bool is_end; /* of the edge */
    bool level_with_next;
} mark;

/* The marks come from the bottom up. Returns whether to go on. */
typedef bool line_visitor(void *context, const mark *marks, size_t count, bool is_between);

typedef struct slab_job {
    const slab_edge *edges;
    size_t edge_count;
    /* Marks are true inside this window. Those under it may be level when they should not be, and
     * those over it may be missing. */
    ov2_vec2 low, high;
    bool refuse_crossings; /* else only edges of different owners may cross */
    line_visitor *visit;
    void *context;
} slab_job;

/* False if the visitor stopped it, or a crossing was refused. */
bool visit_slabs(const slab_job *job);

#endif
