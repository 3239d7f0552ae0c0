/* One pair of boxes and circles, with A in the first lane and B in the second. Each lane looks at
 * the other shape along its own axes. */
#include "measures/pairs/pairs.h"
#include "measures/pairs/two_lanes.h"

ALWAYS_INLINE two_box boxes_of(const ov2_shape *a, const ov2_shape *b) {
    return two_load_boxes((const ov2_shape *[]){a, b}, false);
}

/* In both lanes. */
ALWAYS_INLINE two_box lone_box(const ov2_shape *shape, bool is_circle) {
    return two_load_boxes((const ov2_shape *[]){shape, shape}, is_circle);
}

ALWAYS_INLINE two_box swapped_boxes(const two_box *both) {
    return (two_box){swapped_point(both->center), swapped_point(both->half),
                     swapped_point(both->axis),   swapped_double2(both->radius),
                     swapped_double2(both->size), (bits2)swapped_double2((double2)both->is_valid)};
}

/* By the first lane. */
ALWAYS_INLINE bool part_by_view(const two_box *a, const two_box *b, two_view view,
                                box_pairing kinds, ov2_penetration *penetration) {
    two_way_out way = two_least_depth(a, b, view, kinds);
    if (!(two_decide(a, b, &way, 1) & 1)) {
        return false;
    }
    ov2_vec2 direction = in_lane(way.direction, 0);
    *penetration = (ov2_penetration){scaled(direction, way.depth[0]), direction, way.depth[0]};
    return true;
}

ALWAYS_INLINE bool part_boxes(const ov2_shape *a, const ov2_shape *b,
                              ov2_penetration *penetration) {
    two_box own = boxes_of(a, b), other = swapped_boxes(&own);
    ov2_vec2 offset = minus(a->as.box.center, b->as.box.center);
    two_view view =
        two_view_of_box(&own, &other, (two_point){two_all(offset.x), two_all(offset.y)});
    view = two_shallower_view(
        view, (two_view){other.axis, swapped_point(view.offset), swapped_point(view.overlap)});
    return part_by_view(&own, &other, view, BOX_AND_BOX, penetration);
}

ALWAYS_INLINE bool part_pairing(const ov2_shape *a, const ov2_shape *b, box_pairing kinds,
                                ov2_penetration *penetration) {
    two_box first = lone_box(a, kinds & CIRCLE_AND_BOX),
            second = lone_box(b, kinds & BOX_AND_CIRCLE);
    return part_by_view(&first, &second, two_best_view(&first, &second, kinds), kinds, penetration);
}

/* Most pairs of circles, which are neither level nor one above the other, need only these steps. */
ALWAYS_INLINE bool part_circles(const ov2_shape *a, const ov2_shape *b,
                                ov2_penetration *penetration) {
    two_box both = two_load_boxes((const ov2_shape *[]){a, b}, true);
    double2 radii = both.radius, size = two_max(both.size, swapped_double2(both.size));
    double2 offset = load_double2(&a->as.circle.center) - load_double2(&b->as.circle.center);
    double2 squares = offset * offset, length = two_sqrt(squares + swapped_double2(squares));
    double2 depth = radii + swapped_double2(radii) - length;
    if (two_mask(two_less(size * 0x1p-53, two_abs(offset)) & both.is_valid & two_is_in_range(size) &
                 two_less(size * BOX_ERROR, two_abs(depth)) & ~two_is_plain(depth, size)) != 3) {
        return false;
    }
    two_flags meet = two_less(two_all(0), depth);
    double2 direction = two_keep(meet, offset * (1 / length));
    depth = two_keep(meet, depth + size * BOX_MARGIN);
    double2 move = direction * depth;
    *penetration = (ov2_penetration){{move[0], move[1]}, {direction[0], direction[1]}, depth[0]};
    return true;
}

/* Each case rounds just as a batch does. */
bool ov2_box_penetration(const ov2_shape *a, const ov2_shape *b, ov2_penetration *penetration) {
    switch (box_pairing_of(a, b)) {
    case BOX_AND_BOX:
        return part_boxes(a, b, penetration);
    case BOX_AND_CIRCLE:
        return part_pairing(a, b, BOX_AND_CIRCLE, penetration);
    case CIRCLE_AND_BOX:
        return part_pairing(a, b, CIRCLE_AND_BOX, penetration);
    case CIRCLE_AND_CIRCLE:
        break;
    }
    return part_circles(a, b, penetration) || part_pairing(a, b, CIRCLE_AND_CIRCLE, penetration);
}

ALWAYS_INLINE double2 clamped_near(double2 a, double2 middle, double2 half) {
    return two_min(two_max(a, middle - half), middle + half);
}

ALWAYS_INLINE two_point placed_in(const two_box *own, two_point local) {
    two_point spoke = two_turned(local, own->axis);
    return (two_point){own->center.x + spoke.x, own->center.y + spoke.y};
}

/* Solves the inequalities of the two boxes by Fourier-Motzkin elimination, for a point (x, y) from
 * the other's center. That box is |cx + sy| <= half.x and |cy - sx| <= half.y, once it is named and
 * mirrored so that c >= s >= 0. Dividing by s magnifies errors, so those limits are applied first.
 */
ALWAYS_INLINE bool find_common_point(const two_box *own, const two_box *other, two_point offset,
                                     double size, ov2_vec2 *common) {
    two_point turn = two_turned_back(other->axis, own->axis);
    two_flags is_steep = two_less(two_abs(turn.x), two_abs(turn.y));
    two_point half =
        two_pick_point(is_steep, (two_point){other->half.y, other->half.x}, other->half);
    double2 c = two_max(two_abs(turn.x), two_abs(turn.y));
    double2 s = two_min(two_abs(turn.x), two_abs(turn.y));
    double2 mirror = (double2)((bits2)turn.x ^ (bits2)turn.y ^ is_steep);
    double2 over_c = 1 / c, over_s = 1 / two_max(s, two_all(0x1p-500));
    two_point middle = {-offset.x, two_signed_by(-offset.y, mirror)};

    double2 x =
        clamped_near(two_all(0), c * middle.y * over_s, (half.y + c * own->half.y) * over_s);
    x = clamped_near(x, -s * middle.y * over_c, (half.x + s * own->half.y) * over_c);
    x = clamped_near(x, middle.x, own->half.x);
    double2 y = clamped_near(two_all(0), -c * x * over_s, half.x * over_s);
    y = clamped_near(y, s * x * over_c, half.y * over_c);
    y = clamped_near(y, middle.y, own->half.y);

    double2 outside = two_max(two_abs(c * x + s * y) - half.x, two_abs(c * y - s * x) - half.y);
    two_point spoke = two_turned((two_point){x, two_signed_by(y, mirror)}, own->axis);
    *common = plus(in_lane(other->center, 0), in_lane(spoke, 0));
    return outside[0] <= BOX_ERROR * size;
}

/* The other box's corner that is nearest each box, and the square of its distance. */
ALWAYS_INLINE double2 find_nearest_corner(const two_box *own, const two_box *other,
                                          two_point offset, two_point *nearest) {
    two_point turn = two_turned_back(other->axis, own->axis), half = other->half;
    const two_point spokes[2] = {two_turned(half, turn),
                                 two_turned((two_point){half.x, -half.y}, turn)};
    two_point corners[2];
    double2 squares[2];
    UNROLLED
    for (int i = 0; i < 2; i++) {
        two_point ends[2] = {{offset.x + spokes[i].x, offset.y + spokes[i].y},
                             {offset.x - spokes[i].x, offset.y - spokes[i].y}};
        double2 each[2];
        UNROLLED
        for (int end = 0; end < 2; end++) {
            two_point beyond = {two_max(two_abs(ends[end].x) - own->half.x, two_all(0)),
                                two_max(two_abs(ends[end].y) - own->half.y, two_all(0))};
            each[end] = two_dot(beyond, beyond);
        }
        corners[i] = two_pick_point(two_less(each[0], each[1]), ends[0], ends[1]);
        squares[i] = two_min(each[0], each[1]);
    }
    *nearest = two_pick_point(two_less(squares[0], squares[1]), corners[0], corners[1]);
    return two_min(squares[0], squares[1]);
}

ALWAYS_INLINE two_point clamped_into(const two_box *own, two_point local) {
    return (two_point){two_min(two_max(local.x, -own->half.x), own->half.x),
                       two_min(two_max(local.y, -own->half.y), own->half.y)};
}

/* From the closest points of the cores, which are `length` apart. */
ALWAYS_INLINE bool measure_between(ov2_vec2 on_a, ov2_vec2 on_b, double length, double2 radii,
                                   double error, ov2_distance *distance) {
    double radius = radii[0] + radii[1];
    if (length - radius > error) {
        ov2_vec2 across = radius > 0 ? scaled(minus(on_b, on_a), 1 / length) : (ov2_vec2){0, 0};
        *distance = (ov2_distance){length - radius, plus(on_a, scaled(across, radii[0])),
                                   minus(on_b, scaled(across, radii[1]))};
        return true;
    }
    if (radius - length > error) {
        ov2_vec2 common = between(on_a, on_b, radii[0] / radius);
        *distance = (ov2_distance){0, common, common};
        return true;
    }
    return false;
}

static bool measure_two_boxes(const ov2_shape *a, const ov2_shape *b, ov2_distance *distance) {
    two_box own = boxes_of(a, b), other = swapped_boxes(&own);
    two_point offset = {other.center.x - own.center.x, other.center.y - own.center.y};
    two_view view = two_view_of_box(&own, &other, offset);
    double2 overlaps = two_min(view.overlap.x, view.overlap.y);
    double overlap = lesser(overlaps[0], overlaps[1]);
    double size = greater(own.size[0], own.size[1]), error = BOX_ERROR * size;
    if (two_mask(own.is_valid & two_is_in_range(two_all(size)) & two_equal(overlaps, overlaps)) !=
        3) {
        return false;
    }
    if (overlap > 0) {
        ov2_vec2 common;
        if (!(overlap > error && find_common_point(&own, &other, view.offset, size, &common))) {
            return false;
        }
        *distance = (ov2_distance){0, common, common};
        return true;
    }

    /* Convex polygons that do not overlap are closest at a corner of one. */
    two_point corner;
    double2 squares = find_nearest_corner(&own, &other, view.offset, &corner);
    two_point foot = clamped_into(&own, corner);
    two_point on_own =
        two_pick_point(two_less(squares, swapped_double2(squares)) |
                           ((bits2){UINT64_MAX, 0} & two_equal(squares, swapped_double2(squares))),
                       placed_in(&own, foot), swapped_point(placed_in(&own, corner)));
    return measure_between(in_lane(on_own, 0), in_lane(on_own, 1),
                           sqrt(lesser(squares[0], squares[1])), own.radius, 2 * error, distance);
}

ALWAYS_INLINE bool measure_circles(const ov2_shape *a, const ov2_shape *b, ov2_distance *distance) {
    ov2_vec2 from = a->as.circle.center, to = b->as.circle.center, step = minus(to, from);
    double2 radii = {a->as.circle.radius, b->as.circle.radius};
    double2 size = two_all(greater(largest_part(from) + radii[0], largest_part(to) + radii[1]));
    return two_mask(two_at_most(two_all(0), radii) & two_is_in_range(size)) == 3 &&
           measure_between(from, to, sqrt(dot(step, step)), radii, BOX_ERROR * size[0], distance);
}

/* With the box's own point nearest the center. */
ALWAYS_INLINE bool measure_to_circle(const ov2_shape *a, const ov2_shape *b,
                                     ov2_distance *distance) {
    bool box_first = a->kind == OV2_BOX;
    const ov2_shape *box_shape = box_first ? a : b, *circle_shape = box_first ? b : a;
    two_box box = lone_box(box_shape, false), circle = lone_box(circle_shape, true);
    two_point center = two_turned_back(
        (two_point){circle.center.x - box.center.x, circle.center.y - box.center.y}, box.axis);
    two_point foot = clamped_into(&box, center), across = {center.x - foot.x, center.y - foot.y};
    double2 size = two_max(box.size, circle.size);
    two_point on = two_pick_point((bits2){box_first, !box_first} * UINT64_MAX,
                                  placed_in(&box, foot), circle.center);
    return two_mask(box.is_valid & circle.is_valid & two_is_in_range(size)) &&
           measure_between(in_lane(on, 0), in_lane(on, 1), sqrt(two_dot(across, across)[0]),
                           (double2){!box_first, box_first} * circle.radius, BOX_ERROR * size[0],
                           distance);
}

bool ov2_box_distance(const ov2_shape *a, const ov2_shape *b, ov2_distance *distance) {
    return a->kind != b->kind      ? measure_to_circle(a, b, distance)
           : a->kind == OV2_CIRCLE ? measure_circles(a, b, distance)
                                   : measure_two_boxes(a, b, distance);
}
