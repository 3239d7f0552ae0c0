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
