/* The search for the shortest move that nothing blocks. Moves not yet ruled out are kept as convex
 * cells of the plane of moves. The shortest in any of them is tried, and if something blocks it,
 * all the moves that the same thing blocks are cut out of that cell. The first move that works is
 * the shortest. */
#ifndef OV2_MEASURES_MOVE_CELLS_H
#define OV2_MEASURES_MOVE_CELLS_H

#include "measures/blocker.h"

enum {
    MOVE_CELL_CORNERS = 14
};

typedef struct move_cell {
    ov2_vec2 corners[MOVE_CELL_CORNERS], nearest;
    int count;
    double distance;
} move_cell;

/* Set the items and a capacity of at least 4. When it is full, far cells are given up. */
typedef struct move_cell_queue {
    move_cell *items; /* a priority queue, nearest first */
    size_t capacity, count;
    double limit;   /* only shorter moves are wanted */
    double dropped; /* the least distance of a cell that was given up */
} move_cell_queue;

/* The limit is finite. */
void ov2_start_move_cells(move_cell_queue *queue, rect moves, double limit);

/* False if none is left. */
bool ov2_take_move_cell(move_cell_queue *queue, move_cell *next);

/* Puts back what lies outside a polygon; with no sides, gives the cell up. Reorders the sides. */
void ov2_cut_move_cell(move_cell_queue *queue, const move_cell *whole, half_plane *sides,
                       int count);

#endif
