#include "polygon/raster.h"

#include "polygon/obb_tree.h"

enum {
    BORDER = 2, /* cells; the inner one may be near an edge */
    MOST_CELLS_ALONG = 1020
};

/* Edges are drawn this much wider, in cells. Half is for our rounding, and half is tolerance. */
static const double MARGIN = 0x1p-8;

/* The resolution: finer for more edges, but not so fine that drawing long edges is slow. */
static double cells_along(ov2_vec2 size, const ov2_vec2 *ends, size_t edge_count) {
    double length = 0, edges = (double)edge_count;
    for (size_t i = 0; i < edge_count; i++) {
        ov2_vec2 along = minus(ends[2 * i + 1], ends[2 * i]);
        length += fabs(along.x) / size.x + fabs(along.y) / size.y;
    }
    return BLOCK_SIDE *
           floor(lesser(lesser(24 * sqrt(edges), 80 * edges / length), MOST_CELLS_ALONG) /
                 BLOCK_SIDE);
}

/* An edge from its lower end to its upper, in units of cells or of blocks. */
typedef struct stroke {
    ov2_vec2 low, high;
} stroke;

/* Both ends are included. */
typedef struct line_range {
    size_t first, last;
} line_range;

static stroke stroke_of(const raster *cells, const ov2_vec2 ends[2], double scale) {
    ov2_vec2 from = scaled(in_cells(cells, ends[0]), scale),
             to = scaled(in_cells(cells, ends[1]), scale);
    return from.y < to.y ? (stroke){from, to} : (stroke){to, from};
}

static line_range lines_between(double a, double b) {
    return (line_range){(size_t)(lesser(a, b) - MARGIN), (size_t)(greater(a, b) + MARGIN)};
}

static line_range columns_in(stroke edge, size_t row) {
    ov2_vec2 low = edge.low, along = minus(edge.high, low);
    double bottom = (double)row - MARGIN, top = (double)row + 1 + MARGIN;
    double enters = bottom > low.y ? lesser((bottom - low.y) / along.y, 1) : 0;
    double leaves = top < edge.high.y ? greater((top - low.y) / along.y, 0) : 1;
    return lines_between(low.x + enters * along.x, low.x + leaves * along.x);
}

static bool is_clear_of_cell(ov2_vec2 end, ov2_vec2 center) {
    return largest_part(minus(end, center)) > 0.5 + 2 * MARGIN;
}

static void mark_cell(uint8_t *state, ov2_vec2 center, stroke edge, unsigned tag) {
    ov2_vec2 along = minus(edge.high, edge.low);
    double offset = fabs(cross(along, minus(center, edge.low))), size = fabs(along.x) + along.y;
    bool is_sole = !(*state & CELL_HAS_EDGE) && offset <= size / 2 &&
                   is_clear_of_cell(edge.low, center) && is_clear_of_cell(edge.high, center);
    *state =
        (uint8_t)((*state & ((1 << TAG_SHIFT) - 1)) | CELL_HAS_EDGE |
                  (offset <= MARGIN * size) * CELL_CENTER_ON_EDGE | is_sole * tag << TAG_SHIFT);
}

/* Flips the first centre that is right of the edge in each row it crosses. */
static void draw_edge(raster *cells, stroke edge, unsigned tag) {
    ov2_vec2 low = edge.low, along = minus(edge.high, low);
    line_range rows = lines_between(low.y, edge.high.y);
    for (size_t row = rows.first; row <= rows.last; row++) {
        uint8_t *states = cells->states + row * cells->side;
        double y = (double)row + 0.5;
        line_range columns = columns_in(edge, row);
        /* The outermost cells stay outside. */
        assert(row > 0 && row + 1 < cells->side && columns.first > 0 &&
               columns.last + 1 < cells->side);
        for (size_t column = columns.first; column <= columns.last; column++) {
            mark_cell(&states[column], (ov2_vec2){(double)column + 0.5, y}, edge, tag);
        }
        if (low.y <= y && y < edge.high.y) {
            states[(size_t)(low.x + (y - low.y) / along.y * along.x + 0.5)] ^= CELL_CENTER_INSIDE;
        }
    }
}

/* Counts each block's edges; or, once there is room, fills each block from its end. */
static void enter_edges(raster *cells, const ov2_vec2 *ends, size_t edge_count) {
    for (uint32_t i = 0; i < edge_count; i++) {
        stroke edge = stroke_of(cells, ends + 2 * (size_t)i, 1.0 / BLOCK_SIDE);
        line_range rows = lines_between(edge.low.y, edge.high.y);
        for (size_t row = rows.first; row <= rows.last; row++) {
            uint32_t *starts = cells->block_starts + row * (cells->side / BLOCK_SIDE);
            line_range columns = columns_in(edge, row);
            for (size_t column = columns.first; column <= columns.last; column++) {
                if (cells->block_edges) {
                    cells->block_edges[--starts[column]] = i;
                } else {
                    starts[column]++;
                }
            }
        }
    }
}

static bool list_edges(const ov2_allocator *allocator, raster *cells, const ov2_vec2 *ends,
                       size_t edge_count) {
    size_t blocks = cells->side * cells->side / BLOCK_SIDE / BLOCK_SIDE;
    if (!(cells->block_starts = ALLOCATE_ZEROED(allocator, uint32_t, blocks + 1))) {
        return false;
    }
    enter_edges(cells, ends, edge_count);
    for (size_t block = 1; block <= blocks; block++) {
        cells->block_starts[block] += cells->block_starts[block - 1];
    }
    if (!(cells->block_edges = ALLOCATE(allocator, uint32_t, cells->block_starts[blocks]))) {
        return false;
    }
    enter_edges(cells, ends, edge_count);
    return true;
}

bool ov2_build_raster(const ov2_allocator *allocator, raster *built, rect box, const ov2_vec2 *ends,
                      size_t edge_count) {
    ov2_vec2 size = minus(box.high, box.low);
    double along = cells_along(size, ends, edge_count);
    double tolerance = lesser(size.x, size.y) / along * MARGIN / 2;
    if (!(rounding_slack(rect_magnitude(box)) < tolerance) || tolerance < 0x1p-1000) {
        return true;
    }
    size_t side = (size_t)along + 2 * BORDER;
    *built =
        (raster){ALLOCATE_ZEROED(allocator, uint8_t, side * side),
                 side,
                 minus(box.low, scaled(size, BORDER / along)),
                 {along / size.x, along / size.y},
                 .tolerance = tolerance,
                 .farthest = lesser(tolerance / rounding_slack(1), 0x1p999) - rect_magnitude(box),
                 .last = (double)side - 1};
    if (!built->states) {
        return false;
    }
    for (size_t i = 0; i < edge_count; i++) {
        draw_edge(built, stroke_of(built, ends + 2 * i, 1), (unsigned)(i % EDGE_TAGS) + 1);
    }
    for (size_t cell = 1; cell < side * side; cell++) {
        built->states[cell] ^= built->states[cell - 1] & CELL_CENTER_INSIDE;
    }
    return list_edges(allocator, built, ends, edge_count);
}
