/* SIMD vectors of four floats. Every platform gives the same bits. */
#ifndef OV2_BASE_FLOAT4_H
#define OV2_BASE_FLOAT4_H

#include "base/scalar.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16))); /* a comparison gives 0 or -1 */

ALWAYS_INLINE float4 float4_of(float value) {
#ifdef __wasm_simd128__
    __asm__("" : "+r"(value)); /* cmake/wasm32.cmake says why */
#endif
    return (float4){value, value, value, value};
}

ALWAYS_INLINE float4 load_float4(const void *at) {
    float4 loaded;
    memcpy(&loaded, at, sizeof loaded);
    return loaded;
}

ALWAYS_INLINE float4 choose_float4(int4 first, float4 a, float4 b) {
    return (float4)((first & (int4)a) | (~first & (int4)b));
}

/* With a NaN, these give b. */
ALWAYS_INLINE float4 lesser_float4(float4 a, float4 b) {
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return choose_float4(a < b, a, b);
#endif
}

ALWAYS_INLINE float4 greater_float4(float4 a, float4 b) {
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return choose_float4(a > b, a, b);
#endif
}

/* A bit for each comparison that holds. */
ALWAYS_INLINE unsigned bits_of_int4(int4 holds) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((float4)holds);
#else
    int4 bits = holds & (int4){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

#endif
