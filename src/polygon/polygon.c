/* Turns the caller's rings into a prepared polygon. */
#include "polygon/polygon.h"

#include "base/error.h"
#include "base/keys.h"
#include "exact/hull.h"
#include "exact/orient.h"

enum {
    MOST_CORNERS = 1 << 26,
    EDGES_IN_A_LEAF = 4
};

typedef struct given_rings {
    const ov2_vec2 *corners;
    const size_t *sizes;
    size_t count;
} given_rings;

bool ov2_add_convex(ov2_polygon *polygon, ov2_vec2 *points, size_t count, convex_part *part) {
    size_t first = polygon->convex_corners.count;
    if (!RESERVE(&polygon->allocator, &polygon->convex_corners, first + count + 1)) {
        return false;
    }
    part->first = (uint32_t)first;
    part->count = ov2_hull(points, count, polygon->convex_corners.items + first, &part->last);
    polygon->convex_corners.count += part->count;
    return true;
}

static ov2_status check_numbers(const given_rings *given, rect *box, ov2_error *error) {
    if (!given->corners || !given->sizes || given->count == 0) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "a polygon needs corners, ring sizes and a ring");
    }
    *box = EMPTY_RECT;
    for (size_t ring = 0, total = 0; ring < given->count; total += given->sizes[ring++]) {
        size_t size = given->sizes[ring];
        if (size < 3) {
            return FAIL(error, OV2_ERROR_SHAPE, "ring %zu has %zu corners; it needs three", ring,
                        size);
        }
        if (size > MOST_CORNERS - total) {
            return FAIL(error, OV2_ERROR_LIMIT, "a polygon may have %zu corners at most",
                        (size_t)MOST_CORNERS);
        }
        for (size_t i = 0; i < size; i++) {
            if (!is_finite_point(given->corners[total + i])) {
                return FAIL(error, OV2_ERROR_NOT_FINITE,
                            "corner %zu of ring %zu is NaN or infinite", i, ring);
            }
            *box = rect_with(*box, given->corners[total + i]);
        }
    }
    return OV2_OK;
}

static bool is_flat(const draft_corner *ring, size_t count) {
    for (size_t i = 2; i < count; i++) {
        if (orient(ring[0].at, ring[1].at, ring[i].at) != 0) {
            return false;
        }
    }
    return true;
}

/* Whether the lowest edge at the first point leaves it. The ring may be there more than once. */
static bool is_counter_clockwise(const draft_corner *ring, size_t count) {
    size_t first = 0;
    ov2_vec2 at = ring[0].at;
    for (size_t i = 1; i < count; i++) {
        if (comes_before(ring[i].at, at)) {
            first = i;
            at = ring[i].at;
        }
    }
    ov2_vec2 lowest = ring[(first + 1) % count].at;
    bool leaves = true;
    for (size_t i = first; i < count; i++) {
        for (int onwards = 0; onwards < 2 && same_point(ring[i].at, at); onwards++) {
            ov2_vec2 other = ring[(i + (onwards ? 1 : count - 1)) % count].at;
            if (orient(at, lowest, other) < 0) {
                lowest = other;
                leaves = onwards;
            }
        }
    }
    return leaves;
}

/* Into reserved room. False if the ring has no area. */
static bool add_ring(draft *rings, const ov2_vec2 *corners, uint32_t size, uint32_t number) {
    assert(rings->corners.count + size <= rings->corners.capacity);
    uint32_t first = (uint32_t)rings->corners.count, count = 0;
    draft_corner *ring = rings->corners.items + first;
    for (uint32_t i = 0; i < size; i++) {
        if (!same_point(corners[i], corners[i + 1 < size ? i + 1 : 0])) {
            ring[count++] =
                (draft_corner){corners[i], .ring = number, .number = i, .edge_number = i};
        }
    }
    if (is_flat(ring, count)) {
        return false;
    }
    bool backwards = is_counter_clockwise(ring, count) != (number == 0);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t after = i + 1 < count ? i + 1 : 0, before = (i > 0 ? i : count) - 1;
        ring[i].next = first + (backwards ? before : after);
        ring[i].previous = first + (backwards ? after : before);
        ring[i].edge_number = ring[backwards ? before : i].number;
        ring[i].runs_right = comes_before(ring[i].at, ring[backwards ? before : after].at);
    }
    rings->corners.count += count;
    return true;
}

/* Holes go in an order that keeps near ones together, so that the OBB tree is tight. */
static ov2_status make_draft(const given_rings *given, const ov2_polygon *polygon, draft *rings,
                             ov2_error *error) {
    const ov2_allocator *allocator = &polygon->allocator;
    size_t *starts = ALLOCATE(allocator, size_t, given->count), total = 0;
    key_list order = {0};
    bool ok = starts;
    for (uint32_t ring = 0; ok && ring < given->count; total += given->sizes[ring++]) {
        starts[ring] = total;
        uint32_t place = ring ? ov2_morton_code(given->corners[total], polygon->box) : 0;
        ok = PUSH(allocator, &order, make_key(place, ring));
    }
    ok = ok && ov2_sort_keys(allocator, &order) && RESERVE(allocator, &rings->corners, total);
    ov2_status status = ok ? OV2_OK : OV2_ERROR_MEMORY;
    for (size_t i = 0; i < order.count && status == OV2_OK; i++) {
        uint32_t ring = key_member(order.items[i]);
        if (!add_ring(rings, given->corners + starts[ring], (uint32_t)given->sizes[ring], ring) &&
            given->count > 1) {
            status = FAIL(error, OV2_ERROR_SHAPE, "ring %zu has no area", (size_t)ring);
        }
    }
    ov2_release(allocator, starts);
    ov2_release(allocator, order.items);
    return status;
}

/* The first of the sorted cuts that is on this edge or a later one. */
static size_t first_cut(const key_list *cuts, uint32_t edge) {
    size_t low = 0, high = cuts->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        bool later = key_group(cuts->items[middle]) < edge;
        low = later ? middle + 1 : low;
        high = later ? high : middle;
    }
    return low;
}

/* Returns the number of draft corners used. */
static uint32_t finish_ring(ov2_polygon *polygon, const draft *rings, uint32_t start) {
    uint32_t first = (uint32_t)polygon->corner_count, end = first, edge = start, used = 0;
    do {
        const draft_corner *from = &rings->corners.items[edge];
        size_t low = first_cut(&rings->cuts, edge), high = first_cut(&rings->cuts, edge + 1);
        polygon->corners[end++] = from->at;
        for (size_t i = low; i < high; i++) {
            uint64_t cut = rings->cuts.items[from->runs_right ? i : low + high - 1 - i];
            polygon->corners[end++] = rings->cut_points.items[key_member(cut)];
        }
        edge = from->next;
        used++;
    } while (edge != start);
    for (uint32_t i = first; i < end; i++) {
        polygon->adjacency[i] =
            (corner_adjacency){(i > first ? i : end) - 1, i + 1 < end ? i + 1 : first, i, end};
    }
    polygon->corner_count = end;
    return used;
}

static bool connect_coincident(ov2_polygon *polygon) {
    sorted_corner *order = ALLOCATE(&polygon->allocator, sorted_corner, polygon->corner_count);
    if (!order) {
        return false;
    }
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        order[i] = (sorted_corner){polygon->corners[i], i};
    }
    bool ok = ov2_sort_corners(&polygon->allocator, order, polygon->corner_count);
    for (size_t i = 1; ok && i < polygon->corner_count; i++) {
        if (same_point(order[i - 1].at, order[i].at)) {
            polygon->adjacency[order[i].corner].coincident =
                polygon->adjacency[order[i - 1].corner].coincident;
            polygon->adjacency[order[i - 1].corner].coincident = order[i].corner;
        }
    }
    ov2_release(&polygon->allocator, order);
    return ok;
}

static bool finish_rings(ov2_polygon *polygon, draft *rings) {
    size_t count = rings->corners.count + rings->cuts.count;
    polygon->corners = ALLOCATE(&polygon->allocator, ov2_vec2, count);
    polygon->adjacency = ALLOCATE(&polygon->allocator, corner_adjacency, count);
    if (!polygon->corners || !polygon->adjacency ||
        !ov2_sort_keys(&polygon->allocator, &rings->cuts)) {
        return false;
    }
    for (uint32_t start = 0; start < rings->corners.count;) {
        start += finish_ring(polygon, rings, start);
    }
    assert(polygon->corner_count == rings->corners.count + rings->cuts.count);
    return !rings->has_coincident || connect_coincident(polygon);
}

static bool index_edges(ov2_polygon *polygon, bool with_raster) {
    const ov2_allocator *allocator = &polygon->allocator;
    uint32_t count = (uint32_t)polygon->corner_count;
    /* Each ring, of three corners or more, is followed by its first corner again. */
    ov2_vec2 *points = ALLOCATE(allocator, ov2_vec2, count + count / 3);
    item_run *edges = ALLOCATE(allocator, item_run, count);
    bool ok = points && edges;
    for (uint32_t i = 0, at = 0; ok && i < count; i++) {
        uint32_t next = polygon->adjacency[i].next;
        edges[i] = (item_run){at, at + 2};
        points[at++] = polygon->corners[i];
        if (next < i) {
            points[at++] = polygon->corners[next];
        }
    }
    polygon->edge_tree = (obb_tree){NULL, count, EDGES_IN_A_LEAF};
    ok = ok && ov2_build_obb_tree(allocator, &polygon->edge_tree, points, edges, polygon->box) &&
         (!with_raster ||
          ov2_build_raster(allocator, &polygon->cells, polygon->box, points, edges, count));
    ov2_release(allocator, points);
    ov2_release(allocator, edges);
    return ok;
}

static bool index_pieces(ov2_polygon *polygon) {
    const ov2_allocator *allocator = &polygon->allocator;
    uint32_t count = (uint32_t)polygon->pieces.count;
    const ov2_vec2 *corners = polygon->convex_corners.items;
    convex_part *parts = ALLOCATE(allocator, convex_part, count);
    ov2_vec2 *points = ALLOCATE(allocator, ov2_vec2, polygon->convex_corners.count);
    item_run *runs = ALLOCATE(allocator, item_run, count);
    key_list order = {0};
    bool ok = parts && points && runs && RESERVE(allocator, &order, count);
    for (uint32_t i = 0; ok && i < count; i++) {
        parts[i] = polygon->pieces.items[i];
        ov2_vec2 middle = rect_center(rect_around(corners + parts[i].first, parts[i].count));
        order.items[order.count++] = make_key(ov2_morton_code(middle, polygon->box), i);
    }
    ok = ok && ov2_sort_keys(allocator, &order);
    for (uint32_t i = 0, at = 0; ok && i < count; at = runs[i++].end) {
        convex_part part = polygon->pieces.items[i] = parts[key_member(order.items[i])];
        memcpy(points + at, corners + part.first, part.count * sizeof *points);
        runs[i] = (item_run){at, at + part.count};
        polygon->area += ring_area(corners + part.first, part.count);
    }
    polygon->piece_tree = (obb_tree){NULL, count, 1};
    ok = ok && (count == 0 ||
                ov2_build_obb_tree(allocator, &polygon->piece_tree, points, runs, polygon->box));
    ov2_release(allocator, parts);
    ov2_release(allocator, points);
    ov2_release(allocator, runs);
    ov2_release(allocator, order.items);
    return ok;
}

/* Of sorted corners, or if `order` is NULL of the first that were given. */
static bool add_hull(ov2_polygon *polygon, const given_rings *given, const sorted_corner *order,
                     size_t count) {
    ov2_vec2 *points = ALLOCATE(&polygon->allocator, ov2_vec2, count);
    for (size_t i = 0; points && i < count; i++) {
        points[i] = order ? order[i].at : given->corners[i];
    }
    bool ok = points && ov2_add_convex(polygon, points, count, &polygon->hull);
    ov2_release(&polygon->allocator, points);
    return ok;
}

/* The hull and the sweep share one sort. */
static ov2_status sweep_draft(const given_rings *given, draft *rings, ov2_polygon *polygon,
                              ov2_error *error) {
    size_t count = rings->corners.count;
    sorted_corner *order = ALLOCATE(&polygon->allocator, sorted_corner, count);
    for (uint32_t i = 0; order && i < count; i++) {
        order[i] = (sorted_corner){rings->corners.items[i].at, i};
    }
    bool ok = order && ov2_sort_corners(&polygon->allocator, order, count) &&
              add_hull(polygon, given, order, count);
    ov2_status status = ok ? ov2_sweep(rings, order, polygon, error) : OV2_ERROR_MEMORY;
    ov2_release(&polygon->allocator, order);
    return status;
}

/* Frees the draft before the indexes are built, so that they can have its memory. */
static ov2_status trace_outline(const given_rings *given, ov2_polygon *polygon, ov2_error *error) {
    draft rings = {0};
    ov2_status status = make_draft(given, polygon, &rings, error);
    if (status == OV2_OK && rings.corners.count == 0) {
        status = add_hull(polygon, given, NULL, given->sizes[0]) ? OV2_OK : OV2_ERROR_MEMORY;
    } else if (status == OV2_OK &&
               (status = sweep_draft(given, &rings, polygon, error)) == OV2_OK) {
        status = finish_rings(polygon, &rings) ? OV2_OK : OV2_ERROR_MEMORY;
    }
    ov2_release(&polygon->allocator, rings.corners.items);
    ov2_release(&polygon->allocator, rings.cuts.items);
    ov2_release(&polygon->allocator, rings.cut_points.items);
    return status;
}

static ov2_status prepare(const given_rings *given, bool with_raster, ov2_polygon *polygon,
                          ov2_error *error) {
    ov2_status status = trace_outline(given, polygon, error);
    if (status != OV2_OK || polygon->corner_count == 0) {
        return status;
    }
    return index_pieces(polygon) && index_edges(polygon, with_raster) &&
                   ov2_lay_out_hull_edges(polygon)
               ? OV2_OK
               : OV2_ERROR_MEMORY;
}

static ov2_status create(given_rings given, bool with_raster, const ov2_allocator *allocator,
                         ov2_polygon **polygon, ov2_error *error) {
    if (!polygon) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the pointer for the polygon is NULL");
    }
    *polygon = NULL;
    ov2_polygon start = {.allocator = allocator ? *allocator : (ov2_allocator){0}};
    ov2_status status = check_numbers(&given, &start.box, error);
    if (status != OV2_OK) {
        return status;
    }
    ov2_polygon *made = ALLOCATE(&start.allocator, ov2_polygon, 1);
    if (made) {
        *made = start;
    }
    status = made ? prepare(&given, with_raster, made, error) : OV2_ERROR_MEMORY;
    if (status == OV2_OK) {
        *polygon = made;
        return OV2_OK;
    }
    ov2_polygon_free(made);
    return status == OV2_ERROR_MEMORY ? fail_for_memory(error) : status;
}

ov2_status ov2_polygon_create(const ov2_vec2 *corners, const size_t *ring_sizes, size_t ring_count,
                              const ov2_allocator *allocator, ov2_polygon **polygon,
                              ov2_error *error) {
    return create((given_rings){corners, ring_sizes, ring_count}, true, allocator, polygon, error);
}

ov2_status ov2_polygon_create_compact(const ov2_vec2 *corners, const size_t *ring_sizes,
                                      size_t ring_count, const ov2_allocator *allocator,
                                      ov2_polygon **polygon, ov2_error *error) {
    return create((given_rings){corners, ring_sizes, ring_count}, false, allocator, polygon, error);
}

void ov2_polygon_free(ov2_polygon *polygon) {
    if (!polygon) {
        return;
    }
    ov2_allocator allocator = polygon->allocator;
    void *blocks[] = {polygon->corners,
                      polygon->adjacency,
                      polygon->edge_tree.nodes,
                      polygon->cells.states,
                      polygon->cells.block_starts,
                      polygon->cells.block_edges,
                      polygon->pieces.items,
                      polygon->convex_corners.items,
                      polygon->piece_tree.nodes,
                      polygon->hull_edges.blocks,
                      polygon};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(&allocator, blocks[i]);
    }
}
