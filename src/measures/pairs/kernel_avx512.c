/* The pair kernel on eight doubles at once. Cores have too few edges to gain from it. */
#include "measures/pairs/kernel.h"

#ifdef OV2_X86_KERNELS
#include "shapes/kernel_x86_load.h"

#define TARGET AVX512_TARGET

typedef double eight_reals __attribute__((vector_size(64)));
typedef uint64_t eight_bits __attribute__((vector_size(64)));
/* The foundation subset has logic only on masks of 16 bits. */
typedef unsigned eight_flags;

#define eight_all _mm512_set1_pd
#define eight_sqrt _mm512_sqrt_pd
#define eight_min _mm512_min_pd
#define eight_max _mm512_max_pd
#define eight_less(a, b) ((eight_flags)_mm512_cmp_pd_mask(a, b, _CMP_LT_OQ))
#define eight_at_most(a, b) ((eight_flags)_mm512_cmp_pd_mask(a, b, _CMP_LE_OQ))
#define eight_equal(a, b) ((eight_flags)_mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ))
#define eight_pick(flags, a, b) _mm512_mask_blend_pd((__mmask8)(flags), b, a)
#define eight_keep(flags, a) _mm512_maskz_mov_pd((__mmask8)(flags), a)
#define eight_mask(flags) ((flags)&0xff)

/* From every other address. */
TARGET KERNEL_INLINE __m512d load_four_pairs(const void *const *at) {
    __m256d low = _mm256_setr_m128d(load_adjacent_doubles(at[0]), load_adjacent_doubles(at[2]));
    __m512 all = _mm512_castpd_ps(_mm512_castpd256_pd512(low));
    all = _mm512_insertf32x4(all, _mm_castpd_ps(load_adjacent_doubles(at[4])), 2);
    return _mm512_castps_pd(
        _mm512_insertf32x4(all, _mm_castpd_ps(load_adjacent_doubles(at[6])), 3));
}

TARGET KERNEL_INLINE void eight_load(const void *const at[8], eight_reals *first,
                                     eight_reals *second) {
    __m512d even = load_four_pairs(at), odd = load_four_pairs(at + 1);
    *first = _mm512_unpacklo_pd(even, odd);
    *second = _mm512_unpackhi_pd(even, odd);
}

TARGET KERNEL_INLINE void store_four_pairs(void *const *at, __m512d pairs) {
    __m512 all = _mm512_castpd_ps(pairs);
    const __m128 parts[4] = {_mm512_castps512_ps128(all), _mm512_extractf32x4_ps(all, 1),
                             _mm512_extractf32x4_ps(all, 2), _mm512_extractf32x4_ps(all, 3)};
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        _mm_storeu_ps(at[2 * i], parts[i]);
    }
}

TARGET KERNEL_INLINE void eight_store(void *const at[8], eight_reals first, eight_reals second) {
    store_four_pairs(at, _mm512_unpacklo_pd(first, second));
    store_four_pairs(at + 1, _mm512_unpackhi_pd(first, second));
}

#define LANES 8
#define NAME(name) eight_##name
#include "measures/pairs/lanes.h"

AVX512_TARGET static uint32_t eight_on_boxes(const box_list *list, box_pairing kinds) {
    return eight_run_boxes(*list, kinds);
}

const pair_kernel ov2_pair_kernel_avx512 = {eight_on_boxes, ov2_avx2_on_cores};
#endif
