/* The pair kernels, written once for every width of vector. Nothing is fused, so all round alike.
 *
 * The including file defines LANES, TARGET, the types NAME(reals), NAME(bits) and NAME(flags), and:
 *   NAME(all)(n), NAME(sqrt)
 *   NAME(min), NAME(max)                     b where either is NaN
 *   NAME(less), NAME(at_most), NAME(equal)   flags, which are clear for NaN
 *   NAME(pick)(flags, a, b)                  a where the flag is set, else b
 *   NAME(keep)(flags, a)                     a where the flag is set, else 0
 *   NAME(mask)(flags)                        a bit for each lane
 *   NAME(load)(at, &first, &second)          two doubles that lie side by side, for each lane
 *   NAME(store)(at, first, second)
 * It is included once for each, so it has no guard. */
#include "measures/pairs/kernel.h"
#include "shapes/kernel_support.h"

#define REALS NAME(reals)
#define BITS NAME(bits)
#define FLAGS NAME(flags)
#define POINT NAME(point)
#define HELPER TARGET KERNEL_INLINE
#define EVERY_LANE ((1u << LANES) - 1)
#define SIGN_BIT ((uint64_t)1 << 63)

typedef struct POINT {
    REALS x, y;
} POINT;

HELPER REALS NAME(abs)(REALS a) {
    return (REALS)((BITS)a & ~SIGN_BIT);
}

/* Negated where the other is negative. */
HELPER REALS NAME(signed_by)(REALS a, REALS other) {
    return (REALS)((BITS)a ^ ((BITS)other & SIGN_BIT));
}

HELPER POINT NAME(pick_point)(FLAGS first, POINT a, POINT b) {
    return (POINT){NAME(pick)(first, a.x, b.x), NAME(pick)(first, a.y, b.y)};
}

HELPER REALS NAME(dot)(POINT a, POINT b) {
    return a.x * b.x + a.y * b.y;
}

HELPER POINT NAME(turned)(POINT a, POINT axis) {
    return (POINT){axis.x * a.x - axis.y * a.y, axis.y * a.x + axis.x * a.y};
}

HELPER POINT NAME(turned_back)(POINT a, POINT axis) {
    return (POINT){NAME(dot)(axis, a), axis.x * a.y - axis.y * a.x};
}

HELPER REALS NAME(polynomial)(REALS z, const double terms[7]) {
    REALS z2 = z * z, low = z * terms[1] + z2 * (terms[2] + z * terms[3]);
    return terms[0] + (low + z2 * z2 * (terms[4] + z * terms[5] + z2 * terms[6]));
}

/* Splits an angle into quarter turns, which are the low bits of *quarters, and a rest. The rest's
 * cosine and sine are exact at 0, and within 3 * 2^-53 elsewhere. */
HELPER POINT NAME(quick_turn)(REALS degrees, BITS *quarters) {
    /* In the square of the degrees, fitted at Chebyshev nodes up to 45. */
    static const double cosine[7] = {1,
                                     -0x1.3f6a1db141f7fp-13,
                                     0x1.09b116a8394d6p-28,
                                     -0x1.619b85b4745a2p-45,
                                     0x1.f83aaabab2f8ap-63,
                                     -0x1.bf59d7b743a7dp-81,
                                     0x1.0b7e1481d0300p-99};
    static const double sine_over_angle[7] = {0x1.1df46a2529d39p-6,  -0x1.dbb820d942f77p-21,
                                              0x1.dad94eae10419p-37, -0x1.c368d9f8dc238p-54,
                                              0x1.f4a60113f72a6p-72, -0x1.6b6d7aaef3a03p-90,
                                              0x1.70d053531a822p-109};
    const double whole = 0x1.8p52; /* adding it rounds to a whole number */
    REALS rounded = degrees * (1.0 / 90) + whole, rest = degrees + (whole - rounded) * 90;
    *quarters = (BITS)rounded;
    return (POINT){NAME(polynomial)(rest * rest, cosine),
                   rest * NAME(polynomial)(rest * rest, sine_over_angle)};
}

HELPER FLAGS NAME(is_odd)(BITS number) {
    return NAME(less)((REALS)(number << 63 | (BITS)NAME(all)(1)), NAME(all)(0));
}

HELPER FLAGS NAME(is_in_range)(REALS size) {
    return NAME(less)(NAME(all)(LEAST_PAIR_SIZE), size) &
           NAME(less)(size, NAME(all)(MOST_PAIR_SIZE));
}

/* Whether a depth ends about 35 bits below the pair's size. That is seldom chance, and whoever gave
 * such plain numbers would notice a margin. */
HELPER FLAGS NAME(is_plain)(REALS depth, REALS size) {
    REALS coarse = size * 0x1p17;
    return NAME(equal)(depth + coarse - coarse, depth);
}

#include "measures/pairs/lanes_boxes.h"
#if LANES <= 4
#include "measures/pairs/lanes_cores.h"
#endif

#undef REALS
#undef BITS
#undef FLAGS
#undef POINT
#undef HELPER
#undef EVERY_LANE
#undef SIGN_BIT
#undef NAME
#undef LANES
#undef TARGET
