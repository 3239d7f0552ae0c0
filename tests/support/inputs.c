#include "tests/support/inputs.h"

#include <math.h>

typedef struct precision {
    int digits, least_power, most_power;
} precision;

static double narrowed(double value, ov2_number_type type) {
    return type == OV2_FLOAT ? (float)value : value;
}

double nudged(rng *random, double value, ov2_number_type type) {
    value = narrowed(value, type);
    for (int steps = random_int(random, -3, 2); steps > 0; steps--) {
        float towards = random_int(random, 0, 1) ? INFINITY : -INFINITY;
        value = type == OV2_FLOAT ? nextafterf((float)value, towards) : nextafter(value, towards);
    }
    return value;
}

static double draw_coordinate(rng *random, family kind, ov2_number_type type, precision limits,
                              int power) {
    int step = random_int(random, -2, 2);
    switch (kind) {
    case FAMILY_LATTICE:
        return step;
    case FAMILY_LAST_BIT:
        return nudged(random, 0.1 * step + 0.3, type);
    case FAMILY_FAR_OFF:
        return ldexp(1.5, limits.digits - 1) + step;
    case FAMILY_HUGE:
        return nudged(random, ldexp(0.9 * step, limits.most_power), type);
    case FAMILY_SUBNORMAL:
        return ldexp(step, limits.least_power);
    case FAMILY_ANY_SCALE:
        return step ? nudged(random, ldexp(0.7 * step, power), type) : 0;
    case FAMILY_MIXED:
        power = random_int(random, limits.least_power, limits.most_power);
        return narrowed(ldexp(0.7 * step, power), type);
    default:
        return narrowed(random_real(random, -1, 1), type);
    }
}

void draw_points(rng *random, family kind, ov2_number_type type, ov2_vec2 *points, int count) {
    precision limits =
        type == OV2_FLOAT ? (precision){24, -149, 127} : (precision){53, -1074, 1023};
    int power = random_int(random, limits.least_power, limits.most_power);
    for (int i = 0; i < count; i++) {
        points[i].x = draw_coordinate(random, kind, type, limits, power);
        points[i].y = draw_coordinate(random, kind, type, limits, power);
        if (kind == FAMILY_ON_EDGES && i >= 2 && random_int(random, 0, i) > 1) {
            int first = random_int(random, 0, i > 2 ? 2 : 1);
            ov2_vec2 a = points[first], b = points[(first + 1) % (i > 2 ? 3 : 2)];
            double share = random_real(random, -0.5, 1.5);
            points[i].x = nudged(random, a.x + share * (b.x - a.x), type);
            points[i].y = nudged(random, a.y + share * (b.y - a.y), type);
        }
    }
}

ov2_shape shape_of_corners(const ov2_vec2 *corners, int count) {
    return count == 1   ? ov2_point(corners[0])
           : count == 2 ? ov2_segment(corners[0], corners[1])
                        : ov2_triangle(corners[0], corners[1], corners[2]);
}
