/* The triangle filter, written once for every lane type.
 *
 * The including file defines LANES, TARGET, the type NAME(lanes), and:
 *   NAME(load)(x, y, step, &xs, &ys)    one corner of LANES triangles
 *   NAME(all)(n), NAME(abs), NAME(min), NAME(max)
 *   NAME(multiply_add)(a, b, c)         a * b + c, fused or not
 *   NAME(pick)(test, a, b)              a where the test is negative, else b
 *   NAME(min_nonzero)(a, b)             at most min(a, b), and b where a is zero; 0 <= b <= 1
 *   NAME(less), NAME(at_most)           a bit for each lane; clear for NaN
 *   NAME(same)(a, b)                    a bit for each lane where two points are equal
 *   NAME(load_packed)(at, c, &xs, &ys)  the same from packed triangles, if it defines LOADS_PACKED
 * It is included once for each, so it has no guard. */
#include "shapes/kernel_support.h"

#define VECTOR NAME(lanes)
#define POINT NAME(point)
#define RANGE NAME(range)
#define HELPER TARGET KERNEL_INLINE
#define EVERY_LANE ((1u << LANES) - 1)

#define NUMBER_SIZE (sizeof(VECTOR) / LANES)
#define IN_FLOATS (NUMBER_SIZE == sizeof(float))
#define ROUNDOFF (IN_FLOATS ? 0x1p-24 : 0x1p-53)

#include "shapes/kernel_passes.h"

HELPER void NAME(load_run)(triangle_run run, POINT corners[3]) {
    UNROLLED
    for (size_t c = 0; c < 3; c++, run.x += run.corner_step, run.y += run.corner_step) {
        NAME(load)(run.x, run.y, run.step, &corners[c].x, &corners[c].y);
    }
}

/* Inlined, its many addresses would each get a counter, which slows packed triangles too. */
TARGET __attribute__((noinline)) static void
NAME(load_spaced)(const char *x, const char *y, size_t corner_step, size_t step, POINT corners[3]) {
    NAME(load_run)((triangle_run){x, y, corner_step, step}, corners);
}

HELPER void NAME(load_corners)(triangle_run run, size_t first, POINT corners[3]) {
    triangle_run from = run_from(run, first);
    if (LANES == 1) {
        NAME(load_run)(from, corners);
    } else if (__builtin_expect(is_packed(run, NUMBER_SIZE), true)) {
#ifdef LOADS_PACKED
        UNROLLED
        for (int c = 0; c < 3; c++) {
            NAME(load_packed)(from.x, c, &corners[c].x, &corners[c].y);
        }
#else
        NAME(load_run)(packed_from(from.x, NUMBER_SIZE), corners);
#endif
    } else {
        POINT loaded[3];
        NAME(load_spaced)(from.x, from.y, from.corner_step, from.step, loaded);
        UNROLLED
        for (int c = 0; c < 3; c++) {
            corners[c].x = loaded[c].x;
            corners[c].y = loaded[c].y;
        }
    }
}

/* Returns whether it decides every lane. */
HELPER bool NAME(answer)(triangle_run a, triangle_run b, size_t first, question asked,
                         filter_pass pass, uint8_t *answers) {
    bool roughly = pass != FINE_PASS;
    POINT a_corners[3], b_corners[3];
    NAME(load_corners)(a, first, a_corners);
    NAME(load_corners)(b, first, b_corners);
    unsigned joined = pass == CORNER_PASS ? NAME(share_a_corner)(a_corners, b_corners) : 0;
    NAME(intrusion)
    found = roughly ? NAME(intrude_roughly)(a_corners, b_corners)
                    : NAME(intrude_finely)(a_corners, b_corners, asked);
    unsigned decided = found.usable, touch = 0, meet = 0, contains = 0, within = 0;
    if (asked != ASK_INTERIORS_MEET) {
        touch = NAME(not_negative)(found.deepest, &decided) | joined;
        decided |= joined & found.usable;
    }
    if (asked != ASK_INTERSECTS) {
        meet = NAME(positive)(found.deepest, &decided);
    }
    if (asked == ASK_RELATION) {
        contains = NAME(not_negative)(found.least[0], &decided);
        within = NAME(not_negative)(found.least[1], &decided);
    }
    UNROLLED
    for (int lane = 0; lane < LANES; lane += 4) {
        uint32_t bytes = bits_as_bytes(touch >> lane) + bits_as_bytes(meet >> lane) +
                         bits_as_bytes(contains >> lane) + 2 * bits_as_bytes(within >> lane) +
                         (roughly ? 0 : UNDECIDED * bits_as_bytes(~decided >> lane));
        memcpy(answers + first + lane, &bytes, fewer(LANES, sizeof bytes));
    }
    return decided == EVERY_LANE;
}

/* Goes on from `first` for as long as it decides every lane, and returns where it stopped. */
HELPER size_t NAME(run_roughly)(triangle_run a, triangle_run b, size_t first, size_t count,
                                question asked, uint8_t *answers) {
    while (first < count && NAME(answer)(a, b, first, asked, ROUGH_PASS, answers)) {
        first += LANES;
    }
    while (asked == ASK_INTERSECTS && first < count &&
           NAME(answer)(a, b, first, asked, CORNER_PASS, answers)) {
        first += LANES;
    }
    return first;
}

/* Each time that the rough passes fail at once, they are left off for longer. */
HELPER bool NAME(run_for)(triangle_run a, triangle_run b, size_t count, question asked,
                          uint8_t *answers) {
    bool packed = LANES > 1 && is_packed(a, NUMBER_SIZE) && is_packed(b, NUMBER_SIZE),
         all_decided = true;
    for (size_t first = 0, pause = LANES; first < count; pause *= 16) {
        /* With constant steps, the loop has no test of the layout and no call. */
        size_t stop =
            packed ? NAME(run_roughly)(packed_from(a.x, NUMBER_SIZE), packed_from(b.x, NUMBER_SIZE),
                                       first, count, asked, answers)
                   : NAME(run_roughly)(a, b, first, count, asked, answers);
        pause = stop > first ? LANES : pause;
        for (first = stop; first < fewer(stop + pause, count); first += LANES) {
            all_decided &= NAME(answer)(a, b, first, asked, FINE_PASS, answers);
        }
    }
    return !all_decided;
}

/* A constant question lets the compiler drop the work that it does not need. */
TARGET static bool NAME(run)(const triangle_run *a, const triangle_run *b, size_t count,
                             question asked, uint8_t *answers) {
    switch (asked) {
    case ASK_INTERSECTS:
        return NAME(run_for)(*a, *b, count, ASK_INTERSECTS, answers);
    case ASK_INTERIORS_MEET:
        return NAME(run_for)(*a, *b, count, ASK_INTERIORS_MEET, answers);
    case ASK_RELATION:
        break;
    }
    return NAME(run_for)(*a, *b, count, ASK_RELATION, answers);
}

#undef VECTOR
#undef POINT
#undef RANGE
#undef HELPER
#undef EVERY_LANE
#undef NUMBER_SIZE
#undef IN_FLOATS
#undef ROUNDOFF
#undef NAME
#undef LANES
