/* What kernel_body.h needs that is the same for every lane type. */
#ifndef OV2_SHAPES_KERNEL_SUPPORT_H
#define OV2_SHAPES_KERNEL_SUPPORT_H

#include "base/scalar.h"
#include "shapes/kernel.h"

/* The speed comes from inlining and unrolling everything. That is slow to compile with GCC's
 * AddressSanitizer, or with emulated instructions. */
#if defined(__SANITIZE_ADDRESS__) || defined(OV2_EMULATED_KERNEL)
#define KERNEL_INLINE static inline
#define UNROLLED
#else
#define KERNEL_INLINE ALWAYS_INLINE
#define UNROLLED _Pragma("GCC unroll 16")
#endif

/* No product of differences underflows if every coordinate is 0 or larger than this. */
#define SMALLEST_DOUBLE 0x1p-400
#define SMALLEST_FLOAT 0x1p-27

/* From the cheapest to the one that decides most. */
typedef enum filter_pass {
    ROUGH_PASS,
    CORNER_PASS, /* the rough one, and triangles that share a corner intersect */
    FINE_PASS
} filter_pass;

#define SAME_POINTS(a, b) (((a).x == (b).x) & ((a).y == (b).y))

static inline triangle_run run_from(triangle_run run, size_t first) {
    return (triangle_run){run.x + first * run.step, run.y + first * run.step, run.corner_step,
                          run.step};
}

static inline bool is_packed(triangle_run run, size_t size) {
    return run.y == run.x + size && run.corner_step == 2 * size && run.step == 6 * size;
}

/* The lowest four bits, as four bytes in memory. */
static inline uint32_t bits_as_bytes(unsigned bits) {
    static const uint8_t table[16][4] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0},
                                         {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
                                         {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
                                         {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1}};
    uint32_t bytes;
    memcpy(&bytes, table[bits & 15], sizeof bytes);
    return bytes;
}

#endif
