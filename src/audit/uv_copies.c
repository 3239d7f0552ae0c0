/* Whether two copies in a repeating texture overlap, exactly. Moving a corner by whole tiles would
 * round it, so the move is a term of the determinant instead. */
#include "audit/uv_group.h"
#include "exact/filtered.h"
#include "exact/orient.h"

static span vector(double x, double y) {
    return (span){{0, 0}, {x, y}};
}

/* The sign of M edge x (M (point - edge.from) + move), where M is the transform's linear part. */
ALWAYS_INLINE int moved_side(calculation *work, const double *m, span edge, ov2_vec2 point,
                             ov2_vec2 move) {
    span columns[2] = {vector(m[0], m[3]), vector(m[1], m[4])};
    quantity sum, a, b;
    set_cross(work, &a, columns[0], columns[1]);
    set_cross(work, &b, edge, (span){edge.from, point});
    set_product(work, &sum, 1, &a, &b);
    for (int axis = 0; axis < 2; axis++) {
        set_cross(work, &a, edge, axis ? vector(-1, 0) : vector(0, 1));
        set_cross(work, &b, columns[axis], vector(move.x, move.y));
        add_product(work, &sum, 1, &a, &b);
    }
    return sign_in(work, &sum);
}

static bool adds_exactly(double a, double b) {
    double sum = a + b;
    return sum - a == b && sum - b == a;
}

/* As orient does in stored coordinates, for a point that is moved in the texture. Adds to
 * `work`. */
static int side_after_move(const uv_group *group, span edge, ov2_vec2 point, ov2_vec2 move,
                           size_t *work) {
    const double *m = group->transform.m;
    bool plain = m[0] == 1 && m[1] == 0 && m[3] == 0 && m[4] == 1;
    if ((move.x == 0 && move.y == 0) ||
        (plain && adds_exactly(point.x, move.x) && adds_exactly(point.y, move.y))) {
        size_t slow = 0;
        int side = tallied_orient(edge.from, edge.to, plus(point, move), &slow);
        *work += slow * 2 * MEDIUM_WORK;
        return side;
    }
    calculation quick = {.exact = false}, exact = {.exact = true};
    int side = moved_side(&quick, m, edge, point, move);
    side = quick.unsure ? moved_side(&exact, m, edge, point, move) : side;
    *work += quick.unsure ? 4 * HEAVY_WORK : MEDIUM_WORK;
    return side * orient((ov2_vec2){0, 0}, (ov2_vec2){m[0], m[3]}, (ov2_vec2){m[1], m[4]});
}

/* The SIDE bits that an item's corners reach, from an edge of the model; it stops at `enough`. */
static unsigned sides_reached(const uv_group *group, uint32_t model, size_t edge_index,
                              uint32_t item, unsigned enough, size_t *work) {
    const ov2_vec2 *own = group->corners + 3 * (size_t)triangle_of(group, model);
    const ov2_vec2 *other = group->corners + 3 * (size_t)triangle_of(group, item);
    span edge = {own[edge_index], own[(edge_index + 1) % 3]};
    ov2_vec2 move = scaled(minus(tile_of(group, model), tile_of(group, item)), group->divisor);
    unsigned reached = 0;
    for (size_t c = 0; c < 3 && (reached & enough) != enough; c++) {
        int side = side_after_move(group, edge, other[c], move, work);
        reached |= (side > 0 ? SIDE_LEFT : 0) | (side < 0 ? SIDE_RIGHT : 0);
    }
    return reached;
}

static bool an_edge_parts(const uv_group *group, uint32_t model, uint32_t item, size_t *work) {
    assert(group->windings[triangle_of(group, model)] != 0);
    unsigned inside = group->windings[triangle_of(group, model)] > 0 ? SIDE_LEFT : SIDE_RIGHT;
    for (size_t edge = 0; edge < 3; edge++) {
        if (!(sides_reached(group, model, edge, item, inside, work) & inside)) {
            return true;
        }
    }
    return false;
}

static size_t test_copies(const void *group, const item_pair *pairs, size_t count, uint8_t *meets) {
    size_t work = 0;
    for (size_t i = 0; i < count; i++) {
        meets[i] = !an_edge_parts(group, pairs[i].a, pairs[i].b, &work) &&
                   !an_edge_parts(group, pairs[i].b, pairs[i].a, &work);
    }
    return work;
}

static size_t cut_copies(const void *group, uint32_t model, size_t choice, const uint32_t *items,
                         size_t count, uint8_t *sides) {
    size_t work = 0;
    for (size_t i = 0; i < count; i++) {
        sides[i] = (uint8_t)sides_reached(group, model, choice % 3, items[i],
                                          SIDE_LEFT | SIDE_RIGHT, &work);
    }
    return work;
}

search_items ov2_wrapped_items(const uv_group *group) {
    return (search_items){group->boxes, group, test_copies, cut_copies};
}
