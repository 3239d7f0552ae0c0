/* The vector filters for pairs of triangles. A filter gives the exact answer or none. */
#ifndef OV2_SHAPES_KERNEL_H
#define OV2_SHAPES_KERNEL_H

#include "shapes/simplex.h"

/* GCC for Windows does not align the stack for AVX. */
#if defined(__x86_64__) && defined(__GNUC__) && (defined(__clang__) || !defined(_WIN32))
#define OV2_X86_KERNELS 1
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define OV2_KERNEL_128 "neon"
#elif defined(__wasm_simd128__)
#define OV2_KERNEL_128 "simd128"
#endif

/* Corner c of triangle i has its x at x + i * step + c * corner_step, and its y likewise. */
typedef struct triangle_run {
    const char *x, *y;
    size_t corner_step, step;
} triangle_run;

/* For numbers of the given size. */
static inline triangle_run packed_from(const char *x, size_t size) {
    return (triangle_run){x, x + size, 2 * size, 6 * size};
}

static inline triangle_run packed_run(const ov2_vec2 *corners) {
    return packed_from((const char *)corners, sizeof(double));
}

/* Set in an answer that the filter leaves open, as it does for anything not finite. */
enum {
    UNDECIDED = 0x80
};

typedef struct filter {
    size_t lanes;
    /* The count is a multiple of `lanes`. Returns whether any answer is UNDECIDED. */
    bool (*run)(const triangle_run *a, const triangle_run *b, size_t count, question asked,
                uint8_t *answers);
} filter;

typedef struct kernel {
    const char *name;
    filter on_doubles, on_floats;
    uint8_t (*on_one_pair)(const ov2_vec2 a[3], const ov2_vec2 b[3], question asked);
} kernel;

extern const kernel ov2_kernel_portable;
#ifdef OV2_X86_KERNELS
extern const kernel ov2_kernel_avx2, ov2_kernel_avx512;
uint8_t ov2_avx2_on_one_pair(const ov2_vec2 a[3], const ov2_vec2 b[3], question asked);
#elif defined(OV2_KERNEL_128)
extern const kernel ov2_kernel_128;
#endif

/* The kernels that this CPU can run, fastest first; NULL past the last. */
const kernel *ov2_usable_kernel(size_t rank);

/* The public batch calls, on a given kernel. */
ov2_status ov2_batch_ask(const kernel *chosen, const ov2_batch *a, const ov2_batch *b,
                         question asked, uint8_t *answers, ov2_error *error);

/* Whether the interiors of triangle i of each packed array meet. The corners must be finite.
 * Returns how many pairs needed exact arithmetic. */
size_t ov2_packed_interiors_meet(const ov2_vec2 *a, const ov2_vec2 *b, size_t count,
                                 uint8_t *answers);

#endif
