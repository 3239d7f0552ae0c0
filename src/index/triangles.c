#include "index/triangles.h"

#include "exact/orient.h"
#include "shapes/kernel.h"

static size_t test_triangles(const void *context, const item_pair *pairs, size_t count,
                             uint8_t *meets) {
    assert(count <= SEARCH_BATCH);
    const ov2_vec2 *corners = context;
    ov2_vec2 a[3 * SEARCH_BATCH], b[3 * SEARCH_BATCH];
    for (size_t i = 0; i < count; i++) {
        memcpy(a + 3 * i, corners + 3 * (size_t)pairs[i].a, 3 * sizeof *corners);
        memcpy(b + 3 * i, corners + 3 * (size_t)pairs[i].b, 3 * sizeof *corners);
    }
    return ov2_packed_interiors_meet(a, b, count, meets) * EXACT_PAIR_WORK;
}

/* Along an edge of the model. A triangle that only touches the line is not on its far side. */
static size_t cut_triangles(const void *context, uint32_t model, size_t choice,
                            const uint32_t *items, size_t count, uint8_t *sides) {
    const ov2_vec2 *corners = context;
    ov2_vec2 from = corners[3 * (size_t)model + choice % 3];
    ov2_vec2 to = corners[3 * (size_t)model + (choice + 1) % 3];
    size_t slow = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned reached = 0;
        for (size_t c = 0; c < 3; c++) {
            ov2_vec2 corner = corners[3 * (size_t)items[i] + c];
            bool on_edge = same_point(corner, from) || same_point(corner, to);
            int side = on_edge ? 0 : tallied_orient(from, to, corner, &slow);
            reached |= (side > 0 ? SIDE_LEFT : 0) | (side < 0 ? SIDE_RIGHT : 0);
        }
        sides[i] = (uint8_t)reached;
    }
    return slow * 2 * MEDIUM_WORK;
}

search_items ov2_triangle_items(const ov2_vec2 *corners, const aabb *boxes) {
    return (search_items){boxes, corners, test_triangles, cut_triangles};
}
