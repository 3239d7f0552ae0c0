/* The edges of a small convex polygon, laid out for the separating axis test on vectors. */
#ifndef OV2_POLYGON_HULL_EDGES_H
#define OV2_POLYGON_HULL_EDGES_H

#include "overlap2d/shapes.h"

enum {
    EDGES_IN_A_BLOCK = 4,
    /* The test's work grows as the square of this. Beyond it, the general routines catch up. */
    MOST_CORE_CORNERS = 32
};

/* Where each edge starts, and its unit normal. The last edge is repeated to fill its block. */
typedef struct edge_block {
    double x[EDGES_IN_A_BLOCK], y[EDGES_IN_A_BLOCK];
    double normal_x[EDGES_IN_A_BLOCK], normal_y[EDGES_IN_A_BLOCK];
} edge_block;

typedef struct hull_edges {
    edge_block *blocks; /* NULL unless the polygon is convex and has few corners */
    double reach;       /* of the farthest corner from (0, 0) */
} hull_edges;

/* Sets the polygon's `hull_edges`, once it has its hull and pieces. False when out of memory. */
bool ov2_lay_out_hull_edges(ov2_polygon *polygon);

#endif
