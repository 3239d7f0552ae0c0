/* The moves of A that leave it meeting B form a convex set, the Minkowski difference B - A. The
 * least value of its support function, over all directions, is the depth, or minus the distance.
 * Two support points bound that function in every direction between theirs, so arcs of directions
 * are split until none can hold a lower value. Outside the set this takes the steps of GJK
 * (Gilbert, Johnson and Keerthi, 1988), and inside it those of EPA (van den Bergen, 2001). */
#include "measures/minkowski.h"

enum {
    FEW_CORNERS = 12,
    MOST_SPLITS = 60
};

static convex_set convex_part_of(const placed_polygon *placed, convex_part part) {
    return (convex_set){placed->outline->convex_corners.items + part.first, part.count, part.last,
                        .place = &placed->place};
}

convex_set ov2_convex_hull_of(const figure *shape) {
    switch (shape->kind) {
    case FIGURE_POLYGON:
        return convex_part_of(&shape->polygon, shape->polygon.outline->hull);
    case FIGURE_SMALL:
        return (convex_set){shape->small.corners, .count = corner_count(shape)};
    case FIGURE_ROUNDED:
        return (convex_set){shape->rounded.core.corners, (uint32_t)shape->rounded.core.count,
                            .radius = shape->rounded.radius};
    case FIGURE_ROUND:
        break;
    }
    const oval *round = &shape->round;
    double least = lesser(round->radii.x, round->radii.y);
    double radius = least * (least / largest_part(round->radii));
    return is_circle(round) ? (convex_set){&round->center, 1, .radius = radius}
                            : (convex_set){.round = round, .radius = radius};
}

/* Otherwise it is convex, and its own only piece. */
static bool has_pieces(const figure *shape) {
    switch (shape->kind) {
    case FIGURE_POLYGON:
        return true;
    case FIGURE_SMALL:
    case FIGURE_ROUND:
    case FIGURE_ROUNDED:
        break;
    }
    return false;
}

uint32_t ov2_piece_count(const figure *shape) {
    return has_pieces(shape) ? (uint32_t)shape->polygon.outline->pieces.count : 1;
}

convex_set ov2_piece(const figure *shape, uint32_t index) {
    assert(index < ov2_piece_count(shape));
    return has_pieces(shape)
               ? convex_part_of(&shape->polygon, shape->polygon.outline->pieces.items[index])
               : ov2_convex_hull_of(shape);
}

placed_tree ov2_piece_tree(const figure *shape) {
    placed_tree whole = ov2_edge_tree(shape);
    whole.items = has_pieces(shape) ? shape->polygon.outline->piece_tree : (obb_tree){NULL, 1, 1};
    return whole;
}

ALWAYS_INLINE ov2_vec2 farthest_corner(const convex_set *set, ov2_vec2 direction) {
    assert(set->count > 0 && (set->count <= FEW_CORNERS || set->last < set->count));
    const ov2_vec2 *corners = set->corners;
    if (set->count <= FEW_CORNERS) {
        uint32_t best = 0;
        double best_reach = 0;
        for (uint32_t i = 1; i < set->count; i++) {
            double reach = dot(minus(corners[i], corners[0]), direction);
            best = reach > best_reach ? i : best;
            best_reach = greater(reach, best_reach);
        }
        return corners[best];
    }
    /* Along the lower or the upper chain, edges first gain and then lose. */
    bool lower = direction.y < 0 || (direction.y == 0 && direction.x > 0);
    uint32_t low = lower ? 0 : set->last, high = lower ? set->last : set->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2, next = middle + 1 < set->count ? middle + 1 : 0;
        bool gains = dot(minus(corners[next], corners[middle]), direction) > 0;
        low = gains ? middle + 1 : low;
        high = gains ? high : middle;
    }
    return corners[low < set->count ? low : 0];
}

ALWAYS_INLINE ov2_vec2 core_support(const convex_set *set, ov2_vec2 direction) {
    if (set->round) {
        const oval *round = set->round;
        ov2_vec2 on_circle = unit(stretched(turned_back(direction, round->axis), round->radii));
        ov2_vec2 spoke = plus(scaled(round->u, on_circle.x), scaled(round->v, on_circle.y));
        return plus(round->center, minus(spoke, scaled(direction, set->radius)));
    }
    if (set->place) {
        ov2_vec2 local = stretched(turned_back(direction, set->place->axis), set->place->scale);
        return placed_point(set->place, farthest_corner(set, local));
    }
    return farthest_corner(set, direction);
}

ov2_vec2 ov2_core_support(const convex_set *set, ov2_vec2 direction) {
    return core_support(set, direction);
}

/* `move` is the point of the Minkowski difference that is farthest along the normal. */
typedef struct support_point {
    ov2_vec2 normal, on_a, on_b, move;
} support_point;

static support_point support_along(const convex_pair *pair, ov2_vec2 normal) {
    ov2_vec2 on_a = core_support(&pair->a, opposite(normal)), on_b = core_support(&pair->b, normal);
    return (support_point){normal, on_a, on_b, minus(minus(on_b, on_a), pair->shift)};
}

ov2_vec2 ov2_clearing_move(const convex_pair *pair, ov2_vec2 normal) {
    return plus(support_along(pair, normal).move,
                scaled(normal, pair->a.radius + pair->b.radius + pair->gap));
}

/* The search ignores the radii: its depths and points are those of the cores. */
typedef struct depth_search {
    const convex_pair *pair;
    double enough;
    separation best;
    double nearest; /* the squared distance between best.on_a and best.on_b */
} depth_search;

static support_point try_normal(depth_search *state, ov2_vec2 normal) {
    support_point found = support_along(state->pair, normal);
    double depth = dot(found.move, normal);
    if (depth < state->best.depth) {
        state->best.depth = depth;
        state->best.normal = normal;
    }
    return found;
}

/* From `first` counter-clockwise to `second`, less than a half turn. */
typedef struct arc {
    const support_point *first, *second;
    ov2_vec2 lowest; /* the direction in it where the bound is least */
    double bound;    /* infinite if that is at an end, which has been tried */
} arc;

static arc bound_arc(depth_search *state, const support_point *first, const support_point *second) {
    ov2_vec2 chord = minus(minus(second->on_b, first->on_b), minus(second->on_a, first->on_a));
    double reach = -dot(first->move, chord), whole = dot(chord, chord);
    double share = reach <= 0 ? 0 : reach >= whole ? 1 : reach / whole;
    ov2_vec2 near = share == 1 ? second->move : plus(first->move, scaled(chord, share));
    if (dot(near, near) < state->nearest) {
        state->nearest = dot(near, near);
        state->best.on_a = between(first->on_a, second->on_a, share);
        state->best.on_b = between(first->on_b, second->on_b, share);
    }
    arc result = {first, second, .bound = INFINITY};
    ov2_vec2 tries[2] = {opposite(near), {chord.y, 0 - chord.x}};
    for (int i = share > 0 && share < 1; i < 2; i++) {
        if (cross(first->normal, tries[i]) > 0 && cross(tries[i], second->normal) > 0) {
            result.lowest = unit(tries[i]);
            result.bound = dot(result.lowest, near);
            break;
        }
    }
    return result;
}

static void search_arcs(depth_search *state, arc *arcs, int count, int splits) {
    for (;;) {
        arc *next = arcs;
        for (int i = 1; i < count; i++) {
            next = arcs[i].bound < next->bound ? &arcs[i] : next;
        }
        if (!(next->bound < state->best.depth - state->pair->tolerance) ||
            state->best.depth < state->enough || splits == MOST_SPLITS) {
            return;
        }
        support_point middle = try_normal(state, next->lowest);
        arc halves[2] = {bound_arc(state, next->first, &middle),
                         bound_arc(state, &middle, next->second)};
        search_arcs(state, halves, 2, splits + 1);
        next->bound = INFINITY;
    }
}

separation ov2_separation(const convex_pair *pair, double enough) {
    static const ov2_vec2 axes[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    double radius = pair->a.radius + pair->b.radius + pair->gap;
    depth_search state = {pair, enough - radius, {.depth = INFINITY}, INFINITY};
    support_point supports[4];
    arc arcs[4];
    for (int i = 0; i < 4; i++) {
        supports[i] = try_normal(&state, axes[i]);
    }
    for (int i = 0; i < 4; i++) {
        arcs[i] = bound_arc(&state, &supports[i], &supports[(i + 1) % 4]);
    }
    search_arcs(&state, arcs, 4, 0);

    separation found = state.best;
    ov2_vec2 on_a = plus(found.on_a, pair->shift), across = minus(on_a, found.on_b);
    across = state.nearest > 0 ? unit(across) : found.normal;
    return (separation){found.normal, found.depth + radius,
                        minus(on_a, scaled(across, pair->a.radius)),
                        plus(found.on_b, scaled(across, pair->b.radius))};
}
