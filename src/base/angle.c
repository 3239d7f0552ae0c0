#include "base/angle.h"

#include <assert.h>
#include <math.h>

/* 1 - x/(n(n+1)) (1 - x/((n+2)(n+3)) (...)): the cosine's series for n = 1, and for n = 2 the
 * sine's over its angle. Nine terms leave less than 2^-66 at 45 degrees. */
static double series(double x, int n) {
    double sum = 1;
    for (int k = n + 16; k >= n; k -= 2) {
        sum = 1 - x / (k * (k + 1)) * sum;
    }
    return sum;
}

ov2_vec2 ov2_direction(double degrees) {
    assert(isfinite(degrees));
    if (degrees == 0) {
        return (ov2_vec2){1, 0};
    }
    /* Both reductions are exact. */
    double within_turn = fmod(degrees, 360), quarters = round(within_turn / 90);
    double rest = within_turn - 90 * quarters, radians = rest * 0.017453292519943295;
    ov2_vec2 direction = {series(radians * radians, 1), radians * series(radians * radians, 2)};
    if (fabs(rest) == 45) {
        direction.y = copysign(direction.x, rest);
    }
    for (int turns = ((int)quarters + 4) % 4; turns > 0; turns--) {
        direction = (ov2_vec2){0 - direction.y, direction.x};
    }
    return direction;
}
