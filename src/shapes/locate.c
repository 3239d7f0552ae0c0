/* Where a point is. In a polygon, that follows from the number of edges between it and a point
 * whose place is known. Both are taken as nudged left by e and up by e squared, so no case is
 * special. */
#include "exact/orient.h"
#include "shapes/figure.h"

enum {
    FEW_EDGES = 16 /* are quicker tried in turn than found in the tree */
};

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

static bool count_crossings(walk *self, item_run edges, item_run unused) {
    (void)unused;
    tally *state = (tally *)self;
    span path = {state->point, state->known};
    rect box = rect_of_ends(path.from, path.to);
    for (uint32_t i = edges.begin; i < edges.end; i++) {
        span edge = edge_of(state->shape, i);
        rect edge_box = rect_of_ends(edge.from, edge.to);
        if (!rects_meet(edge_box, box)) {
            continue;
        }
        int side = orient(edge.from, edge.to, path.from);
        if (side == 0 && rects_meet(edge_box, (rect){path.from, path.from})) {
            state->on_edge = true;
            return false;
        }
        state->inside ^=
            is_left(edge, side, 1) != is_left(edge, orient(edge.from, edge.to, path.to), 1) &&
            is_left(path, orient(path.from, path.to, edge.from), -1) !=
                is_left(path, orient(path.from, path.to, edge.to), -1);
    }
    return true;
}

static ov2_location locate_in_polygon(const figure *shape, ov2_vec2 point) {
    const placed_polygon *placed = &shape->polygon;
    const raster *cells = &placed->outline->cells;
    size_t cell = 0;
    if (placed->has_cells) {
        ov2_vec2 local = turned_back(minus(point, placed->place.origin), placed->place.axis);
        if (!is_rigid(&placed->place)) {
            local = (ov2_vec2){local.x / placed->place.scale.x, local.y / placed->place.scale.y};
        }
        cell = cell_at(cells, local);
        if (!(cells->states[cell] & CELL_HAS_EDGE)) {
            return (ov2_location)cells->states[cell];
        }
    }
    tally state = {{.visit = count_crossings},  shape, point,
                   {shape->box.low.x, point.y}, false, false};
    uint32_t count = corner_count(shape);
    if (placed->has_cells) {
        while (cells->states[cell] & CELL_CENTER_ON_EDGE) {
            cell--;
        }
        state.known = placed_point(&placed->place, center_of_cell(cells, cell));
        state.inside = cells->states[cell] & CELL_CENTER_INSIDE;
    }
    if (count <= FEW_EDGES) {
        count_crossings(&state.base, (item_run){0, count}, (item_run){0});
    } else {
        placed_tree edges = ov2_edge_tree(shape), path = ov2_segment_tree(point, state.known);
        ov2_walk(&state.base, &edges, &path);
    }
    return state.on_edge ? OV2_ON_BOUNDARY : state.inside ? OV2_INSIDE : OV2_OUTSIDE;
}

ov2_location ov2_figure_locate(const figure *shape, ov2_vec2 point) {
    if (!rects_meet(shape->box, (rect){point, point})) {
        return OV2_OUTSIDE;
    }
    if (shape->kind == FIGURE_POLYGON) {
        return locate_in_polygon(shape, point);
    }
    if (shape->kind == FIGURE_ROUND) {
        return (ov2_location)(1 + ov2_oval_reach_of_point(&shape->round, point));
    }
    ov2_relation relation = ov2_simplex_relation(&shape->small, &(simplex){1, {point, point}});
    return relation >= OV2_OVERLAPPING ? OV2_INSIDE : (ov2_location)relation;
}
