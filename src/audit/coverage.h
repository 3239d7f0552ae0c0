/* The area that lies under several layers of convex polygons, each spot counted once however deep
 * the heap on it. */
#ifndef OV2_AUDIT_COVERAGE_H
#define OV2_AUDIT_COVERAGE_H

#include "audit/convex_polygon.h"
#include "base/memory.h"
#include "base/progress.h"

/* Convex polygons, end to end. Zeroed, it is empty. */
typedef struct piece_list {
    LIST(ov2_vec2) corners;
    index_list ends; /* by piece */
} piece_list;

static inline bool add_piece(const ov2_allocator *allocator, meter *own, piece_list *pieces,
                             const convex_polygon *piece) {
    size_t first = pieces->corners.count, end = first + piece->count;
    if (end > UINT32_MAX || !RESERVE_METERED(allocator, own, &pieces->corners, end) ||
        !PUSH_METERED(allocator, own, &pieces->ends, (uint32_t)end)) {
        return false;
    }
    memcpy(pieces->corners.items + first, piece->corners, piece->count * sizeof *piece->corners);
    pieces->corners.count = end;
    return true;
}

static inline size_t start_of_piece(const piece_list *pieces, size_t piece) {
    return piece > 0 ? pieces->ends.items[piece - 1] : 0;
}

static inline void keep_first_pieces(piece_list *pieces, size_t count) {
    pieces->corners.count = start_of_piece(pieces, count);
    pieces->ends.count = count;
}

static inline void free_pieces(const ov2_allocator *allocator, piece_list *pieces) {
    ov2_release(allocator, pieces->corners.items);
    ov2_release(allocator, pieces->ends.items);
}

/* Clips a cell of a BSP. Corners that rounding alone tells apart would pile up where many edges
 * meet. */
static inline void clip_cell(const convex_polygon *whole, linear_function line, double blur,
                             convex_polygon *part) {
    clip_convex(whole, line, part);
    size_t kept = 0;
    for (size_t i = 0; i < part->count; i++) {
        ov2_vec2 step = minus(part->corners[i], part->corners[i + 1 < part->count ? i + 1 : 0]);
        if (fabs(step.x) + fabs(step.y) > blur) {
            part->corners[kept++] = part->corners[i];
        }
    }
    part->count = kept;
}

typedef struct cover {
    uint32_t first_corner, layer;
    uint16_t corner_count;
    uint16_t open_edges; /* a bit for each edge that may still cross the cell in hand */
} cover;

/* Zero it and set the first two members. It can be used again after each measure. */
typedef struct coverage {
    const ov2_allocator *allocator;
    meter *meter;
    LIST(ov2_vec2) corners;
    LIST(cover) covers;
    piece_list *pieces; /* gets the pieces of what is covered; may be NULL */
} coverage;

typedef struct covered {
    double area;
    ov2_vec2 place;  /* in the largest piece of it; some corner, if there is none */
    bool is_sampled; /* so that the area is an estimate, and the pieces are only some */
} covered;

/* At most CONVEX_CORNERS corners, either way round. */
bool ov2_add_cover(coverage *layers, const ov2_vec2 *corners, size_t count, uint32_t layer);

/* What at least `depth` (1 or 2) different layers cover, whatever order they were added in.
 * Forgets the polygons. */
bool ov2_measure_coverage(coverage *layers, int depth, covered *result);

void ov2_free_coverage(coverage *layers);

#endif
