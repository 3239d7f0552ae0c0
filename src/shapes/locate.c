/* Locates a point in a figure. In a polygon, that follows from the parity of the edges between it
 * and a point whose place is known. Both are taken as nudged left by e and up by e squared, a
 * symbolic perturbation that leaves no special case. */
#include "exact/orient.h"
#include "shapes/figure.h"

typedef struct tally {
    walk base;
    const figure *shape;
    ov2_vec2 point, known;
    bool inside, on_edge;
} tally;

/* The side of a line that a point on it is nudged to. */
static int nudged_side(span line) {
    return line.to.y != line.from.y ? (line.to.y > line.from.y ? 1 : -1)
                                    : (line.to.x > line.from.x ? 1 : -1);
}

static bool is_left(span line, int side, int nudge) {
    return (side ? side : nudge * nudged_side(line)) > 0;
}

ALWAYS_INLINE void count_crossing(tally *state, uint32_t index) {
    span path = {state->point, state->known}, edge = edge_of(state->shape, index);
    int side = orient(edge.from, edge.to, path.from),
        known_side = orient(edge.from, edge.to, path.to);
    if (side * known_side > 0 || same_point(edge.from, edge.to)) {
        return;
    }
    state->on_edge |=
        side == 0 && rects_meet(rect_of_ends(edge.from, edge.to), (rect){path.from, path.from});
    state->inside ^= is_left(edge, side, 1) != is_left(edge, known_side, 1) &&
                     is_left(path, orient(path.from, path.to, edge.from), -1) !=
                         is_left(path, orient(path.from, path.to, edge.to), -1);
}

static bool count_crossings(walk *self, item_run edges, item_run unused) {
    (void)unused;
    tally *state = (tally *)self;
    for (uint32_t i = edges.begin; i < edges.end; i++) {
        count_crossing(state, i);
    }
    return !state->on_edge;
}

/* The known point is a cell's centre: one in the same block if possible, whose edges are listed. */
static ov2_location locate_near_edges(const figure *shape, ov2_vec2 point, size_t cell) {
    const placed_polygon *placed = &shape->polygon;
    const raster *cells = &placed->outline->cells;
    tally state = {{.visit = count_crossings},  shape, point,
                   {shape->box.low.x, point.y}, false, false};
    size_t known = cell;
    if (placed->has_cells) {
        for (known |= cells->states[cell] & CELL_CENTER_ON_EDGE ? BLOCK_SIDE - 1 : 0;
             cells->states[known] & CELL_CENTER_ON_EDGE;) {
            known--;
        }
        state.known = placed_point(&placed->place, center_of_cell(cells, known));
        state.inside = cells->states[known] & CELL_CENTER_INSIDE;
    }
    if (placed->has_cells && known / BLOCK_SIDE == cell / BLOCK_SIDE) {
        const uint32_t *starts = cells->block_starts + block_of_cell(cells, cell);
        for (uint32_t i = starts[0]; i < starts[1]; i++) {
            count_crossing(&state, cells->block_edges[i]);
        }
    } else {
        placed_tree edges = ov2_edge_tree(shape), path = ov2_segment_tree(point, state.known);
        ov2_walk(&state.base, &edges, &path);
    }
    return state.on_edge ? OV2_ON_BOUNDARY : state.inside ? OV2_INSIDE : OV2_OUTSIDE;
}

static ov2_location locate_in_edge_cell(const figure *shape, ov2_vec2 point, size_t cell) {
    const ov2_polygon *outline = shape->polygon.outline;
    uint32_t index;
    if (!find_sole_edge(&outline->cells, cell, outline->corner_count, &index)) {
        return locate_near_edges(shape, point, cell);
    }
    span edge = edge_of(shape, index);
    return (ov2_location)(OV2_ON_BOUNDARY + inward_side(shape) * orient(edge.from, edge.to, point));
}

static ov2_location locate_in_polygon(const figure *shape, ov2_vec2 point) {
    const placed_polygon *placed = &shape->polygon;
    if (!placed->has_cells) {
        return locate_near_edges(shape, point, 0);
    }
    size_t cell = cell_under(placed, point);
    uint8_t state = placed->outline->cells.states[cell];
    return state & CELL_HAS_EDGE ? locate_in_edge_cell(shape, point, cell) : (ov2_location)state;
}

ov2_location ov2_locate_in_figure(const figure *shape, double x, double y) {
    ov2_vec2 point = {x, y};
    if (!rects_meet(shape->box, (rect){point, point})) {
        return OV2_OUTSIDE;
    }
    switch (shape->kind) {
    case FIGURE_POLYGON:
        return locate_in_polygon(shape, point);
    case FIGURE_ROUND:
        return (ov2_location)(1 + ov2_oval_reach_of_point(&shape->round, point));
    case FIGURE_ROUNDED:
        return (ov2_location)(1 + ov2_rounded_reach_of_point(&shape->rounded, point));
    case FIGURE_SMALL:
        break;
    }
    ov2_relation relation = ov2_simplex_relation(&shape->small, &(simplex){1, {point, point}});
    return relation >= OV2_OVERLAPPING ? OV2_INSIDE : (ov2_location)relation;
}

static __attribute__((noinline)) ov2_status locate_in_shape(const ov2_shape *shape, double x,
                                                            double y, ov2_location *location) {
    figure made;
    ov2_vec2 point = {x, y};
    ov2_status status = !location                 ? OV2_ERROR_ARGUMENT
                        : !is_finite_point(point) ? OV2_ERROR_NOT_FINITE
                                                  : ov2_figure(shape, &made, NULL);
    if (status == OV2_OK) {
        *location = ov2_figure_locate(&made, point);
    }
    return status;
}

ALWAYS_INLINE ov2_location locate_in_plain_cell(const ov2_shape *shape, double x, double y,
                                                size_t cell) {
    const ov2_polygon *outline = shape->as.polygon.outline;
    ov2_vec2 point = {x, y}, position = shape->as.polygon.position;
    uint32_t edge;
    if (!find_sole_edge(&outline->cells, cell, outline->corner_count, &edge)) {
        ov2_location location = OV2_OUTSIDE;
        locate_in_shape(shape, x, y, &location);
        return location;
    }
    ov2_vec2 from = plus(position, outline->corners[edge]);
    ov2_vec2 to = plus(position, outline->corners[outline->adjacency[edge].next]);
    return (ov2_location)(OV2_ON_BOUNDARY + orient(from, to, point));
}

ALWAYS_INLINE size_t plain_cell_under(const ov2_shape *shape, double x, double y) {
    return cell_at(&shape->as.polygon.outline->cells,
                   minus((ov2_vec2){x, y}, shape->as.polygon.position));
}

ov2_location ov2_locate_plainly(const ov2_shape *shape, double x, double y) {
    assert(is_plainly_placed(shape, 0) && isfinite(x) && isfinite(y));
    return locate_in_plain_cell(shape, x, y, plain_cell_under(shape, x, y));
}

/* Out of line, so that ov2_locate needs no stack frame. */
static __attribute__((noinline)) ov2_status
locate_by_edge(const ov2_shape *shape, double x, double y, size_t cell, ov2_location *location) {
    *location = locate_in_plain_cell(shape, x, y, cell);
    return OV2_OK;
}

/* Most points in a polygon that is not turned need only its raster. The sum of the coordinates is
 * there to turn away NaN and infinity. */
ov2_status ov2_locate(const ov2_shape *shape, ov2_vec2 point, ov2_location *location) {
    if (!location || !is_plainly_placed(shape, fabs(point.x + point.y))) {
        return locate_in_shape(shape, point.x, point.y, location);
    }
    size_t cell = plain_cell_under(shape, point.x, point.y);
    uint8_t state = shape->as.polygon.outline->cells.states[cell];
    if (state & CELL_HAS_EDGE) {
        return locate_by_edge(shape, point.x, point.y, cell, location);
    }
    *location = (ov2_location)state;
    return OV2_OK;
}
