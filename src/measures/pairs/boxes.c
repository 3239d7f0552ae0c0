/* One pair of boxes and circles, with A in the first lane and B in the second. Each lane looks at
 * the other shape along its own axes. */
#include "measures/pairs/pairs.h"
#include "measures/pairs/two_lanes.h"

ALWAYS_INLINE two_point load_both(const void *a, const void *b) {
    two_point both;
    two_load((const void *[]){a, b}, &both.x, &both.y);
    return both;
}

ALWAYS_INLINE two_box boxes_of(const ov2_shape *a, const ov2_shape *b) {
    return two_make_box(
        (bits2){0 - (uint64_t)(a->kind == OV2_BOX), 0 - (uint64_t)(b->kind == OV2_BOX)},
        load_both(&a->as.box.center, &b->as.box.center),
        load_both(&a->as.box.size, &b->as.box.size),
        (double2){a->as.box.degrees, b->as.box.degrees});
}

ALWAYS_INLINE two_point swapped_point(two_point a) {
    return (two_point){swapped_double2(a.x), swapped_double2(a.y)};
}

ALWAYS_INLINE two_box swapped_boxes(const two_box *both) {
    return (two_box){swapped_point(both->center),
                     swapped_point(both->half),
                     swapped_point(both->axis),
                     swapped_double2(both->radius),
                     swapped_double2(both->size),
                     (bits2)swapped_double2((double2)both->is_box),
                     (bits2)swapped_double2((double2)both->is_valid)};
}

ALWAYS_INLINE ov2_vec2 in_lane(two_point a, int lane) {
    return (ov2_vec2){a.x[lane], a.y[lane]};
}

/* The steps and the roundings are those of a batch. */
bool ov2_box_penetration(const ov2_shape *a, const ov2_shape *b, ov2_penetration *penetration) {
    two_box own = boxes_of(a, b), other = swapped_boxes(&own);
    ov2_vec2 offset = minus(a->as.box.center, b->as.box.center);
    two_view view = two_view_from(&own, &other, (two_point){two_all(offset.x), two_all(offset.y)});
    view = two_better_view(
        own.is_box, other.is_box, view,
        (two_view){other.axis, swapped_point(view.offset), swapped_point(view.overlap)});
    two_way_out out = two_leave(&own, &other, view, 1);
    if (!(two_mask(out.is_decided) & 1)) {
        return false;
    }
    ov2_vec2 direction = in_lane(out.direction, 0);
    *penetration = (ov2_penetration){scaled(direction, out.depth[0]), direction, out.depth[0]};
    return true;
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

bool ov2_box_distance(const ov2_shape *a, const ov2_shape *b, ov2_distance *distance) {
    two_box own = boxes_of(a, b), other = swapped_boxes(&own);
    two_point offset = {other.center.x - own.center.x, other.center.y - own.center.y};
    two_view view = two_view_from(&own, &other, offset);
    double2 overlaps = two_min(view.overlap.x, view.overlap.y);
    double overlap = lesser(overlaps[0], overlaps[1]), radius = own.radius[0] + own.radius[1];
    double size = greater(own.size[0], own.size[1]), error = 2 * BOX_ERROR * size;
    if (two_mask(own.is_valid & two_is_in_range(two_all(size)) & two_equal(overlaps, overlaps)) !=
        3) {
        return false;
    }
    if (overlap > 0) {
        ov2_vec2 common;
        if (!(overlap + radius > 2 * error &&
              find_common_point(&own, &other, view.offset, size, &common))) {
            return false;
        }
        *distance = (ov2_distance){0, common, common};
        return true;
    }

    /* Convex polygons that do not overlap are closest at a corner of one. */
    two_point corner;
    double2 squares = find_nearest_corner(&own, &other, view.offset, &corner);
    two_point foot = {two_min(two_max(corner.x, -own.half.x), own.half.x),
                      two_min(two_max(corner.y, -own.half.y), own.half.y)};
    two_point on_own =
        two_pick_point(two_less(squares, swapped_double2(squares)) |
                           ((bits2){UINT64_MAX, 0} & two_equal(squares, swapped_double2(squares))),
                       placed_in(&own, foot), swapped_point(placed_in(&own, corner)));
    ov2_vec2 on_a = in_lane(on_own, 0), on_b = in_lane(on_own, 1);
    double length = sqrt(lesser(squares[0], squares[1]));
    if (length - radius > error) {
        ov2_vec2 across = radius > 0 ? scaled(minus(on_b, on_a), 1 / length) : (ov2_vec2){0, 0};
        *distance = (ov2_distance){length - radius, plus(on_a, scaled(across, own.radius[0])),
                                   minus(on_b, scaled(across, own.radius[1]))};
        return true;
    }
    if (radius - length > error) {
        ov2_vec2 common = between(on_a, on_b, own.radius[0] / radius);
        *distance = (ov2_distance){0, common, common};
        return true;
    }
    return false;
}
