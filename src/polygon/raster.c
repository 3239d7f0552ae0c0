#include "polygon/raster.h"

#include "base/keys.h"

enum {
    BORDER = 2, /* cells; the inner one may be near an edge */
    MOST_CELLS_ALONG = 1020,
    OFFSET_UNIT = 1 << 30, /* so fine that a row's roundings add up to far less than the margin */
    STATE_BITS = (1 << TAG_SHIFT) - 1 /* all but the tag */
};

/* Edges are drawn this much wider, in cells. Half is for our rounding, and half is tolerance. */
static const double MARGIN = 0x1p-8;

/* The resolution: finer for more edges, but not so fine that drawing long edges is slow. A smooth
 * outline is short, and so leaves nearly all cells clear on a coarser grid. */
static double cells_along(ov2_vec2 size, const ov2_vec2 *points, const item_run *runs,
                          size_t edge_count) {
    double length = 0, edges = (double)edge_count;
    for (size_t i = 0; i < edge_count; i++) {
        ov2_vec2 along = minus(points[runs[i].begin + 1], points[runs[i].begin]);
        length += fabs(along.x) / size.x + fabs(along.y) / size.y;
    }
    double wanted = 12 * sqrt(edges) + lesser(12 * sqrt(edges), 30 * length);
    return BLOCK_SIDE *
           floor(lesser(lesser(wanted, 80 * edges / length), MOST_CELLS_ALONG) / BLOCK_SIDE);
}

/* An edge, in cells. */
typedef struct stroke {
    ov2_vec2 low, high; /* its lower end and its upper */
    double left, right;
    double run;   /* across, for each row up; 0 if it is level */
    double width; /* the size of that; infinite if it is level */
} stroke;

/* Both ends are included. */
typedef struct line_range {
    int32_t first, last;
} line_range;

ALWAYS_INLINE stroke stroke_of(const raster *cells, const ov2_vec2 ends[2]) {
    bool rises = ends[0].y < ends[1].y;
    ov2_vec2 low = in_cells(cells, ends[!rises]), high = in_cells(cells, ends[rises]);
    double run = low.y < high.y ? (high.x - low.x) / (high.y - low.y) : 0;
    return (stroke){low,
                    high,
                    lesser(low.x, high.x),
                    greater(low.x, high.x),
                    run,
                    low.y < high.y ? fabs(run) : INFINITY};
}

ALWAYS_INLINE line_range lines_between(double low, double high) {
    return (line_range){(int32_t)(low - MARGIN), (int32_t)(high + MARGIN)};
}

/* The columns that the edge comes near, in the rows that reach so far from a middle. */
ALWAYS_INLINE line_range columns_in(const stroke *edge, double middle, double reach) {
    double x = edge->low.x + (middle - edge->low.y) * edge->run;
    double spread = (reach + MARGIN) * edge->width;
    return lines_between(lesser(greater(x - spread, edge->left), edge->right),
                         greater(lesser(x + spread, edge->right), edge->left));
}

ALWAYS_INLINE void mark_cells(raster *cells, const stroke *edge, unsigned tag) {
    ov2_vec2 low = edge->low, along = minus(edge->high, low);
    /* An offset is how far left of the edge a centre is, in whole numbers. The edge's line meets
     * the cell if that is within half a unit. */
    ov2_vec2 rate = scaled(along, OFFSET_UNIT / greater(fabs(along.x) + along.y, 0x1p-60));
    const int64_t step = (int64_t)rate.y, half = OFFSET_UNIT / 2;
    const int64_t near = (int64_t)(MARGIN * OFFSET_UNIT);
    line_range rows = lines_between(low.y, edge->high.y);
    uint8_t *states = cells->states + (size_t)rows.first * cells->side;
    double y = rows.first + 0.5;
    for (int32_t row = rows.first; row <= rows.last; row++, y++, states += cells->side) {
        line_range columns = columns_in(edge, y, 0.5);
        /* The outermost cells stay outside. */
        assert(row > 0 && (size_t)row + 1 < cells->side && columns.first > 0 &&
               (size_t)columns.last + 1 < cells->side);
        int64_t offset = (int64_t)(rate.x * (y - low.y) - rate.y * (columns.first + 0.5 - low.x));
        for (int32_t column = columns.first; column <= columns.last; column++, offset -= step) {
            unsigned state = states[column];
            unsigned marks = offset >= -half && offset <= half ? tag << TAG_SHIFT : 0;
            marks = state & CELL_HAS_EDGE ? 0 : marks;
            marks |= offset >= -near && offset <= near ? CELL_CENTER_ON_EDGE : 0;
            states[column] = (uint8_t)((state & STATE_BITS) | CELL_HAS_EDGE | marks);
        }
    }
}

/* An edge that ends in a cell, or nearly does, does not run right through it. */
static void untag_around(raster *cells, ov2_vec2 corner) {
    ov2_vec2 at = in_cells(cells, corner);
    line_range rows = lines_between(at.y - MARGIN, at.y + MARGIN);
    line_range columns = lines_between(at.x - MARGIN, at.x + MARGIN);
    for (int32_t row = rows.first; row <= rows.last; row++) {
        uint8_t *states = cells->states + (size_t)row * cells->side;
        states[columns.first] &= STATE_BITS;
        states[columns.last] &= STATE_BITS;
    }
}

/* Flips the first centre that is above the edge in each column whose middle it crosses. A middle at
 * its left end is crossed, and one at its right end is not. */
ALWAYS_INLINE void flip_centers(raster *cells, const stroke *edge) {
    int32_t column = (int32_t)edge->left;
    column += column + 0.5 < edge->left;
    double x = column + 0.5;
    if (x < edge->right) {
        ov2_vec2 low = edge->low, along = minus(edge->high, low);
        double slope = along.y / along.x, y = low.y + (x - low.x) * slope + 0.5;
        for (; column + 0.5 < edge->right; column++) {
            cells->states[(size_t)(int32_t)y * cells->side + (size_t)column] ^= CELL_CENTER_INSIDE;
            y += slope;
        }
    }
}

/* Carries the flips up into a row. Going a row at a time lets the compiler use vectors. */
static void carry_flips(uint8_t *restrict row, const uint8_t *restrict below, size_t side) {
#pragma GCC unroll 4
    for (size_t column = 0; column < side; column++) {
        row[column] ^= below[column] & CELL_CENTER_INSIDE;
    }
}

/* Adds keys of (block, edge), and counts each block's edges. */
ALWAYS_INLINE bool note_blocks(const ov2_allocator *allocator, raster *cells, const stroke *edge,
                               uint32_t number, key_list *visits) {
    line_range rows = lines_between(edge->low.y, edge->high.y);
    uint32_t across = (uint32_t)cells->side / BLOCK_SIDE;
    for (uint32_t row = (uint32_t)rows.first / BLOCK_SIDE; row <= (uint32_t)rows.last / BLOCK_SIDE;
         row++) {
        line_range columns = columns_in(edge, (row + 0.5) * BLOCK_SIDE, 0.5 * BLOCK_SIDE);
        uint32_t last = row * across + (uint32_t)columns.last / BLOCK_SIDE;
        for (uint32_t block = row * across + (uint32_t)columns.first / BLOCK_SIDE; block <= last;
             block++) {
            if (!PUSH(allocator, visits, make_key(block, number))) {
                return false;
            }
            cells->block_starts[block]++;
        }
    }
    return true;
}

/* Turns each block's count into its start, as it fills the block from its end. */
static bool list_edges(const ov2_allocator *allocator, raster *cells, size_t blocks,
                       const key_list *visits) {
    if (!(cells->block_edges = ALLOCATE(allocator, uint32_t, visits->count))) {
        return false;
    }
    uint32_t *starts = cells->block_starts, total = 0;
#pragma GCC unroll 4
    for (size_t block = 0; block <= blocks; block++) {
        starts[block] = total += starts[block];
    }
    for (size_t i = 0; i < visits->count; i++) {
        cells->block_edges[--starts[key_group(visits->items[i])]] = key_member(visits->items[i]);
    }
    return true;
}

static bool draw_edges(const ov2_allocator *allocator, raster *built, const ov2_vec2 *points,
                       const item_run *edges, size_t edge_count) {
    size_t side = built->side, blocks = side * side / BLOCK_SIDE / BLOCK_SIDE;
    built->states = ALLOCATE_ZEROED(allocator, uint8_t, side * side);
    built->block_starts = ALLOCATE_ZEROED(allocator, uint32_t, blocks + 1);
    /* A copy, which the compiler can tell that no store to a cell changes. */
    raster cells = *built;
    key_list visits = {0};
    bool ok = cells.states && cells.block_starts &&
              RESERVE(allocator, &visits, edge_count + 2 * side); /* enough for a smooth outline */
    for (uint32_t i = 0; ok && i < edge_count; i++) {
        stroke edge = stroke_of(&cells, points + edges[i].begin);
        mark_cells(&cells, &edge, i % EDGE_TAGS + 1);
        flip_centers(&cells, &edge);
        ok = note_blocks(allocator, &cells, &edge, i, &visits);
    }
    for (size_t i = 0; ok && i < edge_count; i++) {
        untag_around(&cells, points[edges[i].begin]);
    }
    for (size_t row = 1; ok && row < side; row++) {
        carry_flips(cells.states + row * side, cells.states + (row - 1) * side, side);
    }
    ok = ok && list_edges(allocator, built, blocks, &visits);
    ov2_release(allocator, visits.items);
    return ok;
}

bool ov2_build_raster(const ov2_allocator *allocator, raster *built, rect box,
                      const ov2_vec2 *points, const item_run *edges, size_t edge_count) {
    ov2_vec2 size = minus(box.high, box.low);
    double along = cells_along(size, points, edges, edge_count);
    double tolerance = lesser(size.x, size.y) / along * MARGIN / 2;
    if (!(rounding_slack(rect_magnitude(box)) < tolerance) || tolerance < 0x1p-1000) {
        return true;
    }
    size_t side = (size_t)along + 2 * BORDER;
    *built =
        (raster){NULL,
                 side,
                 minus(box.low, scaled(size, BORDER / along)),
                 {along / size.x, along / size.y},
                 .tolerance = tolerance,
                 .farthest = lesser(tolerance / rounding_slack(1), 0x1p999) - rect_magnitude(box),
                 .last = (double)side - 1};
    return draw_edges(allocator, built, points, edges, edge_count);
}
