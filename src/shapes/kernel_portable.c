/* The filter in plain C, one pair at a time. */
#include "base/scalar.h"
#include "shapes/kernel.h"

#define TARGET
#define LANES 1
#define NAME(name) portable_##name

typedef double portable_lanes;

ALWAYS_INLINE void portable_load(const char *x, const char *y, size_t step, double *xs,
                                 double *ys) {
    (void)step;
    *xs = load_number(x, OV2_DOUBLE);
    *ys = load_number(y, OV2_DOUBLE);
}

ALWAYS_INLINE double portable_min_nonzero(double a, double b) {
    return lesser(a == 0 ? 1 : a, b);
}

/* A branch would be mispredicted half the time. */
ALWAYS_INLINE double portable_pick(double test, double a, double b) {
    return (const double[]){b, a}[test < 0];
}

#define portable_all(n) ((double)(n))
#define portable_abs fabs
#define portable_min lesser
#define portable_max greater
#define portable_multiply_add(a, b, c) ((a) * (b) + (c))
#define portable_less(a, b) ((unsigned)((a) < (b)))
#define portable_same(a, b) ((unsigned)SAME_POINTS(a, b))
#define portable_at_most(a, b) ((unsigned)((a) <= (b)))

#include "shapes/kernel_body.h"

#undef TARGET

static uint8_t portable_on_one_pair(const ov2_vec2 a[3], const ov2_vec2 b[3], question asked) {
    triangle_run first = packed_run(a), second = packed_run(b);
    uint8_t answer;
    portable_run(&first, &second, 1, asked, &answer);
    return answer;
}

/* With no filter for floats, batches widen them to doubles. */
const kernel ov2_kernel_portable = {"portable", {1, portable_run}, {0, NULL}, portable_on_one_pair};
