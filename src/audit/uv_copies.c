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

/* How a point of one copy comes into the frame of another, along one axis of the texture. */
typedef struct axis_map {
    bool reflects; /* u becomes `tiles` - u; otherwise u + `tiles` */
    double tiles;
} axis_map;

/* The sign of M edge x (the mapped point - edge.from), both in the texture, times the divisor. */
ALWAYS_INLINE int reflected_side(calculation *work, const uv_group *group, span edge,
                                 ov2_vec2 point, const axis_map *maps) {
    quantity along[2], offset[2], term, sum;
    for (size_t axis = 0; axis < 2; axis++) {
        const double *row = group->transform.m + 3 * axis;
        bool reflects = maps[axis].reflects;
        span across = vector(-row[1], row[0]); /* a cross with this is a dot with the row */
        span shift = {{reflects ? 2 * row[2] : 0, 0}, {maps[axis].tiles, 0}};
        set_cross(work, &along[axis], edge, across);
        set_cross(work, &offset[axis], shift, vector(0, group->divisor));
        set_cross(work, &term, (span){edge.from, reflects ? opposite(point) : point}, across);
        add_multiple(work, &offset[axis], 1, &term);
    }
    set_product(work, &sum, 1, &along[0], &offset[1]);
    add_product(work, &sum, -1, &along[1], &offset[0]);
    return sign_in(work, &sum);
}

/* As side_after_move, where the texture mirrors one copy's tile and not the other's. */
static int side_after_reflection(const uv_group *group, span edge, ov2_vec2 point,
                                 const axis_map *maps, size_t *work) {
    const double *m = group->transform.m;
    calculation quick = {.exact = false}, exact = {.exact = true};
    int side = reflected_side(&quick, group, edge, point, maps);
    side = quick.unsure ? reflected_side(&exact, group, edge, point, maps) : side;
    *work += quick.unsure ? 4 * HEAVY_WORK : MEDIUM_WORK;
    return side * orient((ov2_vec2){0, 0}, (ov2_vec2){m[0], m[3]}, (ov2_vec2){m[1], m[4]});
}

static axis_map map_between(const uv_group *group, int axis, ov2_vec2 from, ov2_vec2 to) {
    double a = coordinate(from, axis), b = coordinate(to, axis);
    bool reflects = is_mirrored_tile(group, axis, b - a);
    return (axis_map){reflects, reflects ? a + b + 1 : b - a};
}

/* The SIDE bits that an item's corners reach, from an edge of the model; it stops at `enough`. */
static unsigned sides_reached(const uv_group *group, uint32_t model, size_t edge_index,
                              uint32_t item, unsigned enough, size_t *work) {
    const ov2_vec2 *own = group->corners + 3 * (size_t)triangle_of(group, model);
    const ov2_vec2 *other = group->corners + 3 * (size_t)triangle_of(group, item);
    span edge = {own[edge_index], own[(edge_index + 1) % 3]};
    ov2_vec2 from = tile_of(group, item), to = tile_of(group, model);
    axis_map maps[2] = {map_between(group, 0, from, to), map_between(group, 1, from, to)};
    ov2_vec2 move = scaled(minus(to, from), group->divisor);
    unsigned reached = 0;
    for (size_t c = 0; c < 3 && (reached & enough) != enough; c++) {
        int side = maps[0].reflects || maps[1].reflects
                       ? side_after_reflection(group, edge, other[c], maps, work)
                       : side_after_move(group, edge, other[c], move, work);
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
