/* Culls the edges of two figures that cannot meet, by projecting both onto the line between their
 * centres. What is left of a figure is its front. */
#ifndef OV2_SHAPES_FRONTS_H
#define OV2_SHAPES_FRONTS_H

#include "shapes/figure.h"

enum {
    MOST_FRONT_EDGES = 16
};

/* Bit i stands for edge `first` + i. */
typedef struct edge_set {
    uint32_t first, bits;
} edge_set;

typedef struct fronts {
    uint32_t tips[2];  /* corners of the shells, each far out towards the other figure */
    bool has_edges;    /* each figure is one short ring, so the following is set */
    edge_set edges[2]; /* all that may meet the other; none only if the figures are disjoint */
} fronts;

fronts ov2_find_fronts(const figure *a, const figure *b);

#endif
