/* One pair of convex shapes, each as a core and a radius. The kernel's separating axis test gives
 * the depth of cores that overlap. Cores that do not are closest at its best edge. */
#include "measures/minkowski.h"
#include "measures/pairs/make_core.h"
#include "measures/pairs/pairs.h"
#include "measures/pairs/two_lanes.h"

typedef struct core_pair {
    convex_core cores[2];
    best_edge best;
    placed_core placed[2];
} core_pair;

ALWAYS_INLINE bool cores_of_shapes(const ov2_shape *a, const ov2_shape *b, core_pair *pair,
                                   core_pose poses[2]) {
    return core_of_shape(a, &pair->cores[0], &poses[0]) &&
           core_of_shape(b, &pair->cores[1], &poses[1]);
}

/* Whether the circles around two cores are apart, by far more than any rounding. */
ALWAYS_INLINE bool are_far_apart(const core_pair *pair, const core_pose poses[2]) {
    ov2_vec2 a = pair->cores[0].place.origin, b = pair->cores[1].place.origin, step = minus(a, b);
    double reach = poses[0].reach + poses[1].reach;
    double least = reach + 0x1p-40 * (reach + largest_part(a)) + LEAST_PAIR_SIZE;
    return dot(step, step) > least * least && reach < MOST_PAIR_SIZE;
}

ALWAYS_INLINE bool test_cores(const pair_kernel *chosen, const core_pose poses[2],
                              core_pair *pair) {
    if (poses[0].degrees != 0 || poses[1].degrees != 0) {
        bits2 quarters;
        two_point rest = two_quick_turn((double2){poses[0].degrees, poses[1].degrees}, &quarters);
        two_point axis = two_pick_point(two_is_odd(quarters), (two_point){-rest.y, rest.x}, rest);
        double2 half_turn = (double2)(quarters << 62);
        axis = (two_point){two_signed_by(axis.x, half_turn), two_signed_by(axis.y, half_turn)};
        pair->cores[0].place.axis = in_lane(axis, 0);
        pair->cores[1].place.axis = in_lane(axis, 1);
    }
    return chosen->on_cores(pair->cores, pair->placed, &pair->best);
}

ALWAYS_INLINE bool test_figures(const figure *a, const figure *b, core_pair *pair) {
    return core_of_figure(a, &pair->cores[0]) && core_of_figure(b, &pair->cores[1]) &&
           fastest_pair_kernel()->on_cores(pair->cores, pair->placed, &pair->best);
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

ALWAYS_INLINE double2 heights_at(const placed_core *placed, size_t corner, ov2_vec2 direction) {
    return two_read(placed->x + corner) * direction.x + two_read(placed->y + corner) * direction.y;
}

ALWAYS_INLINE double lowest_along(const core_pair *pair, int side, ov2_vec2 direction) {
    double2 lowest = heights_at(&pair->placed[side], 0, direction);
    for (size_t i = 2; i < pair->cores[side].count; i += 2) {
        lowest = two_min(lowest, heights_at(&pair->placed[side], i, direction));
    }
    return lesser(lowest[0], lowest[1]);
}

/* The corner of the other core that is lowest over the best edge. */
ALWAYS_INLINE uint32_t deepest_corner(const core_pair *pair) {
    int side = !pair->best.owner;
    ov2_vec2 normal = normal_at(&pair->placed[!side], pair->best.edge);
    double2 lowest = two_all(lowest_along(pair, side, normal));
    uint32_t ties = 0;
    for (uint32_t i = 0; i < pair->cores[side].count; i += 2) {
        ties |= two_mask(two_equal(heights_at(&pair->placed[side], i, normal), lowest)) << i;
    }
    return (uint32_t)__builtin_ctz(ties);
}

ALWAYS_INLINE double gap_along(const core_pair *pair, ov2_vec2 normal) {
    return lowest_along(pair, 0, normal) + lowest_along(pair, 1, opposite(normal));
}

/* On a segment for each lane, with no branch. One of no length gives its start. */
ALWAYS_INLINE two_point nearest_on_segments(ov2_vec2 point, ov2_vec2 from, two_point to) {
    two_point along = {to.x - from.x, to.y - from.y};
    double2 reach = along.x * (point.x - from.x) + along.y * (point.y - from.y);
    double2 share = two_min(two_max(reach / two_dot(along, along), two_all(0)), two_all(1));
    return (two_point){from.x + along.x * share, from.y + along.y * share};
}

ALWAYS_INLINE two_point two_corners(const placed_core *placed, uint32_t first, uint32_t second) {
    return (two_point){{placed->x[first], placed->x[second]},
                       {placed->y[first], placed->y[second]}};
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
        uint32_t edge = pair->best.edge, end = corner_after(edge, pair->cores[owner].count);
        uint32_t count = pair->cores[!owner].count, corner = count > 1 ? deepest_corner(pair) : 0;
        ov2_vec2 tip = corner_at(other, corner);
        ov2_vec2 foot =
            in_lane(nearest_on_segments(tip, corner_at(own, edge), two_corners(own, end, end)), 0);
        double square = dot(minus(tip, foot), minus(tip, foot)), most = pair->best.gap + tolerance;
        /* Between parallel edges, the deepest corner may be at the far end. */
        if (count > 1 && square > most * most) {
            two_point near = nearest_on_segments(
                foot, tip,
                two_corners(other, corner_after(corner, count), corner_before(corner, count)));
            two_point across = {near.x - foot.x, near.y - foot.y};
            double2 squares = two_dot(across, across);
            tip = in_lane(two_pick_point(two_less(squares, swapped_double2(squares)), near,
                                         swapped_point(near)),
                          0);
            square = lesser(squares[0], squares[1]);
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
    double high = -lowest_along(pair, 1, opposite(axis)), low = INFINITY;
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
    core_pose poses[2] = {0};
    if (!cores_of_shapes(a, b, &pair, poses)) {
        return false;
    }
    if (are_far_apart(&pair, poses)) {
        *penetration = (ov2_penetration){0};
        return true;
    }
    ov2_vec2 normal;
    double depth;
    if (!test_cores(chosen, poses, &pair) || !find_depth(&pair, &normal, &depth)) {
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

bool ov2_cores_are_apart(const ov2_shape *a, const ov2_shape *b) {
    core_pair pair;
    core_pose poses[2] = {0};
    ov2_vec2 normal;
    double depth;
    return cores_of_shapes(a, b, &pair, poses) &&
           (are_far_apart(&pair, poses) ||
            (test_cores(fastest_pair_kernel(), poses, &pair) &&
             find_depth(&pair, &normal, &depth) && depth < -CORE_ERROR * pair.best.size));
}

/* The edge runs from its farther end. False if a neighbour is so nearly in line with it that the
 * two may be one side. */
static bool find_facing_edge(const core_pair *pair, int side, ov2_vec2 direction, span *edge) {
    const placed_core *placed = &pair->placed[side];
    uint32_t count = pair->cores[side].count, best = 0;
    double most = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        double facing = dot(normal_at(placed, i), direction);
        best = facing > most ? i : best;
        most = greater(facing, most);
    }
    uint32_t after = corner_after(best, count), before = corner_before(best, count);
    ov2_vec2 start = corner_at(placed, best), end = corner_at(placed, after);
    *edge = dot(minus(end, start), direction) > 0 ? (span){end, start} : (span){start, end};
    return greater(dot(normal_at(placed, best), normal_at(placed, after)),
                   dot(normal_at(placed, best), normal_at(placed, before))) < 1 - 0x1p-20;
}

bool ov2_core_facing_edges(const ov2_shape *a, const ov2_shape *b, const ov2_penetration *way_out,
                           facing_edges *found) {
    core_pair pair;
    core_pose poses[2] = {0};
    if (!cores_of_shapes(a, b, &pair, poses)) {
        return false;
    }
    *found = (facing_edges){.a_radius = pair.cores[0].radius, .b_radius = pair.cores[1].radius};
    /* A circle's center and the way out fix the other core's point too. */
    ov2_vec2 across = scaled(way_out->direction, both_radii(&pair) - way_out->depth);
    if (pair.cores[0].count == 1 || pair.cores[1].count == 1) {
        ov2_vec2 on_a = pair.cores[0].place.origin, on_b = pair.cores[1].place.origin;
        if (pair.cores[0].count == 1) {
            on_b = minus(on_a, across);
        } else {
            on_a = plus(on_b, across);
        }
        found->a = (span){on_a, on_a};
        found->b = (span){on_b, on_b};
        return true;
    }
    if (!test_cores(fastest_pair_kernel(), poses, &pair)) {
        return false;
    }
    found->tolerance = 0x1p-50 * pair.best.size;
    return find_facing_edge(&pair, 0, opposite(way_out->direction), &found->a) &&
           find_facing_edge(&pair, 1, way_out->direction, &found->b);
}

bool ov2_core_contact(const figure *a, const figure *b, ov2_vec2 *normal, double *depth) {
    core_pair pair;
    ov2_vec2 found;
    double signed_depth;
    if (!test_figures(a, b, &pair) || !find_depth(&pair, &found, &signed_depth) ||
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
    if (pair->cores[!side].count == 1) {
        *point = corner_at(&pair->placed[!side], 0);
        return true;
    }
    uint32_t corner = deepest_corner(pair);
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

static bool find_distance(const core_pair *pair, ov2_distance *distance) {
    double radius = both_radii(pair), error = CORE_ERROR * pair->best.size;
    ov2_vec2 common;
    separation found;
    if (cores_overlap(pair)) {
        if (!(radius - pair->best.gap > error && find_point_in_both(pair, &common))) {
            return false;
        }
    } else if (!find_closest(pair, &found) || !(fabs(radius + found.depth) > error)) {
        return false;
    } else if (radius + found.depth > 0) {
        common = between(found.on_a, found.on_b, pair->cores[0].radius / radius);
    } else {
        /* The normal may lean from the line between the points, by more than a small gap allows. */
        ov2_vec2 across = radius > 0 ? unit(minus(found.on_a, found.on_b)) : found.normal;
        *distance = (ov2_distance){-found.depth - radius,
                                   minus(found.on_a, scaled(across, pair->cores[0].radius)),
                                   plus(found.on_b, scaled(across, pair->cores[1].radius))};
        return true;
    }
    *distance = (ov2_distance){0, common, common};
    return true;
}

bool ov2_core_distance(const pair_kernel *chosen, const ov2_shape *a, const ov2_shape *b,
                       ov2_distance *distance) {
    core_pair pair;
    core_pose poses[2] = {0};
    return cores_of_shapes(a, b, &pair, poses) && test_cores(chosen, poses, &pair) &&
           find_distance(&pair, distance);
}

bool ov2_core_figure_distance(const figure *a, const figure *b, ov2_distance *distance) {
    core_pair pair;
    return test_figures(a, b, &pair) && find_distance(&pair, distance);
}
