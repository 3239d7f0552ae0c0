/* An edge that two triangles of a sheet share cancels out. The number of triangles over a point is
 * the winding number of the edges that are left, and a BSP along those gives cells that each have
 * one. Corners are snapped to a grid, so that edges cancel in spite of rounding. */
#include "audit/sheet_outlines.h"

#include "base/keys.h"

enum {
    GRID_BITS = 21, /* across the box; float32 has a few more */
    WORK_PER_EDGE = 256,
    LEAST_CELL_WORK = 1 << 20,
    MOST_CELL_CORNERS = 8, /* halving a cell with more halves the edges around it too */
    DEEPEST_CELL = 200
};

static const double CELL_BLUR = 0x1p-16; /* in steps of the grid */

void ov2_start_outlines(sheet_outlines *sheets, rect box, bool same_facing) {
    int exponent;
    frexp(largest_part(minus(box.high, box.low)), &exponent);
    sheets->step = ldexp(1, exponent - GRID_BITS);
    sheets->box = box;
    sheets->same_facing = same_facing;
    sheets->edges.count = 0;
}

static ov2_vec2 on_grid(const sheet_outlines *sheets, ov2_vec2 point) {
    ov2_vec2 offset = minus(point, sheets->box.low);
    return (ov2_vec2){floor(offset.x / sheets->step + 0.5), floor(offset.y / sheets->step + 0.5)};
}

bool ov2_add_to_outlines(sheet_outlines *sheets, const ov2_vec2 corners[3]) {
    bool is_clockwise = ring_area(corners, 3) < 0;
    for (int c = 0; c < 3; c++) {
        ov2_vec2 from = on_grid(sheets, corners[c]), to = on_grid(sheets, corners[(c + 1) % 3]);
        bool forwards = comes_before(from, to);
        ov2_vec2 low = forwards ? from : to, high = forwards ? to : from;
        outline_edge edge = {
            .ends = {(int32_t)low.x, (int32_t)low.y, (int32_t)high.x, (int32_t)high.y}};
        edge.gain.of[is_clockwise] = forwards != is_clockwise ? 1 : -1;
        if (!same_point(from, to) &&
            !PUSH_METERED(sheets->allocator, sheets->meter, &sheets->edges, edge)) {
            return false;
        }
    }
    return keep_going(sheets->meter, 3 * MEDIUM_WORK) && sheets->edges.count <= UINT32_MAX;
}

/* Lists the edges that do not cancel, in an order that comes from their ends alone. */
static bool cancel_edges(sheet_outlines *sheets) {
    outline_edge *edges = sheets->edges.items;
    size_t count = edges ? sheets->edges.count : 0;
    key_list order = {ALLOCATE(sheets->allocator, uint64_t, count), count, count};
    FOR_EACH_METERED (i, order.items ? count : 0, sheets->meter, 2 * LIGHT_WORK) {
        const int32_t *ends = edges[i].ends;
        uint64_t hash = hash_step(hash_step(1, make_key((uint32_t)ends[0], (uint32_t)ends[1])),
                                  make_key((uint32_t)ends[2], (uint32_t)ends[3]));
        order.items[i] = make_key(key_group(hash), (uint32_t)i);
    }
    bool ok = order.items && !has_stopped(sheets->meter) &&
              ov2_sort_keys_metered(sheets->allocator, sheets->meter, &order);
    sheets->parts.count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        outline_edge *one = &edges[key_member(order.items[i])];
        outline_edge *next = i + 1 < count ? &edges[key_member(order.items[i + 1])] : NULL;
        if (next && memcmp(one->ends, next->ends, sizeof one->ends) == 0) {
            next->gain.of[0] += one->gain.of[0];
            next->gain.of[1] += one->gain.of[1];
        } else if (one->gain.of[0] != 0 || one->gain.of[1] != 0) {
            ok = PUSH_METERED(sheets->allocator, sheets->meter, &sheets->parts,
                              (edge_part){key_member(order.items[i]), 0, 1});
        }
        ok = ok && keep_going(sheets->meter, MEDIUM_WORK);
    }
    ov2_release(sheets->allocator, order.items);
    return ok;
}

typedef struct outline_cutter {
    sheet_outlines *sheets;
    piece_list *pieces;
    double area; /* in squares of the grid */
    uint64_t seed;
    size_t work_left;
    bool failed;
} outline_cutter;

/* A convex piece of the plane, and the parts from `first` to the end, which are in it. */
typedef struct winding_cell {
    convex_polygon outline;
    size_t first;
    ov2_vec2 probe;
    layer_counts layers; /* at the probe */
    int level;
} winding_cell;

static ov2_vec2 end_of(const outline_edge *edge, size_t which) {
    return (ov2_vec2){edge->ends[2 * which], edge->ends[2 * which + 1]};
}

/* Uneven weights keep it off the lines of symmetry, where edges lie. */
static ov2_vec2 probe_within(const convex_polygon *outline) {
    ov2_vec2 middle = middle_of(outline->corners, outline->count);
    return between(between(middle, outline->corners[0], 0.1372), outline->corners[1], 0.0719);
}

/* Adds what the edge changes on the way between two points. */
static void cross_edge(const outline_edge *edge, ov2_vec2 from, ov2_vec2 to, layer_counts *layers) {
    ov2_vec2 a = end_of(edge, 0), b = end_of(edge, 1), way = minus(to, from);
    bool ends_left = cross(minus(b, a), minus(to, a)) > 0;
    if (ends_left != (cross(minus(b, a), minus(from, a)) > 0) &&
        (cross(way, minus(a, from)) > 0) != (cross(way, minus(b, from)) > 0)) {
        layers->of[0] += ends_left ? edge->gain.of[0] : -edge->gain.of[0];
        layers->of[1] += ends_left ? edge->gain.of[1] : -edge->gain.of[1];
    }
}

static void keep_if_wanted(outline_cutter *state, const winding_cell *piece) {
    const sheet_outlines *sheets = state->sheets;
    const int32_t *layers = piece->layers.of;
    double area = ring_area(piece->outline.corners, piece->outline.count);
    if (area <= 0 ||
        (sheets->same_facing ? layers[0] + layers[1] < 2 : layers[0] < 1 || layers[1] < 1)) {
        return;
    }
    state->area += area;
    convex_polygon placed = {.count = piece->outline.count};
    for (size_t c = 0; c < placed.count; c++) {
        placed.corners[c] = plus(sheets->box.low, scaled(piece->outline.corners[c], sheets->step));
    }
    state->failed |= !add_piece(sheets->allocator, sheets->meter, state->pieces, &placed);
}

static void cut_cell(outline_cutter *state, const winding_cell *whole);

static void enter_part(outline_cutter *state, const winding_cell *whole, linear_function line) {
    sheet_outlines *sheets = state->sheets;
    size_t end = sheets->parts.count, count = end - whole->first;
    winding_cell part = {.first = end, .layers = whole->layers, .level = whole->level + 1};
    clip_cell(&whole->outline, line, CELL_BLUR, &part.outline);
    state->work_left -=
        part.level > DEEPEST_CELL ? state->work_left : fewer(count + 8, state->work_left);
    state->failed = state->failed || !keep_going(sheets->meter, HEAVY_WORK / 2) ||
                    !RESERVE_METERED(sheets->allocator, sheets->meter, &sheets->parts, end + count);
    if (state->failed || state->work_left == 0 || part.outline.count < 3) {
        return;
    }
    part.probe = probe_within(&part.outline);
    double blur = CELL_BLUR * largest_part(line.slope);
    FOR_EACH_METERED (i, count, sheets->meter, MEDIUM_WORK / 2) {
        edge_part one = sheets->parts.items[whole->first + i];
        const outline_edge *edge = &sheets->edges.items[one.edge];
        cross_edge(edge, whole->probe, part.probe, &part.layers);
        double base = value_at(&line, end_of(edge, 0));
        double rise = value_at(&line, end_of(edge, 1)) - base;
        double first = base + rise * one.start, last = base + rise * one.end;
        if (greater(first, last) > blur) {
            one.start = first < 0 ? -base / rise : one.start;
            one.end = last < 0 ? -base / rise : one.end;
            sheets->parts.items[sheets->parts.count++] = one;
        }
    }
    cut_cell(state, &part);
    sheets->parts.count = end;
}

/* An edge lies on neither side of its own line, so each cut along one is rid of it. */
static void cut_cell(outline_cutter *state, const winding_cell *whole) {
    const sheet_outlines *sheets = state->sheets;
    const convex_polygon *outline = &whole->outline;
    size_t count = sheets->parts.count - whole->first;
    if (count == 0) {
        keep_if_wanted(state, whole);
        return;
    }
    const edge_part *chosen =
        &sheets->parts.items[whole->first + random_below(&state->seed, count)];
    const outline_edge *edge = &sheets->edges.items[chosen->edge];
    linear_function line = outline->count > MOST_CELL_CORNERS
                               ? left_of(outline->corners[0], outline->corners[outline->count / 2])
                               : left_of(end_of(edge, 0), end_of(edge, 1));
    enter_part(state, whole, line);
    enter_part(state, whole, reversed(line));
}

bool ov2_cut_outlines(sheet_outlines *sheets, piece_list *pieces, double *area, bool *is_done) {
    if (!cancel_edges(sheets)) {
        return false;
    }
    size_t earlier_pieces = pieces->ends.count, edges = sheets->parts.count;
    /* Loose triangles have no inner edges, and a BSP that can stop in covered cells suits them. */
    *is_done = false;
    if (edges > sheets->edges.count / 4 * 3) {
        return true;
    }
    outline_cutter state = {sheets, pieces, .seed = 1,
                            .work_left = LEAST_CELL_WORK + WORK_PER_EDGE * fewer(edges, 1 << 23)};
    /* The first probe is in a margin, which nothing covers. */
    winding_cell all = {.outline.count = 4, .probe = {-1.37, -1.19}};
    corners_of_rect(rect_grown((rect){{0, 0}, on_grid(sheets, sheets->box.high)}, 2),
                    all.outline.corners);
    cut_cell(&state, &all);
    *is_done = state.work_left > 0;
    *area = state.area * sheets->step * sheets->step;
    if (!*is_done) {
        keep_first_pieces(pieces, earlier_pieces);
    }
    return !state.failed && !has_stopped(sheets->meter);
}

void ov2_free_outlines(sheet_outlines *sheets) {
    ov2_release(sheets->allocator, sheets->edges.items);
    ov2_release(sheets->allocator, sheets->parts.items);
}
