#include "polygon/polygon.h"

bool ov2_lay_out_hull_edges(ov2_polygon *polygon) {
    uint32_t count = polygon->hull.count;
    if (polygon->pieces.count != 1 || count > MOST_CORE_CORNERS) {
        return true;
    }
    uint32_t block_count = (count + EDGES_IN_A_BLOCK - 1) / EDGES_IN_A_BLOCK;
    edge_block *blocks = ALLOCATE(&polygon->allocator, edge_block, block_count);
    if (!blocks) {
        return false;
    }
    const ov2_vec2 *corners = polygon->convex_corners.items + polygon->hull.first;
    ov2_vec2 from = {0, 0}, normal = {0, 0};
    double square = 0;
    for (uint32_t i = 0; i < block_count * EDGES_IN_A_BLOCK; i++) {
        if (i < count) {
            from = corners[i];
            normal = unit(perpendicular(minus(from, corners[i + 1 < count ? i + 1 : 0])));
            square = greater(square, dot(from, from));
        }
        edge_block *block = &blocks[i / EDGES_IN_A_BLOCK];
        uint32_t lane = i % EDGES_IN_A_BLOCK;
        block->x[lane] = from.x;
        block->y[lane] = from.y;
        block->normal_x[lane] = normal.x;
        block->normal_y[lane] = normal.y;
    }
    polygon->hull_edges = (hull_edges){blocks, sqrt(square)};
    return true;
}
