/* Cuts a cell along polygon edges chosen at random, until it is covered deeply enough or cannot be.
 * So the cost of a heap grows with its outline, not with the crossings inside it. A weave of
 * slivers has n squared crossings on its outline; when the work runs out on one, only sampled cells
 * are followed. */
#include "audit/coverage.h"

#include "base/keys.h"

#include <float.h>

enum {
    WORK_PER_POLYGON = 256,
    LEAST_WORK = 1 << 18,
    SAMPLES = 1024,
    DEEPEST = 160 /* random cuts of 2^31 polygons stay well short of it */
};

typedef struct measure {
    coverage *layers;
    int depth;
    double blur; /* a distance that rounding could account for */
    uint64_t seed;
    covered result;
    double largest_piece;
    size_t work_left;
    double sample_area; /* that one sample stands for; 0 when every cell is followed */
    bool out_of_memory;
} measure;

/* A convex piece of the plane, and the covers from `first` to the end that may reach into it. */
typedef struct cell {
    convex_polygon outline;
    size_t first;
    uint32_t layer; /* one that covers all of it, or OV2_NONE */
    int level;
    size_t samples;
} cell;

/* Clipping leaves corners a rounding apart. The edge between them points anywhere, and would cut
 * the polygon in two. */
static convex_polygon without_specks(const ov2_vec2 *corners, size_t count) {
    rect box = rect_around(corners, count);
    double least = 0x1p-48 * rect_magnitude(box) * largest_part(minus(box.high, box.low));
    convex_polygon kept = {0};
    for (size_t i = 0; i < count; i++) {
        ov2_vec2 edge = minus(corners[i + 1 < count ? i + 1 : 0], corners[i]);
        kept.corners[kept.count] = corners[i];
        kept.count += dot(edge, edge) > least;
    }
    return kept;
}

bool ov2_add_cover(coverage *layers, const ov2_vec2 *corners, size_t count, uint32_t layer) {
    assert(count <= CONVEX_CORNERS);
    convex_polygon kept;
    if (count > 3) {
        kept = without_specks(corners, count);
        if (kept.count >= 3) {
            corners = kept.corners;
            count = kept.count;
        }
    }
    size_t first = layers->corners.count;
    if (!keep_going(layers->meter, 2 * MEDIUM_WORK) || first > UINT32_MAX ||
        !RESERVE_METERED(layers->allocator, layers->meter, &layers->corners, first + count)) {
        return false;
    }
    bool clockwise = ring_area(corners, count) < 0;
    size_t least = 0;
    for (size_t i = 1; i < count; i++) {
        least = comes_before(corners[i], corners[least]) ? i : least;
    }
    for (size_t i = 0; i < count; i++) {
        layers->corners.items[first + i] = corners[(least + (clockwise ? count - i : i)) % count];
    }
    layers->corners.count += count;
    cover added = {(uint32_t)first, layer, (uint16_t)count, (uint16_t)((1u << count) - 1)};
    return PUSH_METERED(layers->allocator, layers->meter, &layers->covers, added);
}

static const ov2_vec2 *corners_of(const measure *state, cover polygon) {
    return state->layers->corners.items + polygon.first_corner;
}

static linear_function edge_of(const measure *state, cover polygon, int edge) {
    const ov2_vec2 *corners = corners_of(state, polygon);
    return left_of(corners[edge], corners[edge + 1 < polygon.corner_count ? edge + 1 : 0]);
}

enum {
    SOME_ABOVE = 1,
    SOME_BELOW = 2
};

static unsigned sides_reached(const measure *state, const linear_function *line,
                              const ov2_vec2 *points, size_t count) {
    double blur = state->blur * (fabs(line->slope.x) + fabs(line->slope.y));
    double low = 0, high = 0;
    for (size_t i = 0; i < count; i++) {
        double height = value_at(line, points[i]);
        low = lesser(low, height);
        high = greater(high, height);
    }
    return (high > blur ? SOME_ABOVE : 0) | (low < -blur ? SOME_BELOW : 0);
}

/* Closes the edges that have the whole outline inside them. False if one has it outside. */
static bool close_edges(const measure *state, cover *polygon, const convex_polygon *outline) {
    for (unsigned open = polygon->open_edges; open; open &= open - 1) {
        int edge = __builtin_ctz(open);
        linear_function line = edge_of(state, *polygon, edge);
        unsigned sides = sides_reached(state, &line, outline->corners, outline->count);
        if (sides == SOME_BELOW) {
            return false;
        }
        /* An edge that is too short to have a direction has no sides, and is closed too. */
        polygon->open_edges &= (uint16_t) ~((sides & SOME_BELOW ? 0u : 1u) << edge);
    }
    return true;
}

static double area_of(const convex_polygon *outline) {
    return greater(ring_area(outline->corners, outline->count), 0);
}

static void count_piece(measure *state, const cell *piece) {
    const convex_polygon *outline = &piece->outline;
    double area = area_of(outline);
    state->result.area +=
        state->sample_area > 0 ? state->sample_area * (double)piece->samples : area;
    const coverage *layers = state->layers;
    state->out_of_memory |= layers->pieces && area > 0 &&
                            !add_piece(layers->allocator, layers->meter, layers->pieces, outline);
    if (area > state->largest_piece) {
        state->largest_piece = area;
        state->result.place = middle_of(outline->corners, outline->count);
    }
}

static void measure_cell(measure *state, const cell *whole);

static cell part_of(const measure *state, const cell *whole, linear_function line) {
    cell part = {
        .first = state->layers->covers.count, .layer = whole->layer, .level = whole->level + 1};
    clip_cell(&whole->outline, line, state->blur, &part.outline);
    return part;
}

static void measure_part(measure *state, const cell *whole, linear_function line, cell *part) {
    coverage *layers = state->layers;
    size_t end = layers->covers.count;
    state->work_left -= fewer(end - whole->first, state->work_left);
    bool followed = state->sample_area > 0 ? part->samples > 0 : state->work_left > 0;
    if (!followed || part->outline.count < 3 || part->level > DEEPEST ||
        !keep_going(layers->meter, HEAVY_WORK / 2)) {
        return;
    }
    if (!RESERVE_METERED(layers->allocator, layers->meter, &layers->covers,
                         2 * end - whole->first)) {
        state->out_of_memory = true;
        return;
    }
    bool deep_enough = false, two_layers = false;
    for (size_t i = whole->first; i < end && !deep_enough && keep_going(layers->meter, MEDIUM_WORK);
         i++) {
        cover polygon = layers->covers.items[i];
        if (polygon.layer == part->layer ||
            !(sides_reached(state, &line, corners_of(state, polygon), polygon.corner_count) &
              SOME_ABOVE) ||
            !close_edges(state, &polygon, &part->outline)) {
            continue;
        }
        if (polygon.open_edges == 0) {
            deep_enough = state->depth == 1 || part->layer != OV2_NONE;
            part->layer = polygon.layer;
        } else {
            layers->covers.items[layers->covers.count++] = polygon;
            two_layers |= polygon.layer != layers->covers.items[end].layer;
        }
    }
    if (deep_enough) {
        count_piece(state, part);
    } else if (layers->covers.count > end &&
               (state->depth == 1 || part->layer != OV2_NONE || two_layers)) {
        measure_cell(state, part);
    }
    layers->covers.count = end;
}

static linear_function choose_cut(measure *state, const cell *whole) {
    const convex_polygon *outline = &whole->outline;
    if (outline->count >= CONVEX_CORNERS - 1) {
        return left_of(outline->corners[0], outline->corners[outline->count / 2]);
    }
    size_t choices = state->layers->covers.count - whole->first;
    cover polygon = state->layers->covers.items[whole->first + random_below(&state->seed, choices)];
    assert(polygon.open_edges != 0);
    int edge = (int)random_below(&state->seed, polygon.corner_count);
    while (!(polygon.open_edges >> edge & 1)) {
        edge = (edge + 1) % polygon.corner_count;
    }
    return edge_of(state, polygon, edge);
}

/* An open edge has the outline on both sides of it, so each cut closes it or drops its polygon. */
static void measure_cell(measure *state, const cell *whole) {
    linear_function line = choose_cut(state, whole);
    cell left = part_of(state, whole, line), right = part_of(state, whole, reversed(line));
    if (whole->samples > 0) {
        /* Rounding at random keeps the estimate fair. */
        double share =
            area_of(&left.outline) / (area_of(&left.outline) + area_of(&right.outline) + DBL_MIN);
        double chance = (double)random_below(&state->seed, 1 << 24) / (1 << 24);
        left.samples = (size_t)(share * (double)whole->samples + chance);
        right.samples = whole->samples - left.samples;
    }
    measure_part(state, whole, line, &left);
    measure_part(state, whole, reversed(line), &right);
}

static void measure_box(measure *state, rect box, size_t samples) {
    cell all = {.outline.count = 4, .layer = OV2_NONE};
    corners_of_rect(box, all.outline.corners);
    linear_function floor = left_of(box.low, all.outline.corners[1]);
    cell same = part_of(state, &all, floor);
    same.samples = samples;
    state->sample_area = samples ? area_of(&all.outline) / (double)samples : 0;
    state->result.area = 0;
    measure_part(state, &all, floor, &same);
}

/* The cuts follow the covers' order, so it must come from their corners alone. The corners move
 * too, to be read in turn. */
static bool put_in_order(coverage *layers) {
    size_t count = layers->covers.count, corner_count = layers->corners.count;
    key_list order = {ALLOCATE(layers->allocator, uint64_t, count), count, count};
    cover *covers = ALLOCATE(layers->allocator, cover, count);
    ov2_vec2 *corners = ALLOCATE(layers->allocator, ov2_vec2, corner_count);
    bool ok = order.items && covers && corners;
    FOR_EACH_METERED (i, ok ? corner_count : 0, layers->meter, LIGHT_WORK) {
        corners[i] = layers->corners.items[i];
    }
    FOR_EACH_METERED (i, ok ? count : 0, layers->meter, MEDIUM_WORK) {
        covers[i] = layers->covers.items[i];
        uint64_t hash = hash_corners(corners + covers[i].first_corner, covers[i].corner_count);
        order.items[i] = make_key(key_group(hash), (uint32_t)i);
    }
    ok = ok && ov2_sort_keys_metered(layers->allocator, layers->meter, &order);
    for (uint32_t i = 0, used = 0; ok && i < count; i++) {
        cover next = covers[key_member(order.items[i])];
        memcpy(layers->corners.items + used, corners + next.first_corner,
               next.corner_count * sizeof *corners);
        next.first_corner = used;
        layers->covers.items[i] = next;
        used += next.corner_count;
        ok = keep_going(layers->meter, MEDIUM_WORK);
    }
    ov2_release(layers->allocator, order.items);
    ov2_release(layers->allocator, covers);
    ov2_release(layers->allocator, corners);
    return ok;
}

bool ov2_measure_coverage(coverage *layers, int depth, covered *result) {
    assert(depth == 1 || depth == 2);
    measure state = {layers, depth, .seed = 1};
    state.out_of_memory = layers->corners.count > 0 && !put_in_order(layers);
    if (layers->corners.count > 0 && !state.out_of_memory) {
        rect box = rect_around(layers->corners.items, layers->corners.count);
        state.result.place = layers->corners.items[0];
        state.blur = 0x1p-46 * rect_magnitude(box);
        state.work_left = LEAST_WORK + WORK_PER_POLYGON * layers->covers.count;
        size_t earlier_pieces = layers->pieces ? layers->pieces->ends.count : 0;
        measure_box(&state, box, 0);
        state.result.is_sampled = state.work_left == 0;
        if (state.result.is_sampled) {
            if (layers->pieces) {
                keep_first_pieces(layers->pieces, earlier_pieces);
            }
            double at_least = state.result.area;
            measure_box(&state, box, SAMPLES);
            state.result.area = greater(state.result.area, at_least);
        }
    }
    layers->corners.count = layers->covers.count = 0;
    *result = state.result;
    return !state.out_of_memory && !has_stopped(layers->meter);
}

void ov2_free_coverage(coverage *layers) {
    ov2_release(layers->allocator, layers->corners.items);
    ov2_release(layers->allocator, layers->covers.items);
}
