/* Moves of a limited length, which rounding never makes longer. */
#include "world/world.h"

ov2_vec2 ov2_stride(const record *one, ov2_vec2 target, double max_step) {
    ov2_vec2 from = one->settings.position, way = minus(target, from);
    double most = max_step * one->settings.pace, length = length_of(way);
    bool straight = way.x == 0 || way.y == 0;
    if (length <= most * (straight ? 1 : 1 - 0x1p-50)) {
        return target;
    }
    ov2_vec2 whole = plus(from, scaled(unit(way), most));
    if (straight && largest_part(minus(whole, from)) <= most) {
        return whole;
    }
    /* Short by more than the position's rounding. */
    return plus(from,
                scaled(way, greater(most - 0x1p-49 * (largest_part(from) + most), 0) / length));
}

/* A home that moves outside the bounds carries a placed body only along them, and none is carried
 * out of them. */
ov2_vec2 ov2_ride(const ov2_world *world, uint32_t slot) {
    const record *one = &world->bodies.items[slot];
    ov2_vec2 at = one->settings.position;
    if (one->settings.pinned || same_point(one->home, one->pushed_home)) {
        return at;
    }
    if (one->settings.sensor || one->last.state == BODY_UNPLACED) {
        return plus(one->home, minus(at, one->pushed_home));
    }
    rect box = world->solver.movers.items[slot].box;
    rect inside = {minus(world->options.low, box.low), minus(world->options.high, box.high)};
    ov2_vec2 from = clamped(one->pushed_home, inside), to = clamped(one->home, inside);
    return same_point(from, to) ? at : clamped(plus(to, minus(at, from)), rect_with(inside, at));
}
