/* Loads one corner of several triangles into 256-bit lanes. Plain loads and shuffles beat the
 * gather instructions on most CPUs. */
#ifndef OV2_SHAPES_KERNEL_X86_LOAD_H
#define OV2_SHAPES_KERNEL_X86_LOAD_H

#include "shapes/kernel_support.h"

#include <immintrin.h>

/* These releases of Clang have a second switch for the width, which zig turns off. */
#if __clang_major__ >= 18 && __clang_major__ <= 21 && !defined(__apple_build_version__)
#define AVX512_TARGET __attribute__((target("avx512f,evex512")))
#else
#define AVX512_TARGET __attribute__((target("avx512f")))
#endif

#define LOADER __attribute__((target("avx2"))) KERNEL_INLINE

LOADER __m128d load_adjacent_doubles(const char *at) {
    __m128d both;
    memcpy(&both, at, sizeof both);
    return both;
}

LOADER __m256d load_spaced_doubles(const char *at, size_t step) {
    return _mm256_setr_pd(load_number(at, OV2_DOUBLE), load_number(at + step, OV2_DOUBLE),
                          load_number(at + 2 * step, OV2_DOUBLE),
                          load_number(at + 3 * step, OV2_DOUBLE));
}

LOADER void load_4_doubles(const char *x, const char *y, size_t step, __m256d *xs, __m256d *ys) {
    if (y == x + sizeof(double)) {
        __m256d even =
            _mm256_setr_m128d(load_adjacent_doubles(x), load_adjacent_doubles(x + 2 * step));
        __m256d odd =
            _mm256_setr_m128d(load_adjacent_doubles(x + step), load_adjacent_doubles(x + 3 * step));
        *xs = _mm256_unpacklo_pd(even, odd);
        *ys = _mm256_unpackhi_pd(even, odd);
    } else {
        *xs = load_spaced_doubles(x, step);
        *ys = load_spaced_doubles(y, step);
    }
}

LOADER __m256 load_spaced_floats(const char *at, size_t step) {
    float lane[8];
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
        memcpy(&lane[i], at + i * step, sizeof(float));
    }
    return _mm256_setr_ps(lane[0], lane[1], lane[2], lane[3], lane[4], lane[5], lane[6], lane[7]);
}

/* The adjacent x and y of lanes 0, 1, 4 and 5, each pair moved as one 64-bit value. */
LOADER __m256 load_float_pairs(const char *at, size_t step) {
    return _mm256_castpd_ps(_mm256_setr_pd(
        load_number(at, OV2_DOUBLE), load_number(at + step, OV2_DOUBLE),
        load_number(at + 4 * step, OV2_DOUBLE), load_number(at + 5 * step, OV2_DOUBLE)));
}

LOADER void load_8_floats(const char *x, const char *y, size_t step, __m256 *xs, __m256 *ys) {
    if (y == x + sizeof(float)) {
        __m256 first = load_float_pairs(x, step), second = load_float_pairs(x + 2 * step, step);
        *xs = _mm256_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0));
        *ys = _mm256_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1));
    } else {
        *xs = load_spaced_floats(x, step);
        *ys = load_spaced_floats(y, step);
    }
}

#endif
