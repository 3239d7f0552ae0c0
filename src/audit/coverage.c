/* Cuts a cell along polygon edges chosen at random, until it is covered deeply enough or cannot
 * be. A heap therefore costs its outline, not its crossings. */
#include "audit/coverage.h"

typedef struct measure {
    coverage *layers;
    int depth;
    double blur; /* a distance that rounding could account for */
    uint64_t seed;
    covered result;
    double largest_piece;
    bool out_of_memory;
} measure;

/* A convex piece of the plane, and the covers from `first` to the end that may reach into it. */
typedef struct cell {
    convex outline;
    size_t first;
    uint32_t layer; /* one that covers all of it, or OV2_NONE */
} cell;

bool ov2_add_cover(coverage *layers, const ov2_vec2 *corners, size_t count, uint32_t layer) {
    size_t first = layers->corners.count;
    if (first > UINT32_MAX || !RESERVE(layers->allocator, &layers->corners, first + count)) {
        return false;
    }
    bool clockwise = ring_area(corners, count) < 0;
    for (size_t i = 0; i < count; i++) {
        layers->corners.items[first + i] = corners[clockwise ? count - 1 - i : i];
    }
    layers->corners.count += count;
    cover added = {(uint32_t)first, layer, (uint16_t)count, (uint16_t)((1u << count) - 1)};
    return PUSH(layers->allocator, &layers->covers, added);
}

static const ov2_vec2 *corners_of(const measure *state, cover polygon) {
    return state->layers->corners.items + polygon.first_corner;
}

static ramp edge_of(const measure *state, cover polygon, int edge) {
    const ov2_vec2 *corners = corners_of(state, polygon);
    return left_of(corners[edge], corners[edge + 1 < polygon.corner_count ? edge + 1 : 0]);
}

enum {
    SOME_ABOVE = 1,
    SOME_BELOW = 2
};

static unsigned sides_reached(const measure *state, const ramp *line, const ov2_vec2 *points,
                              size_t count) {
    double blur = state->blur * (fabs(line->slope.x) + fabs(line->slope.y));
    double low = 0, high = 0;
    for (size_t i = 0; i < count; i++) {
        double height = ramp_at(line, points[i]);
        low = lesser(low, height);
        high = greater(high, height);
    }
    return (high > blur ? SOME_ABOVE : 0) | (low < -blur ? SOME_BELOW : 0);
}

/* Closes the edges that have the whole outline inside them. False if one has it outside. */
static bool close_edges(const measure *state, cover *polygon, const convex *outline) {
    for (unsigned open = polygon->open_edges; open; open &= open - 1) {
        int edge = __builtin_ctz(open);
        ramp line = edge_of(state, *polygon, edge);
        unsigned sides = sides_reached(state, &line, outline->corners, outline->count);
        if (sides == SOME_BELOW) {
            return false;
        }
        /* An edge that is too short to have a direction has no sides, and is closed too. */
        polygon->open_edges &= (uint16_t) ~((sides & SOME_BELOW ? 0u : 1u) << edge);
    }
    return true;
}

static void count_piece(measure *state, const convex *outline) {
    double area = ring_area(outline->corners, outline->count);
    state->result.area += greater(area, 0);
    if (area > state->largest_piece) {
        state->largest_piece = area;
        state->result.place = middle_of(outline->corners, outline->count);
    }
}

static void measure_cell(measure *state, const cell *whole);

static void measure_part(measure *state, const cell *whole, ramp line) {
    coverage *layers = state->layers;
    size_t end = layers->covers.count;
    cell part = {.first = end, .layer = whole->layer};
    clip_convex(&whole->outline, line, &part.outline);
    if (!RESERVE(layers->allocator, &layers->covers, 2 * end - whole->first)) {
        state->out_of_memory = true;
        return;
    }
    bool deep_enough = false, two_layers = false;
    for (size_t i = whole->first; i < end && !deep_enough; i++) {
        cover polygon = layers->covers.items[i];
        if (polygon.layer == part.layer ||
            !(sides_reached(state, &line, corners_of(state, polygon), polygon.corner_count) & SOME_ABOVE) ||
            !close_edges(state, &polygon, &part.outline)) {
            continue;
        }
        if (polygon.open_edges == 0) {
            deep_enough = state->depth == 1 || part.layer != OV2_NONE;
            part.layer = polygon.layer;
        } else {
            layers->covers.items[layers->covers.count++] = polygon;
            two_layers |= polygon.layer != layers->covers.items[end].layer;
        }
    }
    if (deep_enough) {
        count_piece(state, &part.outline);
    } else if (layers->covers.count > end &&
               (state->depth == 1 || part.layer != OV2_NONE || two_layers)) {
        measure_cell(state, &part);
    }
    layers->covers.count = end;
}

static ramp choose_cut(measure *state, const cell *whole) {
    const convex *outline = &whole->outline;
    if (outline->count >= CONVEX_CORNERS - 1) {
        return left_of(outline->corners[0], outline->corners[outline->count / 2]);
    }
    size_t choices = state->layers->covers.count - whole->first;
    cover polygon = state->layers->covers.items[whole->first + random_below(&state->seed, choices)];
    int edge = (int)random_below(&state->seed, polygon.corner_count);
    while (!(polygon.open_edges >> edge & 1)) {
        edge = (edge + 1) % polygon.corner_count;
    }
    return edge_of(state, polygon, edge);
}

/* An open edge has the outline on both sides of it, so each cut closes it or drops its polygon. */
static void measure_cell(measure *state, const cell *whole) {
    ramp line = choose_cut(state, whole);
    measure_part(state, whole, line);
    measure_part(state, whole, reversed(line));
}

bool ov2_measure_coverage(coverage *layers, int depth, covered *result) {
    measure state = {layers, depth, .seed = 1};
    if (layers->corners.count > 0) {
        rect box = rect_around(layers->corners.items, layers->corners.count);
        state.result.place = layers->corners.items[0];
        state.blur = 0x1p-46 * greater(greater(-box.low.x, box.high.x), greater(-box.low.y, box.high.y));
        cell all = {{4, {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}}, 0,
                    OV2_NONE};
        measure_part(&state, &all, left_of(box.low, all.outline.corners[1]));
    }
    layers->corners.count = layers->covers.count = 0;
    *result = state.result;
    return !state.out_of_memory;
}

void ov2_free_coverage(coverage *layers) {
    ov2_release(layers->allocator, layers->corners.items);
    ov2_release(layers->allocator, layers->covers.items);
}
