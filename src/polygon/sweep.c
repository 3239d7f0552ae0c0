/* A plane sweep, in the order of comes_before, keeps the edges that the sweep line meets in order
 * from below. Two that cross become neighbours first (Shamos and Hoey, "Geometric Intersection
 * Problems", 1976). In a true polygon they run right and left in turn, each such pair enclosing
 * interior; that is cut off as a convex piece whenever a corner would make it concave. */
#include "base/error.h"
#include "base/keys.h"
#include "exact/orient.h"
#include "polygon/polygon.h"

#include <stdlib.h>

/* The piece that is growing above an edge: where it starts, and on which edges. */
typedef struct open_piece {
    double left;
    uint32_t lower, upper;
} open_piece;

typedef struct sweep_edge {
    ov2_vec2 from, to;
    uint32_t edge;
} sweep_edge;

typedef struct sweeper {
    draft *rings;
    const draft_corner *corners;
    ov2_polygon *polygon;
    ov2_error *error;
    uint32_t *active;
    size_t active_count;
    open_piece *open; /* by lower edge */
    LIST(sweep_edge) starting;
    LIST(ov2_vec2) outline;
    bool wants_pieces;
    const draft_corner *misplaced; /* reported only if nothing crosses, which would explain it */
} sweeper;

static ov2_vec2 end_of(const sweeper *state, uint32_t edge) {
    return state->corners[state->corners[edge].next].at;
}

static bool runs_right(const sweeper *state, uint32_t edge) {
    return state->corners[edge].runs_right;
}

ALWAYS_INLINE sweep_edge left_to_right(const sweeper *state, uint32_t edge) {
    const draft_corner *start = &state->corners[edge], *end = &state->corners[start->next];
    return (sweep_edge){(start->runs_right ? start : end)->at,
                        (start->runs_right ? end : start)->at, edge};
}

/* 1 if the point is above the edge at that place in the order. Most that are on an edge are its
 * end, which the filter in orient could not decide. */
ALWAYS_INLINE int side_at(const sweeper *state, size_t place, ov2_vec2 point) {
    sweep_edge edge = left_to_right(state, state->active[place]);
    return same_point(edge.to, point) ? 0 : orient(edge.from, edge.to, point);
}

static ov2_status fail_on_edges(const sweeper *state, uint32_t a, uint32_t b, const char *verb) {
    const draft_corner *first = &state->corners[a], *second = &state->corners[b];
    if (make_key(first->ring, first->edge_number) > make_key(second->ring, second->edge_number)) {
        return fail_on_edges(state, b, a, verb);
    }
    return FAIL(state->error, OV2_ERROR_SHAPE,
                "the polygon %s itself: edge %zu of ring %zu %s edge %zu of ring %zu", verb,
                (size_t)first->edge_number, (size_t)first->ring, verb, (size_t)second->edge_number,
                (size_t)second->ring);
}

ALWAYS_INLINE ov2_status check_neighbours(const sweeper *state, size_t upper) {
    if (upper == 0 || upper >= state->active_count) {
        return OV2_OK;
    }
    sweep_edge a = left_to_right(state, state->active[upper - 1]);
    sweep_edge b = left_to_right(state, state->active[upper]);
    if (greater(a.from.y, a.to.y) <= lesser(b.from.y, b.to.y) || same_point(a.to, b.to)) {
        return OV2_OK;
    }
    bool crossing = orient(a.from, a.to, b.from) * orient(a.from, a.to, b.to) < 0 &&
                    orient(b.from, b.to, a.from) * orient(b.from, b.to, a.to) < 0;
    return crossing ? fail_on_edges(state, a.edge, b.edge, "crosses") : OV2_OK;
}

/* Round a point, a ring that does not cross itself arrives and leaves in turn. */
static ov2_status check_junction(const sweeper *state, item_run ending,
                                 const draft_corner *corner) {
    size_t starts = state->starting.count, count = starts + (ending.end - ending.begin);
    uint32_t last = 0;
    bool last_leaves = false;
    for (size_t i = 0; i <= count && count > 2; i++) {
        size_t place = i % count;
        uint32_t edge = place < starts ? state->starting.items[place].edge
                                       : state->active[ending.end - 1 - (place - starts)];
        bool leaves = runs_right(state, edge) == (place < starts);
        if (i > 0 && leaves == last_leaves &&
            state->corners[edge].ring == state->corners[last].ring) {
            return FAIL(state->error, OV2_ERROR_SHAPE,
                        "the polygon crosses itself at corner %zu of ring %zu",
                        (size_t)corner->number, (size_t)corner->ring);
        }
        last = edge;
        last_leaves = leaves;
    }
    return OV2_OK;
}

static int compare_slopes(const void *a, const void *b) {
    const sweep_edge *first = a, *second = b;
    int order = -orient(first->from, first->to, second->to);
    return order ? order : (first->edge > second->edge) - (first->edge < second->edge);
}

/* The edges that go on to the right of a point, from below. */
static bool list_starting(sweeper *state, const sorted_corner *here, size_t count,
                          item_run ending) {
    const ov2_allocator *allocator = &state->polygon->allocator;
    draft *rings = state->rings;
    ov2_vec2 at = here->at;
    bool ok = true;
    state->starting.count = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        uint32_t corner = here[i / 2].corner;
        sweep_edge edge = left_to_right(state, i % 2 ? corner : state->corners[corner].previous);
        ok &= !same_point(edge.from, at) || PUSH(allocator, &state->starting, edge);
    }
    for (size_t place = ending.begin; place < ending.end; place++) {
        sweep_edge edge = left_to_right(state, state->active[place]);
        if (!same_point(edge.to, at)) {
            ok &= PUSH(allocator, &state->starting, (sweep_edge){at, edge.to, edge.edge}) &&
                  PUSH(allocator, &rings->cuts,
                       make_key(edge.edge, (uint32_t)rings->cut_points.count)) &&
                  PUSH(allocator, &rings->cut_points, at);
        }
    }
    rings->has_coincident |= state->starting.count + (ending.end - ending.begin) > 2;
    sweep_edge *edges = state->starting.items;
    if (state->starting.count > 2) {
        qsort(edges, state->starting.count, sizeof *edges, compare_slopes);
    } else if (state->starting.count == 2 && compare_slopes(&edges[0], &edges[1]) > 0) {
        sweep_edge upper = edges[0];
        edges[0] = edges[1];
        edges[1] = upper;
    }
    return ok;
}

ALWAYS_INLINE ov2_vec2 point_at(const sweeper *state, uint32_t edge, double x) {
    ov2_vec2 start = state->corners[edge].at, end = end_of(state, edge);
    if (x == start.x || x == end.x) {
        return x == start.x ? start : end;
    }
    return (ov2_vec2){x, between(start, end, (x - start.x) / (end.x - start.x)).y};
}

static bool add_chain(sweeper *state, uint32_t first, double from_x, uint32_t last, double to_x) {
    const ov2_allocator *allocator = &state->polygon->allocator;
    bool ok = PUSH(allocator, &state->outline, point_at(state, first, from_x));
    for (uint32_t edge = first; edge != last; edge = state->corners[edge].next) {
        ok &= PUSH(allocator, &state->outline, end_of(state, edge));
    }
    return ok && PUSH(allocator, &state->outline, point_at(state, last, to_x));
}

/* Merges a chain that runs right with the one after it, which runs left, so that the hull has
 * little sorting to do. Returns the merged points, or NULL when out of memory. */
static ov2_vec2 *merge_outline(sweeper *state) {
    size_t count = state->outline.count;
    if (!RESERVE(&state->polygon->allocator, &state->outline, 2 * count)) {
        return NULL;
    }
    ov2_vec2 *points = state->outline.items, *merged = points + count;
    for (size_t i = 0, lower = 0, upper = count - 1; i < count; i++) {
        merged[i] = points[lower].x <= points[upper].x ? points[lower++] : points[upper--];
    }
    return merged;
}

/* The pairs of edges that enclose interior at the run, or around it if it is empty. */
static item_run pairs_at(item_run run) {
    return (item_run){run.begin / 2, (run.end + 1) / 2};
}

static bool close_pieces(sweeper *state, item_run pairs, double x) {
    ov2_polygon *polygon = state->polygon;
    for (size_t pair = pairs.begin; pair < pairs.end; pair++) {
        uint32_t lower = state->active[2 * pair], upper = state->active[2 * pair + 1];
        open_piece piece = state->open[lower];
        convex_part part;
        ov2_vec2 *points;
        state->outline.count = 0;
        if (piece.left < x && !(add_chain(state, piece.lower, piece.left, lower, x) &&
                                add_chain(state, upper, x, piece.upper, piece.left) &&
                                (points = merge_outline(state)) &&
                                ov2_add_convex(polygon, points, state->outline.count, &part) &&
                                PUSH(&polygon->allocator, &polygon->pieces, part))) {
            return false;
        }
    }
    return true;
}

/* The run of edges that end at the point or pass through it. */
ALWAYS_INLINE item_run find_ending(const sweeper *state, ov2_vec2 at) {
    uint32_t low = 0, high = (uint32_t)state->active_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        bool above = side_at(state, middle, at) > 0;
        low = above ? middle + 1 : low;
        high = above ? high : middle;
    }
    while (high < state->active_count && side_at(state, high, at) == 0) {
        high++;
    }
    return (item_run){low, high};
}

ALWAYS_INLINE item_run replace_edges(sweeper *state, item_run ending, ov2_vec2 at) {
    item_run started = {ending.begin, ending.begin + (uint32_t)state->starting.count};
    if (started.end != ending.end) {
        memmove(state->active + started.end, state->active + ending.end,
                (state->active_count - ending.end) * sizeof *state->active);
        state->active_count = state->active_count - ending.end + started.end;
    }
    /* The sweep line leaves every ring that it enters. */
    assert(state->active_count % 2 == 0 && state->active_count <= state->rings->corners.count);
    for (uint32_t place = started.begin; place < started.end; place++) {
        uint32_t edge = state->active[place] = state->starting.items[place - started.begin].edge;
        if (!state->misplaced && runs_right(state, edge) != (place % 2 == 0)) {
            const draft_corner *start = &state->corners[edge];
            state->misplaced =
                same_point(end_of(state, edge), at) ? &state->corners[start->next] : start;
            state->wants_pieces = false;
        }
    }
    return started;
}

/* Lists the edges that go on from a point, and checks how they meet there. */
static ov2_status check_point(sweeper *state, const sorted_corner *here, size_t count,
                              item_run ending) {
    const draft_corner *corner = &state->corners[here->corner];
    if (count == 1 && ending.end - ending.begin == 1 &&
        corner->runs_right == runs_right(state, corner->previous)) {
        /* As at most corners, one edge ends, the next starts, and nothing else is there. */
        uint32_t edge = corner->runs_right ? here->corner : corner->previous;
        state->starting.count = 0;
        return PUSH(&state->polygon->allocator, &state->starting, left_to_right(state, edge))
                   ? OV2_OK
                   : OV2_ERROR_MEMORY;
    }
    if (!list_starting(state, here, count, ending)) {
        return OV2_ERROR_MEMORY;
    }
    const sweep_edge *leaving = state->starting.items;
    for (size_t i = 1; i < state->starting.count; i++) {
        if (orient(here->at, leaving[i - 1].to, leaving[i].to) == 0) {
            return fail_on_edges(state, leaving[i - 1].edge, leaving[i].edge, "overlaps");
        }
    }
    return check_junction(state, ending, corner);
}

static ov2_status pass_point(sweeper *state, const sorted_corner *here, size_t count) {
    const draft_corner *corner = &state->corners[here->corner];
    item_run ending = find_ending(state, here->at);
    ov2_status status = check_point(state, here, count, ending);
    if (status != OV2_OK) {
        return status;
    }

    bool stays_convex =
        ending.end - ending.begin == 1 && state->starting.count == 1 &&
        orient(state->corners[corner->previous].at, here->at, end_of(state, here->corner)) >= 0;
    if (stays_convex) {
        state->open[state->starting.items[0].edge] = state->open[state->active[ending.begin]];
    } else if (state->wants_pieces && !close_pieces(state, pairs_at(ending), here->at.x)) {
        return OV2_ERROR_MEMORY;
    }
    item_run started = replace_edges(state, ending, here->at), pairs = pairs_at(started);
    for (size_t pair = pairs.begin; pair < pairs.end && !stays_convex; pair++) {
        uint32_t lower = state->active[2 * pair];
        state->open[lower] = (open_piece){here->at.x, lower, state->active[2 * pair + 1]};
    }
    status = check_neighbours(state, started.begin);
    return status == OV2_OK ? check_neighbours(state, started.end) : status;
}

static ov2_status pass_points(sweeper *state, const sorted_corner *order, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && same_point(order[end].at, order[first].at)) {
            end++;
        }
        ov2_status status = pass_point(state, order + first, end - first);
        if (status != OV2_OK) {
            return status;
        }
    }
    assert(state->active_count == 0);
    if (!state->misplaced) {
        return OV2_OK;
    }
    return FAIL(state->error, OV2_ERROR_SHAPE, "ring %zu%s at corner %zu",
                (size_t)state->misplaced->ring,
                state->misplaced->ring ? ", a hole, is outside the shell or inside another hole"
                                       : ", the shell, crosses itself or a hole",
                (size_t)state->misplaced->number);
}

ov2_status ov2_sweep(draft *rings, const sorted_corner *order, ov2_polygon *polygon,
                     ov2_error *error) {
    const ov2_allocator *allocator = &polygon->allocator;
    size_t count = rings->corners.count;
    sweeper state = {rings,
                     rings->corners.items,
                     polygon,
                     error,
                     ALLOCATE(allocator, uint32_t, count),
                     .open = ALLOCATE_ZEROED(allocator, open_piece, count),
                     .wants_pieces = rect_magnitude(polygon->box) <= LARGEST_MEASURED};
    ov2_status status =
        state.active && state.open ? pass_points(&state, order, count) : OV2_ERROR_MEMORY;
    ov2_release(allocator, state.active);
    ov2_release(allocator, state.open);
    ov2_release(allocator, state.starting.items);
    ov2_release(allocator, state.outline.items);
    return status;
}
