/* Random shapes of every kind, each with its outline worked out apart from the library. */
#ifndef TESTS_MEASURES_SPECIMEN_H
#define TESTS_MEASURES_SPECIMEN_H

#include "overlap2d/geometry.h"
#include "overlap2d/measures.h"
#include "tests/support/random.h"

enum {
    KINDS = OV2_ROUNDED_BOX,
    RIM_EDGES = 256 /* stand in for a round outline, from inside */
};

typedef struct specimen {
    ov2_shape shape;
    ov2_polygon *polygon;
    bool convex;
    double rim_error; /* how far the true outline may be outside the edges */
    size_t edge_count;
    ov2_vec2 edges[RIM_EDGES][2];
} specimen;

/* About 2 across, within `spread` of (0, 0). On the lattice, contacts are often exact. */
void draw_specimen(rng *random, ov2_shape_kind kind, double spread, bool lattice, specimen *made);

/* Its radius varies at random between 1 - depth and 1. The caller frees it. */
ov2_polygon *draw_star(rng *random, size_t count, double depth);

ov2_polygon *polygon_of(const ov2_vec2 *corners, size_t count);

ov2_relation relation_of(const ov2_shape *a, const ov2_shape *b);

double gap_to_edge(ov2_vec2 point, const ov2_vec2 edge[2]);

/* Whether the shape comes within the tolerance of the point, by the exact test. */
bool is_near(const ov2_shape *shape, ov2_vec2 point, double tolerance);

#endif
