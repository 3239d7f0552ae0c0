/* Sets of triangles that defeat simple pair searches, for tests and benchmarks. */
#ifndef TESTS_CROWDS_H
#define TESTS_CROWDS_H

#include "overlap2d/base.h"
#include "tests/support/random.h"

#include <math.h>

typedef enum crowd_kind {
    CROWD_SHEET,   /* a mesh with no overlap */
    CROWD_FAN,     /* around one vertex, with no overlap */
    CROWD_SLIVERS, /* long, diagonal and side by side, with no overlap */
    CROWD_STACK,   /* copies of the two halves of a square */
    CROWD_HEAP,    /* large and random */
    CROWD_MIXED,   /* sizes spread 1000 to 1 */
    CROWD_CLUMPS,  /* small heaps, far apart */
    CROWD_KINDS
} crowd_kind;

static inline const char *crowd_name(crowd_kind kind) {
    static const char *const names[] = {"sheet", "fan",   "slivers", "stack",
                                        "heap",  "mixed", "clumps"};
    return names[kind];
}

static inline ov2_vec2 sheet_vertex(size_t column, size_t row, size_t side) {
    rng random = {row * 1000003 + column};
    ov2_vec2 vertex;
    vertex.x = ((double)column + random_real(&random, 0.2, 0.6)) / (double)(side + 1);
    vertex.y = ((double)row + random_real(&random, 0.2, 0.6)) / (double)(side + 1);
    return vertex;
}

/* One corner of triangle i of `count`. Most lie in the unit square. */
static inline ov2_vec2 crowd_corner(crowd_kind kind, size_t count, size_t i, size_t which) {
    size_t quad = i / 2, right = i % 2 ? which == 1 : which > 0,
           up = i % 2 ? which > 0 : which == 2;
    rng of_triangle = {i}, of_corner = {~(3 * i + which)};
    ov2_vec2 centre, offset;
    centre.x = random_real(&of_triangle, 0, 1);
    centre.y = random_real(&of_triangle, 0, 1);
    offset.x = random_real(&of_corner, 0, 1);
    offset.y = random_real(&of_corner, 0, 1);
    switch (kind) {
    case CROWD_SHEET: {
        size_t side = (size_t)ceil(sqrt((double)count / 2));
        return sheet_vertex(quad % side + right, quad / side + up, side);
    }
    case CROWD_FAN: {
        double angle = 6.283185307179586 * (double)((i + which) % count) / (double)count;
        ov2_vec2 rim = {0.5 + 0.5 * cos(angle), 0.5 + 0.5 * sin(angle)}, hub = {0.5, 0.5};
        return which == 2 ? hub : rim;
    }
    case CROWD_SLIVERS:
        centre.x = (double)(quad + right) / (double)count + 0.5 * (double)up;
        centre.y = 0.5 - (double)(quad + right) / (double)count + 0.5 * (double)up;
        return centre;
    case CROWD_STACK:
        offset.x = (double)right;
        offset.y = (double)up;
        return offset;
    case CROWD_MIXED: {
        double size = 0.001 * pow(1000, pow(random_real(&of_triangle, 0, 1), 6));
        centre.x += size * (offset.x - 0.5);
        centre.y += size * (offset.y - 0.5);
        return centre;
    }
    case CROWD_CLUMPS:
        offset.x += pow(4, (double)(i % 7));
        return offset;
    default:
        return offset;
    }
}

#endif
