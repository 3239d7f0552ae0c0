/* The filter on four doubles or eight floats at once. */
#include "shapes/kernel.h"

#ifdef OV2_X86_KERNELS
#include "shapes/kernel_x86_load.h"

#define TARGET __attribute__((target("avx2,fma")))

/* For min_nonzero: one less, as an integer, turns a zero into a NaN, which min passes over. */

#define LANES 4
#define NAME(name) avx2_double_##name
typedef __m256d avx2_double_lanes;
#define avx2_double_load load_4_doubles
#define avx2_double_all _mm256_set1_pd
#define avx2_double_abs(a) _mm256_andnot_pd(_mm256_set1_pd(-0.0), a)
#define avx2_double_min _mm256_min_pd
#define avx2_double_max _mm256_max_pd
#define avx2_double_multiply_add _mm256_fmadd_pd
#define avx2_double_pick(test, a, b) _mm256_blendv_pd(b, a, test)
#define avx2_double_min_nonzero(a, b) \
    _mm256_min_pd((__m256d)_mm256_add_epi64((__m256i)(a), _mm256_set1_epi64x(-1)), b)
#define avx2_double_less(a, b) (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ))
#define avx2_double_at_most(a, b) (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LE_OQ))
#include "shapes/kernel_body.h"

#define LANES 8
#define NAME(name) avx2_float_##name
typedef __m256 avx2_float_lanes;
#define avx2_float_load load_8_floats
#define avx2_float_all(n) _mm256_set1_ps((float)(n))
#define avx2_float_abs(a) _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a)
#define avx2_float_min _mm256_min_ps
#define avx2_float_max _mm256_max_ps
#define avx2_float_multiply_add _mm256_fmadd_ps
#define avx2_float_pick(test, a, b) _mm256_blendv_ps(b, a, test)
#define avx2_float_min_nonzero(a, b) \
    _mm256_min_ps((__m256)_mm256_add_epi32((__m256i)(a), _mm256_set1_epi32(-1)), b)
#define avx2_float_less(a, b) (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ))
#define avx2_float_at_most(a, b) (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ))
#include "shapes/kernel_body.h"

const kernel ov2_kernel_avx2 = {"avx2", {4, avx2_double_run}, {8, avx2_float_run}};
#endif
