/* One pair of convex shapes, each as a core and a radius. The kernel's separating axis test gives
 * the depth of cores that overlap. Cores that do not are closest at its best edge. */
#include "exact/orient.h"
#include "measures/minkowski.h"
#include "measures/pairs/pairs.h"
#include "measures/pairs/two_lanes.h"

typedef struct core_pair {
    convex_core cores[2];
    best_edge best;
    placed_core placed[2];
} core_pair;

static const ov2_vec2 unit_square[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
static const ov2_vec2 unit_diagonal[2] = {{-1, -1}, {1, 1}};

/* Field by field, as a whole struct would be copied through the stack. */
ALWAYS_INLINE void set_core(convex_core *made, const ov2_vec2 *corners, uint32_t count,
                            double radius) {
    made->corners = corners;
    made->count = count;
    made->winding = 1;
    made->radius = radius;
    made->place = rigid_placement((ov2_vec2){0, 0}, (ov2_vec2){1, 0});
}

/* Not a number, or too large, if any of them is. */
ALWAYS_INLINE double total_size(const ov2_vec2 *points, uint32_t count) {
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += fabs(points[i].x) + fabs(points[i].y);
    }
    return total;
}

ALWAYS_INLINE bool is_quick_place(ov2_vec2 origin, double degrees) {
    return total_size(&origin, 1) < MOST_PAIR_SIZE && fabs(degrees) < MOST_QUICK_DEGREES;
}

ALWAYS_INLINE bool is_quick_length(double length) {
    return length >= 0 && length < MOST_PAIR_SIZE;
}

ALWAYS_INLINE bool is_quick_outline(const ov2_polygon *outline) {
    return outline && outline->pieces.count == 1 && outline->hull.count <= MOST_CORE_CORNERS;
}

/* Leaves the core unturned, and gives its angle. */
ALWAYS_INLINE bool core_of_shape(const ov2_shape *shape, convex_core *made, double *degrees) {
    const ov2_vec2 *corners = shape->as.corners;
    *degrees = 0;
    switch (shape->kind) {
    case OV2_POINT:
    case OV2_SEGMENT:
        set_core(made, corners, (uint32_t)shape->kind, 0);
        return total_size(corners, made->count) < MOST_PAIR_SIZE;
    case OV2_TRIANGLE:
        if (!(total_size(corners, 3) < MOST_PAIR_SIZE)) {
            return false;
        }
        set_core(made, corners, 3, 0);
        made->winding = orient(corners[0], corners[1], corners[2]);
        return made->winding != 0;
    case OV2_CIRCLE:
        set_core(made, &shape->as.circle.center, 1, shape->as.circle.radius);
        return is_quick_place(shape->as.circle.center, 0) && is_quick_length(made->radius);
    case OV2_BOX:
        set_core(made, unit_square, 4, 0);
        made->place.origin = shape->as.box.center;
        made->place.scale = scaled(shape->as.box.size, 0.5);
        *degrees = shape->as.box.degrees;
        return is_quick_place(shape->as.box.center, *degrees) &&
               is_quick_length(shape->as.box.size.x) && is_quick_length(shape->as.box.size.y);
    case OV2_CAPSULE:
        set_core(made, corners, 2, shape->as.capsule.radius);
        made->count -= same_point(corners[0], corners[1]);
        return total_size(corners, 2) < MOST_PAIR_SIZE && is_quick_length(made->radius);
    case OV2_ROUNDED_BOX: {
        ov2_vec2 size = shape->as.rounded_box.size;
        double radius = corner_radius(shape);
        ov2_vec2 half = minus(scaled(size, 0.5), (ov2_vec2){radius, radius});
        uint32_t sides = (half.x > 0) + (half.y > 0);
        set_core(made, sides == 2 ? unit_square : unit_diagonal, 1u << sides, radius);
        made->place.origin = shape->as.rounded_box.center;
        made->place.scale = half;
        *degrees = shape->as.rounded_box.degrees;
        return is_quick_place(made->place.origin, *degrees) && is_quick_length(size.x) &&
               is_quick_length(size.y) && is_quick_length(shape->as.rounded_box.radius);
    }
    case OV2_POLYGON: {
        const ov2_polygon *outline = shape->as.polygon.outline;
        if (!is_quick_outline(outline)) {
            return false;
        }
        set_core(made, outline->convex_corners.items + outline->hull.first, outline->hull.count, 0);
        made->place.origin = shape->as.polygon.position;
        *degrees = shape->as.polygon.degrees;
        return is_quick_place(shape->as.polygon.position, *degrees);
    }
    case OV2_ELLIPSE:
        break;
    }
    return false;
}

static bool test_shapes(const pair_kernel *chosen, const ov2_shape *a, const ov2_shape *b,
                        core_pair *pair) {
    double first, second;
    if (!core_of_shape(a, &pair->cores[0], &first) || !core_of_shape(b, &pair->cores[1], &second)) {
        return false;
    }
    if (first != 0 || second != 0) {
        bits2 quarters;
        two_point rest = two_quick_turn((double2){first, second}, &quarters);
        two_point axis = two_pick_point(two_is_odd(quarters), (two_point){-rest.y, rest.x}, rest);
        double2 half_turn = (double2)(quarters << 62);
        two_store(&pair->cores[0].place.axis, sizeof(convex_core), two_signed_by(axis.x, half_turn),
                  two_signed_by(axis.y, half_turn));
    }
    return chosen->on_cores(pair->cores, pair->placed, &pair->best);
}

static bool core_of_figure(const figure *shape, convex_core *made) {
    convex_set hull = ov2_convex_hull_of(shape);
    if (hull.round || hull.count > MOST_CORE_CORNERS || ov2_piece_count(shape) != 1) {
        return false;
    }
    set_core(made, hull.corners, hull.count, hull.radius);
    if (hull.place) {
        made->place = *hull.place;
        made->winding = is_mirrored(hull.place) ? -1 : 1;
    }
    return true;
}

ALWAYS_INLINE ov2_vec2 corner_at(const placed_core *placed, uint32_t corner) {
    return (ov2_vec2){placed->x[corner], placed->y[corner]};
}

ALWAYS_INLINE ov2_vec2 normal_at(const placed_core *placed, uint32_t edge) {
    return (ov2_vec2){placed->normal_x[edge], placed->normal_y[edge]};
}

ALWAYS_INLINE uint32_t corner_after(uint32_t corner, uint32_t count) {
    return corner + 1 < count ? corner + 1 : 0;
}

ALWAYS_INLINE uint32_t corner_before(uint32_t corner, uint32_t count) {
    return (corner ? corner : count) - 1;
}

/* The least of a core's corners along a direction. */
ALWAYS_INLINE double lowest_along(const core_pair *pair, int side, ov2_vec2 direction,
                                  uint32_t *corner) {
    double lowest = INFINITY;
    uint32_t found = 0;
    for (uint32_t i = 0; i < pair->cores[side].count; i++) {
        double height = dot(corner_at(&pair->placed[side], i), direction);
        found += (i - found) * (height < lowest);
        lowest = lesser(height, lowest);
    }
    *corner = found;
    return lowest;
}

ALWAYS_INLINE double gap_along(const core_pair *pair, ov2_vec2 normal) {
    uint32_t unused;
    return lowest_along(pair, 0, normal, &unused) +
           lowest_along(pair, 1, opposite(normal), &unused);
}

ALWAYS_INLINE bool cores_overlap(const core_pair *pair) {
    return pair->best.gap < -CORE_ERROR / 2 * pair->best.size && pair->best.gap > -INFINITY;
}

/* From B towards A. */
ALWAYS_INLINE ov2_vec2 best_normal(const core_pair *pair) {
    return scaled(normal_at(&pair->placed[pair->best.owner], pair->best.edge),
                  2 * pair->best.owner - 1);
}

/* As for ov2_separation, but without the radii. Two points limit the distance from above, and the
 * gap along any normal from below. False unless the two limits agree. */
static bool find_closest(const core_pair *pair, separation *found) {
    double tolerance = CORE_ERROR / 4 * pair->best.size;
    ov2_vec2 on[2] = {corner_at(&pair->placed[0], 0), corner_at(&pair->placed[1], 0)};
    if (pair->best.gap > -INFINITY) {
        int owner = pair->best.owner;
        const placed_core *own = &pair->placed[owner], *other = &pair->placed[!owner];
        uint32_t edge = pair->best.edge, count = pair->cores[!owner].count, corner;
        lowest_along(pair, !owner, normal_at(own, edge), &corner);
        ov2_vec2 tip = corner_at(other, corner);
        ov2_vec2 foot =
            nearest_on_segment(tip, corner_at(own, edge),
                               corner_at(own, corner_after(edge, pair->cores[owner].count)));
        double square = dot(minus(tip, foot), minus(tip, foot)), most = pair->best.gap + tolerance;
        /* Between parallel edges, the lowest corner may be at the far end. */
        const uint32_t neighbours[2] = {corner_after(corner, count), corner_before(corner, count)};
        for (int i = 0; i < 2 && count > 1 && square > most * most; i++) {
            ov2_vec2 near =
                nearest_on_segment(foot, corner_at(other, corner), corner_at(other, neighbours[i]));
            double nearer = dot(minus(near, foot), minus(near, foot));
            tip = nearer < square ? near : tip;
            square = lesser(nearer, square);
        }
        on[owner] = foot;
        on[!owner] = tip;
        if (most >= 0 && square <= most * most) {
            *found = (separation){best_normal(pair), -pair->best.gap, on[0], on[1]};
            return true;
        }
    }
    ov2_vec2 across = minus(on[0], on[1]);
    double length = sqrt(dot(across, across));
    *found = (separation){{across.x / length, across.y / length}, -length, on[0], on[1]};
    return length > tolerance && length - gap_along(pair, found->normal) <= tolerance;
}

ALWAYS_INLINE double both_radii(const core_pair *pair) {
    return pair->cores[0].radius + pair->cores[1].radius;
}

ALWAYS_INLINE bool is_on_axis(ov2_vec2 direction) {
    return direction.x == 0 || direction.y == 0;
}

/* Of the axes that tie, the one that the general routine takes. */
static ov2_vec2 first_axis(const core_pair *pair) {
    rect boxes[2] = {EMPTY_RECT, EMPTY_RECT};
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < pair->cores[side].count; i++) {
            boxes[side] = rect_with(boxes[side], corner_at(&pair->placed[side], i));
        }
    }
    static const ov2_vec2 axes[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    ov2_vec2 up = minus(boxes[1].high, boxes[0].low), down = minus(boxes[0].high, boxes[1].low);
    double least = lesser(lesser(up.x, up.y), lesser(down.x, down.y));
    return axes[__builtin_ctz(
        (unsigned)((up.x == least) | (up.y == least) << 1 | (down.x == least) << 2 | 8))];
}

/* The depth may be any negative one that is beyond the error. */
ALWAYS_INLINE bool find_depth(const core_pair *pair, ov2_vec2 *normal, double *depth) {
    double radius = both_radii(pair);
    if (pair->best.gap - radius > CORE_ERROR * pair->best.size) {
        *normal = (ov2_vec2){1, 0};
        *depth = radius - pair->best.gap;
        return true;
    }
    if (cores_overlap(pair) || (radius == 0 && pair->best.gap > -INFINITY)) {
        *normal = best_normal(pair);
        *depth = radius - pair->best.gap;
    } else {
        separation found;
        if (!find_closest(pair, &found)) {
            return false;
        }
        *normal = found.normal;
        *depth = radius + found.depth;
    }
    /* Adding zero turns -0 into 0. */
    *normal = is_on_axis(*normal) ? first_axis(pair) : plus(*normal, (ov2_vec2){0, 0});
    return true;
}

/* Only these have the very corners that the exact tests see. */
ALWAYS_INLINE bool is_upright_pair(const core_pair *pair) {
    return is_on_axis(pair->cores[0].place.axis) && is_on_axis(pair->cores[1].place.axis);
}

ALWAYS_INLINE two_extent extent_of(double center, double half, double radius) {
    return (two_extent){two_all(center), two_all(half), two_all(radius)};
}

/* A move is added to each corner of a shape that has no origin, and otherwise to the origin. */
static void find_extents(const core_pair *pair, bool moves_origin, ov2_vec2 axis,
                         two_extent extents[2]) {
    const convex_core *a = &pair->cores[0];
    uint32_t corner;
    double high = -lowest_along(pair, 1, opposite(axis), &corner), low = INFINITY;
    for (uint32_t i = 0; i < a->count; i++) {
        low = lesser(low, dot(placed_vector(&a->place, a->corners[i]), axis));
    }
    extents[0] = moves_origin ? extent_of(dot(a->place.origin, axis), -low, a->radius)
                              : extent_of(low, 0, a->radius);
    extents[1] = extent_of(high, 0, pair->cores[1].radius);
}

bool ov2_core_penetration(const pair_kernel *chosen, const ov2_shape *a, const ov2_shape *b,
                          ov2_penetration *penetration) {
    core_pair pair;
    ov2_vec2 normal;
    double depth;
    if (!test_shapes(chosen, a, b, &pair) || !find_depth(&pair, &normal, &depth)) {
        return false;
    }
    double size = pair.best.size, error = CORE_ERROR * size, safe = depth + CORE_MARGIN * size;
    bool apart = depth < -error;
    if (!apart && is_on_axis(normal) && is_upright_pair(&pair)) {
        two_extent extents[2];
        find_extents(&pair, pair.cores[0].corners != a->as.corners, normal, extents);
        apart = two_mask(two_is_clear(extents[0], extents[1], two_all(0))) &&
                both_radii(&pair) - gap_along(&pair, opposite(normal)) > error;
        safe = two_flush_move(extents[0], extents[1], two_all(size), two_all(safe))[0];
    } else if (!apart && two_mask(two_is_plain(two_all(depth), two_all(size)))) {
        return false;
    }
    if (apart) {
        *penetration = (ov2_penetration){0};
    } else if (depth > error) {
        *penetration = (ov2_penetration){scaled(normal, safe), normal, safe};
    }
    return apart || depth > error;
}

bool ov2_core_contact(const figure *a, const figure *b, ov2_vec2 *normal, double *depth) {
    core_pair pair;
    ov2_vec2 found;
    double signed_depth;
    if (!core_of_figure(a, &pair.cores[0]) || !core_of_figure(b, &pair.cores[1]) ||
        !fastest_pair_kernel()->on_cores(pair.cores, pair.placed, &pair.best) ||
        !find_depth(&pair, &found, &signed_depth) ||
        !(fabs(signed_depth) > CORE_ERROR * pair.best.size)) {
        return false;
    }
    *normal = found;
    *depth = greater(signed_depth, 0);
    return true;
}

/* Clips a segment to a core with area, less a border as wide as the error (Cyrus and Beck, 1978).
 * Gives the middle of what is left. */
static bool find_inner_point(const core_pair *pair, int side, ov2_vec2 from, ov2_vec2 to,
                             ov2_vec2 *point) {
    const placed_core *placed = &pair->placed[side];
    double2 zero = two_all(0), enter = zero, leave = zero;
    for (uint32_t i = 0; i < pair->cores[side].count; i += 2) {
        two_point normal = {two_read(placed->normal_x + i), two_read(placed->normal_y + i)};
        double2 edge =
            two_dot(normal, (two_point){two_read(placed->x + i), two_read(placed->y + i)}) -
            CORE_ERROR * pair->best.size;
        double2 start = normal.x * from.x + normal.y * from.y - edge;
        double2 end = normal.x * to.x + normal.y * to.y - edge, over = 1 / two_abs(start - end);
        enter = two_max(start * over, enter);
        leave = two_max(end * over, leave);
    }
    double first = two_greatest(enter), last = 1 - two_greatest(leave);
    *point = between(from, to, (first + last) / 2);
    return first <= last;
}

/* Where the other segment crosses the owner's line, if that is on the owner. */
static bool find_crossing(const core_pair *pair, ov2_vec2 *point) {
    const placed_core *own = &pair->placed[0], *other = &pair->placed[1];
    double start = dot(normal_at(own, 0), minus(corner_at(other, 0), corner_at(own, 0)));
    double end = dot(normal_at(own, 0), minus(corner_at(other, 1), corner_at(own, 0)));
    *point = between(corner_at(other, 0), corner_at(other, 1), start / (start - end));
    ov2_vec2 near = nearest_on_segment(*point, corner_at(own, 0), corner_at(own, 1));
    return (start < 0) != (end < 0) &&
           largest_part(minus(near, *point)) <= CORE_ERROR * pair->best.size;
}

/* For cores that overlap. The edges at the deepest corner are the likeliest to enter the owner. */
static bool find_point_in_both(const core_pair *pair, ov2_vec2 *point) {
    int side = pair->best.owner;
    uint32_t corner;
    if (pair->cores[!side].count == 1) {
        *point = corner_at(&pair->placed[!side], 0);
        return true;
    }
    lowest_along(pair, !side, normal_at(&pair->placed[side], pair->best.edge), &corner);
    if (pair->cores[side].count == 2) {
        side = !side;
        corner = 0;
    }
    if (pair->cores[side].count == 2) {
        return find_crossing(pair, point);
    }
    const placed_core *other = &pair->placed[!side];
    uint32_t count = pair->cores[!side].count;
    corner = corner_before(corner, count);
    for (uint32_t i = 0; i < count; i++, corner = corner_after(corner, count)) {
        if (find_inner_point(pair, side, corner_at(other, corner),
                             corner_at(other, corner_after(corner, count)), point)) {
            return true;
        }
    }
    const placed_core *inner = &pair->placed[side];
    return count > 2 &&
           find_inner_point(pair, !side, corner_at(inner, 0), corner_at(inner, 1), point);
}

bool ov2_core_distance(const pair_kernel *chosen, const ov2_shape *a, const ov2_shape *b,
                       ov2_distance *distance) {
    core_pair pair;
    if (!test_shapes(chosen, a, b, &pair)) {
        return false;
    }
    double radius = both_radii(&pair), error = CORE_ERROR * pair.best.size;
    ov2_vec2 common;
    separation found;
    if (cores_overlap(&pair)) {
        if (!(radius - pair.best.gap > error && find_point_in_both(&pair, &common))) {
            return false;
        }
    } else if (!find_closest(&pair, &found) || !(fabs(radius + found.depth) > error)) {
        return false;
    } else if (radius + found.depth > 0) {
        common = between(found.on_a, found.on_b, pair.cores[0].radius / radius);
    } else {
        *distance = (ov2_distance){-found.depth - radius,
                                   minus(found.on_a, scaled(found.normal, pair.cores[0].radius)),
                                   plus(found.on_b, scaled(found.normal, pair.cores[1].radius))};
        return true;
    }
    *distance = (ov2_distance){0, common, common};
    return true;
}
