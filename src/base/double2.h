/* SIMD vectors of two doubles. Every platform gives the same bits. */
#ifndef OV2_BASE_DOUBLE2_H
#define OV2_BASE_DOUBLE2_H

#include "base/scalar.h"

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

typedef double double2 __attribute__((vector_size(16)));
typedef uint64_t bits2 __attribute__((vector_size(16))); /* a comparison gives no bits or all */

ALWAYS_INLINE double2 double2_of(double value) {
#ifdef __wasm_simd128__
    __asm__("" : "+r"(value)); /* cmake/wasm32.cmake says why */
#endif
    return (double2){value, value};
}

ALWAYS_INLINE double2 load_double2(const void *at) {
    double2 loaded;
    memcpy(&loaded, at, sizeof loaded);
    return loaded;
}

ALWAYS_INLINE double2 swapped_double2(double2 a) {
    return (double2){a[1], a[0]};
}

/* With only SSE2, GCC takes masks from its own comparisons apart to combine them. */
#ifdef __SSE2__
#define less_double2(a, b) ((bits2)_mm_cmplt_pd(a, b))
#define at_most_double2(a, b) ((bits2)_mm_cmple_pd(a, b))
#define equal_double2(a, b) ((bits2)_mm_cmpeq_pd(a, b))
#else
#define less_double2(a, b) ((bits2)((a) < (b)))
#define at_most_double2(a, b) ((bits2)((a) <= (b)))
#define equal_double2(a, b) ((bits2)((a) == (b)))
#endif

ALWAYS_INLINE double2 choose_double2(bits2 first, double2 a, double2 b) {
    return (double2)((first & (bits2)a) | (~first & (bits2)b));
}

/* With a NaN, these give b. */
ALWAYS_INLINE double2 lesser_double2(double2 a, double2 b) {
#ifdef __SSE2__
    return _mm_min_pd(a, b);
#else
    return choose_double2(less_double2(a, b), a, b);
#endif
}

ALWAYS_INLINE double2 greater_double2(double2 a, double2 b) {
#ifdef __SSE2__
    return _mm_max_pd(a, b);
#else
    return choose_double2(less_double2(b, a), a, b);
#endif
}

ALWAYS_INLINE double2 sqrt_double2(double2 a) {
#ifdef __SSE2__
    return _mm_sqrt_pd(a);
#else
    return (double2){sqrt(a[0]), sqrt(a[1])};
#endif
}

/* A bit for each comparison that holds. */
ALWAYS_INLINE unsigned bits_of_bits2(bits2 holds) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_pd((double2)holds);
#elif defined(__wasm_simd128__)
    /* Clang 14 never finishes compiling some callers of the portable form. */
    return wasm_i64x2_bitmask((v128_t)holds);
#else
    return (unsigned)((holds[0] & 1) | (holds[1] & 2));
#endif
}

#endif
