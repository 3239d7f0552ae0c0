/* The pair kernels on two doubles, which every CPU has or the compiler makes up. A call on one pair
 * uses them too, with a shape in each lane. */
#ifndef OV2_MEASURES_PAIRS_TWO_LANES_H
#define OV2_MEASURES_PAIRS_TWO_LANES_H

#include "base/double2.h"

typedef double2 two_reals;
typedef bits2 two_bits;
typedef bits2 two_flags;

#define two_all double2_of
#define two_sqrt sqrt_double2
#define two_min lesser_double2
#define two_max greater_double2
#define two_less less_double2
#define two_at_most at_most_double2
#define two_equal equal_double2
#define two_pick choose_double2
#define two_keep(flags, a) ((double2)((flags) & (bits2)(a)))
#define two_mask bits_of_bits2

ALWAYS_INLINE void two_load(const void *const at[2], double2 *first, double2 *second) {
    double2 low = load_double2(at[0]), high = load_double2(at[1]);
    *first = (double2){low[0], high[0]};
    *second = (double2){low[1], high[1]};
}

ALWAYS_INLINE void two_store(void *const at[2], double2 first, double2 second) {
    memcpy(at[0], &(double2){first[0], second[0]}, sizeof first);
    memcpy(at[1], &(double2){first[1], second[1]}, sizeof first);
}

#define TARGET
#define LANES 2
#define NAME(name) two_##name
#include "measures/pairs/lanes.h"

ALWAYS_INLINE two_point swapped_point(two_point a) {
    return (two_point){swapped_double2(a.x), swapped_double2(a.y)};
}

ALWAYS_INLINE ov2_vec2 in_lane(two_point a, int lane) {
    return (ov2_vec2){a.x[lane], a.y[lane]};
}

#endif
