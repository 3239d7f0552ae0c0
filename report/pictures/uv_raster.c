#include "report/pictures/uv_raster.h"

#include <stdlib.h>

const char *const tier_classes[TIER_COUNT] = {"clean", "note", "warning", "error"};

/* How many more triangles of each tier cover this pixel than the one to its left. */
typedef struct cell {
    int32_t change[TIER_COUNT];
} cell;

typedef struct raster {
    svg_frame frame;
    size_t width, height; /* each row has one more cell, for spans to end in */
    cell *cells;
} raster;

/* The first pixel whose sample is at or past a place. Samples are off-centre, so that round UVs do
 * not fall on them. */
static const double sample_offset = 0.4871;

static size_t pixel_from(double place, size_t most) {
    return (size_t)fmin(fmax(ceil(place - sample_offset), 0), (double)most);
}

/* Two triangles that share an edge get the same answer for it, so they leave no gap or overlap. */
static double crossing(const double *upper, const double *lower, double y) {
    return upper[0] + (lower[0] - upper[0]) * ((y - upper[1]) / (lower[1] - upper[1]));
}

static void order_by_y(const double **a, const double **b) {
    const double *first = *a;
    if ((*b)[1] < first[1]) {
        *a = *b;
        *b = first;
    }
}

static void add_triangle(raster *grid, const double *a, const double *b, const double *c,
                         uint8_t tier) {
    order_by_y(&a, &b);
    order_by_y(&b, &c);
    order_by_y(&a, &b);
    size_t middle = pixel_from(b[1] - grid->frame.y, grid->height);
    size_t end = pixel_from(c[1] - grid->frame.y, grid->height);
    for (size_t row = pixel_from(a[1] - grid->frame.y, grid->height); row < end; row++) {
        double y = grid->frame.y + (double)row + sample_offset;
        double one = crossing(a, c, y),
               other = row < middle ? crossing(a, b, y) : crossing(b, c, y);
        cell *cells = grid->cells + row * (grid->width + 1);
        cells[pixel_from(fmin(one, other) - grid->frame.x, grid->width)].change[tier]++;
        cells[pixel_from(fmax(one, other) - grid->frame.x, grid->width)].change[tier]--;
    }
}

static void put_tier(output *out, const raster *grid, int tier) {
    out_format(out, "<path class=\"sampled %s\" transform=\"translate(%g %g)\" d=\"M0 0",
               tier_classes[tier], grid->frame.x, grid->frame.y + 0.5);
    int32_t needed = tier == TIER_CLEAN ? 1 : 2;
    for (size_t row = 0; row < grid->height; row++) {
        int32_t depth = 0;
        for (size_t column = 0; column <= grid->width; column++) {
            bool was_inside = depth >= needed;
            for (int above = tier; above < TIER_COUNT; above++) {
                depth += grid->cells[row * (grid->width + 1) + column].change[above];
            }
            if (depth >= needed && !was_inside) {
                out_format(out, "M%zu %zu", column, row);
            } else if (depth < needed && was_inside) {
                out_format(out, "H%zu", column);
            }
        }
    }
    out_text(out, "\"/>\n");
}

bool put_uv_raster(output *out, svg_frame frame, const drawing *drawn, const uint8_t *tiers) {
    raster grid = {frame, (size_t)frame.width, (size_t)frame.height, NULL};
    grid.cells = calloc((grid.width + 1) * grid.height, sizeof(cell));
    if (!grid.cells) {
        return false;
    }
    const drawn_point *points = drawn->points.items;
    for (size_t i = 0; i < drawn->triangles.count; i++) {
        const uint32_t *corners = ((const drawn_triangle *)drawn->triangles.items)[i].corners;
        add_triangle(&grid, points[corners[0]].at, points[corners[1]].at, points[corners[2]].at,
                     tiers[i]);
    }
    for (int tier = TIER_CLEAN; tier < TIER_COUNT; tier++) {
        put_tier(out, &grid, tier);
    }
    free(grid.cells);
    return true;
}
