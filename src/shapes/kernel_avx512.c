/* The filter on eight doubles or sixteen floats at once. It needs only the foundation subset. */
#include "shapes/kernel.h"

#ifdef OV2_X86_KERNELS
#include "shapes/kernel_x86_load.h"

/* The tests build this file once more for AVX2, with the wide instructions emulated. */
#ifndef TARGET
#define TARGET AVX512_TARGET
#endif

TARGET KERNEL_INLINE __m512d join_halves(__m256d low, __m256d high) {
    return _mm512_insertf64x4(_mm512_castpd256_pd512(low), high, 1);
}

TARGET KERNEL_INLINE void avx512_double_load(const char *x, const char *y, size_t step, __m512d *xs,
                                             __m512d *ys) {
    __m256d low_x, low_y, high_x, high_y;
    load_4_doubles(x, y, step, &low_x, &low_y);
    load_4_doubles(x + 4 * step, y + 4 * step, step, &high_x, &high_y);
    *xs = join_halves(low_x, high_x);
    *ys = join_halves(low_y, high_y);
}

TARGET KERNEL_INLINE void avx512_float_load(const char *x, const char *y, size_t step, __m512 *xs,
                                            __m512 *ys) {
    __m256 low_x, low_y, high_x, high_y;
    load_8_floats(x, y, step, &low_x, &low_y);
    load_8_floats(x + 8 * step, y + 8 * step, step, &high_x, &high_y);
    *xs = _mm512_castpd_ps(join_halves(_mm256_castps_pd(low_x), _mm256_castps_pd(high_x)));
    *ys = _mm512_castpd_ps(join_halves(_mm256_castps_pd(low_y), _mm256_castps_pd(high_y)));
}

#define LOADS_PACKED

TARGET KERNEL_INLINE __m512d load_bytes(const char *at) {
    __m512d vector;
    memcpy(&vector, at, sizeof vector);
    return vector;
}

/* The blends compile to masked loads, which Zen 5 does not fetch ahead of: without this, arrays
 * beyond the cache take five times as long. Each corner asks for a third of a later step. */
KERNEL_INLINE void fetch_ahead(const char *at, int corner) {
    const char *later = at + 8 * 384 + 128 * corner;
    __builtin_prefetch(later);
    __builtin_prefetch(later + 64);
}

/* Three vectors hold four triangles of doubles, or eight of floats. No two of the points that are
 * one corner have the same place in their vectors, so blends gather them, though out of order. */
TARGET KERNEL_INLINE __m512d blend_corner(const char *at, __mmask8 second, __mmask8 third) {
    return _mm512_mask_blend_pd(third,
                                _mm512_mask_blend_pd(second, load_bytes(at), load_bytes(at + 64)),
                                load_bytes(at + 128));
}

TARGET KERNEL_INLINE void avx512_double_load_packed(const char *at, int corner, __m512d *xs,
                                                    __m512d *ys) {
    static const uint8_t masks[3] = {0x0c, 0x30, 0xc3};
    static const int64_t places[3][8] = {
        {0, 6, 4, 2, 8, 14, 12, 10}, {2, 0, 6, 4, 10, 8, 14, 12}, {4, 2, 0, 6, 12, 10, 8, 14}};
    fetch_ahead(at, corner);
    __m512d low = blend_corner(at, masks[(corner + 1) % 3], masks[corner]);
    __m512d high = blend_corner(at + 192, masks[(corner + 1) % 3], masks[corner]);
    __m512i order = _mm512_loadu_si512(places[corner]);
    *xs = _mm512_permutex2var_pd(low, order, high);
    *ys = _mm512_permutex2var_pd(low, order + 1, high);
}

TARGET KERNEL_INLINE void avx512_float_load_packed(const char *at, int corner, __m512 *xs,
                                                   __m512 *ys) {
    static const uint8_t masks[3] = {0x24, 0x49, 0x92};
    static const int32_t places[3][16] = {
        {0, 6, 12, 2, 8, 14, 4, 10, 16, 22, 28, 18, 24, 30, 20, 26},
        {2, 8, 14, 4, 10, 0, 6, 12, 18, 24, 30, 20, 26, 16, 22, 28},
        {4, 10, 0, 6, 12, 2, 8, 14, 20, 26, 16, 22, 28, 18, 24, 30}};
    fetch_ahead(at, corner);
    __m512 low = _mm512_castpd_ps(blend_corner(at, masks[(corner + 2) % 3], masks[corner]));
    __m512 high = _mm512_castpd_ps(blend_corner(at + 192, masks[(corner + 2) % 3], masks[corner]));
    __m512i order = _mm512_loadu_si512(places[corner]);
    *xs = _mm512_permutex2var_ps(low, order, high);
    *ys = _mm512_permutex2var_ps(low, order + 0x100000001, high);
}

#define LANES 8
#define NAME(name) avx512_double_##name
typedef __m512d avx512_double_lanes;
#define avx512_double_all _mm512_set1_pd
#define avx512_double_abs _mm512_abs_pd
#define avx512_double_min _mm512_min_pd
#define avx512_double_max _mm512_max_pd
#define avx512_double_multiply_add _mm512_fmadd_pd
#define avx512_double_less(a, b) _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ)
#define avx512_double_at_most(a, b) _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ)
#define avx512_double_same(a, b) \
    _mm512_mask_cmp_pd_mask(_mm512_cmp_pd_mask((a).x, (b).x, _CMP_EQ_OQ), (a).y, (b).y, _CMP_EQ_OQ)
#define avx512_double_pick(test, a, b) \
    _mm512_mask_blend_pd(avx512_double_less(test, _mm512_setzero_pd()), b, a)
TARGET KERNEL_INLINE __m512d avx512_double_min_nonzero(__m512d a, __m512d b) {
    return _mm512_mask_min_pd(b, avx512_double_less(_mm512_setzero_pd(), a), a, b);
}
#include "shapes/kernel_body.h"

#define LANES 16
#define NAME(name) avx512_float_##name
typedef __m512 avx512_float_lanes;
#define avx512_float_all(n) _mm512_set1_ps((float)(n))
#define avx512_float_abs _mm512_abs_ps
#define avx512_float_min _mm512_min_ps
#define avx512_float_max _mm512_max_ps
#define avx512_float_multiply_add _mm512_fmadd_ps
#define avx512_float_less(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ)
#define avx512_float_at_most(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ)
#define avx512_float_same(a, b) \
    _mm512_mask_cmp_ps_mask(_mm512_cmp_ps_mask((a).x, (b).x, _CMP_EQ_OQ), (a).y, (b).y, _CMP_EQ_OQ)
#define avx512_float_pick(test, a, b) \
    _mm512_mask_blend_ps(avx512_float_less(test, _mm512_setzero_ps()), b, a)
TARGET KERNEL_INLINE __m512 avx512_float_min_nonzero(__m512 a, __m512 b) {
    return _mm512_mask_min_ps(b, avx512_float_less(_mm512_setzero_ps(), a), a, b);
}
#include "shapes/kernel_body.h"

#undef TARGET
#undef LOADS_PACKED

const kernel ov2_kernel_avx512 = {
    "avx512", {8, avx512_double_run}, {16, avx512_float_run}, ov2_avx2_on_one_pair};
#endif
