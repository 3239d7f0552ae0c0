/* A grid over a polygon, for point-in-polygon tests. Most cells are wholly inside or outside. For a
 * point in any other, it gives a near point whose side is known. */
#ifndef OV2_POLYGON_RASTER_H
#define OV2_POLYGON_RASTER_H

#include "polygon/obb_tree.h"

/* Bits of a cell's state. With none set, or only the second, it is an ov2_location. */
enum {
    CELL_HAS_EDGE = 1,
    CELL_CENTER_INSIDE = 2,
    CELL_CENTER_ON_EDGE = 4 /* or too near one to tell */
};

/* The other bits are a tag. If one edge runs right through the cell and no other is near, it is 1
 * more than that edge's number modulo EDGE_TAGS. Otherwise it is 0. */
enum {
    TAG_SHIFT = 3,
    EDGE_TAGS = 31
};

enum {
    BLOCK_SIDE = 4
};

/* The outermost cells are all outside. `states` is NULL if the polygon is compact, or too large or
 * too small for a raster. */
typedef struct raster {
    uint8_t *states;
    size_t side; /* cells along each */
    ov2_vec2 origin, cells_per_unit;
    double tolerance;   /* the states hold though edges and points move this far */
    double farthest;    /* and so though the polygon is moved this far, and rounded */
    double first, last; /* 0 and side - 1; to a constant, GCC would clamp with a branch */
    /* The edges near each square block of cells, block after block. */
    uint32_t *block_starts, *block_edges;
} raster;

/* Each edge is a run of two points. False when out of memory. */
bool ov2_build_raster(const ov2_allocator *allocator, raster *built, rect box,
                      const ov2_vec2 *points, const item_run *edges, size_t edge_count);

static inline ov2_vec2 in_cells(const raster *cells, ov2_vec2 point) {
    return (ov2_vec2){(point.x - cells->origin.x) * cells->cells_per_unit.x,
                      (point.y - cells->origin.y) * cells->cells_per_unit.y};
}

static inline size_t line_of_cells(const raster *cells, double at) {
    return (uint32_t)(int32_t)lesser(greater(at, cells->first), cells->last);
}

static inline size_t cell_at(const raster *cells, ov2_vec2 point) {
    assert(cells->states);
    ov2_vec2 at = in_cells(cells, point);
    return line_of_cells(cells, at.y) * cells->side + line_of_cells(cells, at.x);
}

static inline size_t block_of_cell(const raster *cells, size_t cell) {
    uint32_t side = (uint32_t)cells->side, row = (uint32_t)cell / side;
    return row / BLOCK_SIDE * (side / BLOCK_SIDE) + (cell - row * side) / BLOCK_SIDE;
}

/* The edge whose sides are the inside and the outside all over the cell, if there is one. */
static inline bool find_sole_edge(const raster *cells, size_t cell, size_t edge_count,
                                  uint32_t *edge) {
    uint32_t tag = cells->states[cell] >> TAG_SHIFT, matches = 0;
    *edge = tag - 1;
    if (tag == 0 || edge_count <= EDGE_TAGS) {
        return tag != 0;
    }
    const uint32_t *starts = cells->block_starts + block_of_cell(cells, cell);
    for (uint32_t i = starts[0]; i < starts[1]; i++) {
        bool match = cells->block_edges[i] % EDGE_TAGS == tag - 1;
        *edge = match ? cells->block_edges[i] : *edge;
        matches += match;
    }
    return matches == 1;
}

static inline ov2_vec2 center_of_cell(const raster *cells, size_t cell) {
    uint32_t row = (uint32_t)cell / (uint32_t)cells->side,
             column = (uint32_t)(cell - row * cells->side);
    return (ov2_vec2){cells->origin.x + (column + 0.5) / cells->cells_per_unit.x,
                      cells->origin.y + (row + 0.5) / cells->cells_per_unit.y};
}

#endif
