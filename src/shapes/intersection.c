/* The corners of what two simplices share are the corners of either that lie in the other, and the
 * points where edges properly cross. Exact tests choose and order them; only crossings round. */
#include "exact/orient.h"
#include "shapes/shape.h"
#include "shapes/simplex.h"

typedef struct corner {
    ov2_vec2 at;
    unsigned edges; /* a bit for each edge that it lies on: three of A's, then three of B's */
} corner;

typedef struct corner_set {
    corner items[6];
    size_t count;
} corner_set;

static int edge_count(const simplex *shape) {
    return shape->count == 3 ? 3 : shape->count - 1;
}

static int side_of_edge(const simplex *shape, int edge, ov2_vec2 point) {
    return orient(shape->corners[edge], shape->corners[(edge + 1) % 3], point);
}

static unsigned edges_through(const simplex *shape, ov2_vec2 point) {
    unsigned edges = 0;
    for (int edge = 0; edge < edge_count(shape); edge++) {
        edges |= (unsigned)(side_of_edge(shape, edge, point) == 0) << edge;
    }
    return edges;
}

static void add_covered_corners(corner_set *found, const simplex *a, const simplex *b,
                                const simplex *owner) {
    for (int i = 0; i < owner->count; i++) {
        simplex point = ov2_simplex(&owner->corners[i], 1);
        bool wanted = ov2_simplex_relation(owner == a ? b : a, &point) != OV2_DISJOINT;
        for (size_t k = 0; k < found->count; k++) {
            wanted &= !same_point(found->items[k].at, owner->corners[i]);
        }
        if (wanted) {
            ov2_vec2 at = owner->corners[i];
            found->items[found->count++] =
                (corner){at, edges_through(a, at) | edges_through(b, at) << 3};
        }
    }
}

static bool straddles(const simplex *a, int a_edge, const simplex *b, int b_edge) {
    return side_of_edge(a, a_edge, b->corners[b_edge]) *
               side_of_edge(a, a_edge, b->corners[(b_edge + 1) % 3]) <
           0;
}

static void add_crossings(corner_set *found, const simplex *a, const simplex *b) {
    for (int i = 0; i < edge_count(a); i++) {
        for (int j = 0; j < edge_count(b); j++) {
            if (straddles(a, i, b, j) && straddles(b, j, a, i)) {
                ov2_vec2 at = ov2_line_crossing(a->corners[i], a->corners[(i + 1) % 3],
                                                b->corners[j], b->corners[(j + 1) % 3]);
                /* Two triangles share a hexagon at most. */
                assert(found->count < 6);
                found->items[found->count++] = (corner){at, 1u << i | 8u << j};
            }
        }
    }
}

/* Two corners on one edge are neighbours. Rounded positions could not be trusted to say so. */
static void chain_corners(corner_set *found) {
    for (size_t next = 1; next + 1 < found->count; next++) {
        size_t pick = next;
        while (pick + 1 < found->count &&
               !(found->items[pick].edges & found->items[next - 1].edges)) {
            pick++;
        }
        corner picked = found->items[pick];
        found->items[pick] = found->items[next];
        found->items[next] = picked;
    }
}

/* Every edge runs counter-clockwise, so two that follow one another in the chain turn left exactly
 * when the chain does. */
static bool runs_clockwise(const corner_set *found, const simplex *a, const simplex *b) {
    ov2_vec2 ends[2][2];
    for (int i = 0; i < 2; i++) {
        assert(found->items[i].edges & found->items[i + 1].edges);
        int edge = __builtin_ctz(found->items[i].edges & found->items[i + 1].edges);
        const simplex *owner = edge < 3 ? a : b;
        ends[i][0] = owner->corners[edge % 3];
        ends[i][1] = owner->corners[(edge + 1) % 3];
    }
    return cross_sign(ends[0][0], ends[0][1], ends[1][0], ends[1][1]) < 0;
}

/* Scaled by a power of two first, so that only the result can overflow or underflow. */
static double area_of(const ov2_intersection *common) {
    rect box = rect_around(common->corners, common->count);
    int x_power, y_power;
    frexp(greater(fabs(box.low.x), fabs(box.high.x)), &x_power);
    frexp(greater(fabs(box.low.y), fabs(box.high.y)), &y_power);
    ov2_vec2 corners[6] = {0};
    for (size_t i = 0; i < common->count; i++) {
        corners[i] = (ov2_vec2){ldexp(common->corners[i].x, -x_power),
                                ldexp(common->corners[i].y, -y_power)};
    }
    return ldexp(greater(ring_area(corners, common->count), 0), x_power + y_power);
}

ov2_status ov2_intersection_of(const ov2_shape *a, const ov2_shape *b, ov2_intersection *common) {
    ov2_status status = common ? check_simplex(a) : OV2_ERROR_ARGUMENT;
    if (status != OV2_OK || (status = check_simplex(b)) != OV2_OK) {
        return status;
    }
    simplex first = ov2_simplex(a->as.corners, (int)a->kind);
    simplex second = ov2_simplex(b->as.corners, (int)b->kind);
    corner_set found = {0};
    add_covered_corners(&found, &first, &second, &first);
    add_covered_corners(&found, &first, &second, &second);
    add_crossings(&found, &first, &second);
    chain_corners(&found);

    bool backwards = found.count >= 3 && runs_clockwise(&found, &first, &second);
    *common = (ov2_intersection){.count = found.count};
    for (size_t i = 0; i < found.count; i++) {
        common->corners[i] = found.items[backwards ? found.count - 1 - i : i].at;
    }
    common->area = found.count >= 3 ? area_of(common) : 0;
    return OV2_OK;
}
