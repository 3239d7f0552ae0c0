/* What flat sheets cover twice, found from their outlines, so that it costs the same however they
 * are cut into triangles. */
#ifndef OV2_AUDIT_SHEET_OUTLINES_H
#define OV2_AUDIT_SHEET_OUTLINES_H

#include "audit/coverage.h"

/* How many triangles lie over a point: those that wind one way, and those that wind the other. */
typedef struct layer_counts {
    int32_t of[2];
} layer_counts;

typedef struct outline_edge {
    int32_t ends[4];   /* x and y of each, on the grid; the lesser end is first */
    layer_counts gain; /* on crossing to its left */
} outline_edge;

/* The part of an edge that is in a cell, as shares of its length. */
typedef struct edge_part {
    uint32_t edge;
    double start, end;
} edge_part;

/* Zero it and set the first two members. It can be used again after each cut. */
typedef struct sheet_outlines {
    const ov2_allocator *allocator;
    meter *meter;
    bool same_facing;
    rect box;
    double step; /* of the grid */
    LIST(outline_edge) edges;
    LIST(edge_part) parts;
} sheet_outlines;

/* For triangles within the box. What is wanted lies under two of them if they face the same way,
 * and otherwise under one of each winding. */
void ov2_start_outlines(sheet_outlines *sheets, rect box, bool same_facing);
bool ov2_add_to_outlines(sheet_outlines *sheets, const ov2_vec2 corners[3]);

/* Adds what is wanted to the pieces. If few edges cancel, or the rest cross too often, it adds
 * none, and is not done. */
bool ov2_cut_outlines(sheet_outlines *sheets, piece_list *pieces, double *area, bool *is_done);

void ov2_free_outlines(sheet_outlines *sheets);

#endif
