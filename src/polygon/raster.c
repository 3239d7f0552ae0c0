#include "polygon/raster.h"

#include "polygon/tree.h"

enum {
    BORDER = 2, /* cells; the inner one may be near an edge */
    MOST_CELLS_ALONG = 1020
};

/* Edges are drawn this much wider, in cells. Half is for our rounding, and half is tolerance. */
static const double MARGIN = 0x1p-8;

/* More for more edges, but not so many that drawing long edges takes long. */
static double cells_along(ov2_vec2 size, const ov2_vec2 *ends, size_t edge_count) {
    double length = 0, edges = (double)edge_count;
    for (size_t i = 0; i < edge_count; i++) {
        ov2_vec2 along = minus(ends[2 * i + 1], ends[2 * i]);
        length += fabs(along.x) / size.x + fabs(along.y) / size.y;
    }
    return floor(lesser(lesser(16 * sqrt(edges), 64 * edges / length), MOST_CELLS_ALONG));
}

/* In cells, upwards. Flips the first centre that is right of the edge in each row it crosses. */
static void draw_edge(raster *cells, ov2_vec2 low, ov2_vec2 high) {
    ov2_vec2 along = minus(high, low);
    double near = MARGIN * (fabs(along.x) + along.y);
    for (size_t row = (size_t)(low.y - MARGIN); row <= (size_t)(high.y + MARGIN); row++) {
        uint8_t *states = cells->states + row * cells->side;
        double y = (double)row + 0.5, reach = 0.5 + MARGIN;
        double enters = y - reach > low.y ? lesser((y - reach - low.y) / along.y, 1) : 0;
        double leaves = y + reach < high.y ? greater((y + reach - low.y) / along.y, 0) : 1;
        double a = low.x + enters * along.x, b = low.x + leaves * along.x;
        size_t last = (size_t)(greater(a, b) + MARGIN);
        for (size_t column = (size_t)(lesser(a, b) - MARGIN); column <= last; column++) {
            ov2_vec2 center = {(double)column + 0.5, y};
            states[column] |= CELL_HAS_EDGE | (fabs(cross(along, minus(center, low))) <= near) *
                                                  CELL_CENTER_ON_EDGE;
        }
        if (low.y <= y && y < high.y) {
            states[(size_t)(low.x + (y - low.y) / along.y * along.x + 0.5)] ^= CELL_CENTER_INSIDE;
        }
    }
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
    *built = (raster){ALLOCATE_ZEROED(allocator, uint8_t, side * side),
                      side,
                      minus(box.low, scaled(size, BORDER / along)),
                      {along / size.x, along / size.y},
                      tolerance};
    if (!built->states) {
        return false;
    }
    for (size_t i = 0; i < edge_count; i++) {
        ov2_vec2 from = in_cells(built, ends[2 * i]), to = in_cells(built, ends[2 * i + 1]);
        draw_edge(built, from.y < to.y ? from : to, from.y < to.y ? to : from);
    }
    for (size_t cell = 1; cell < side * side; cell++) {
        built->states[cell] ^= built->states[cell - 1] & CELL_CENTER_INSIDE;
    }
    return true;
}
