/* What a prepared polygon holds. All of it is in the polygon's own coordinates. */
#ifndef OV2_POLYGON_POLYGON_H
#define OV2_POLYGON_POLYGON_H

#include "overlap2d/shapes.h"
#include "polygon/hull_edges.h"
#include "polygon/obb_tree.h"
#include "polygon/raster.h"

/* Beyond this size, products of four coordinates overflow, and nothing is measured. */
#define LARGEST_MEASURED 1e75

/* Edge i runs from corner i to the next, with the interior on its left. Where rings touch, each has
 * a corner. */
typedef struct corner_adjacency {
    uint32_t previous, next;
    uint32_t coincident; /* the next corner at this point, in a cycle; most often itself */
    uint32_t ring_end;   /* where the next ring starts */
} corner_adjacency;

/* A range of `convex_corners`, as ov2_hull leaves it. */
typedef struct convex_part {
    uint32_t first, count, last;
} convex_part;

struct ov2_polygon {
    ov2_allocator allocator;
    rect box;
    double area;         /* of the pieces */
    size_t corner_count; /* 0 if there is no area; then only the hull is set */
    ov2_vec2 *corners;
    corner_adjacency *adjacency;
    obb_tree edge_tree;
    raster cells;
    LIST(ov2_vec2) convex_corners;
    convex_part hull;
    LIST(convex_part) pieces; /* they tile it, to within rounding; none beyond LARGEST_MEASURED */
    obb_tree piece_tree;
    hull_edges hull_edges;
};

/* A corner of the rings as they were given, less repeats, and wound as above. */
typedef struct draft_corner {
    ov2_vec2 at;
    uint32_t previous, next;
    uint32_t ring, number, edge_number; /* the caller's, for messages */
    bool runs_right;                    /* it comes before the next */
} draft_corner;

typedef struct draft {
    LIST(draft_corner) corners;
    key_list cuts; /* (edge, place in `cut_points`), where another corner lies within an edge */
    LIST(ov2_vec2) cut_points;
    bool has_coincident;
} draft;

typedef struct sorted_corner {
    ov2_vec2 at;
    uint32_t corner;
} sorted_corner;

/* corner_sort.c. Sorts by place, and keeps the order of those at one place. False when out of
 * memory. */
bool ov2_sort_corners(const ov2_allocator *allocator, sorted_corner *corners, size_t count);

/* Adds the hull of the points, which it sorts, to `convex_corners`. False when out of memory. */
bool ov2_add_convex(ov2_polygon *polygon, ov2_vec2 *points, size_t count, convex_part *part);

/* Checks that the rings make a polygon, notes where they touch, and cuts it into pieces. `order` is
 * their corners, sorted. Leaves the message for OV2_ERROR_MEMORY to the caller. */
ov2_status ov2_sweep(draft *rings, const sorted_corner *order, ov2_polygon *polygon,
                     ov2_error *error);

#endif
