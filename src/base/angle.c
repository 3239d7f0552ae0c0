#include "base/angle.h"

#include "base/double2.h"

/* 1 - x/(n(n+1)) (1 - x/((n+2)(n+3)) (...)): the cosine's series for n = 1, and beside it for n = 2
 * the sine's over its angle. Nine terms leave less than 2^-66 at 45 degrees. The corners of turned
 * shapes depend on every rounding here. */
static double2 series(double x) {
    double2 sum = {1, 1};
#pragma GCC unroll 9
    for (int n = 17; n >= 1; n -= 2) {
        sum = 1 - x / (double2){n * (n + 1), (n + 1) * (n + 2)} * sum;
    }
    return sum;
}

ov2_vec2 ov2_direction(double degrees) {
    assert(isfinite(degrees));
    if (degrees == 0) {
        return (ov2_vec2){1, 0};
    }
    /* Both reductions are exact. Adding zero turns -0 into 0, and halves round away from zero. */
    double within_turn = (fabs(degrees) < 360 ? degrees : fmod(degrees, 360)) + 0.0;
    int halves = (int)(within_turn / 45), quarters = halves - halves / 2;
    double rest = within_turn - 90 * quarters, radians = rest * 0.017453292519943295;
    double2 sums = series(radians * radians);
    double cosine = sums[0], sine = fabs(rest) == 45 ? copysign(cosine, rest) : radians * sums[1];
    /* A table, as a branch on the quarter would be mispredicted. */
    const double parts[5] = {sine, cosine, 0 - sine, 0 - cosine, sine};
    unsigned turns = (unsigned)quarters % 4;
    return (ov2_vec2){parts[turns + 1], parts[turns]};
}
