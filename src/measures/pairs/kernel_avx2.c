/* The pair kernel on four doubles at once. */
#include "measures/pairs/kernel.h"

#ifdef OV2_X86_KERNELS
#include "shapes/kernel_x86_load.h"

#define TARGET __attribute__((target("avx2")))

typedef double four_reals __attribute__((vector_size(32)));
typedef uint64_t four_bits __attribute__((vector_size(32)));
typedef four_bits four_flags;

#define four_all _mm256_set1_pd
#define four_sqrt _mm256_sqrt_pd
#define four_min _mm256_min_pd
#define four_max _mm256_max_pd
#define four_less(a, b) ((four_flags)_mm256_cmp_pd(a, b, _CMP_LT_OQ))
#define four_at_most(a, b) ((four_flags)_mm256_cmp_pd(a, b, _CMP_LE_OQ))
#define four_equal(a, b) ((four_flags)_mm256_cmp_pd(a, b, _CMP_EQ_OQ))
#define four_pick(flags, a, b) _mm256_blendv_pd(b, a, (__m256d)(flags))
#define four_keep(flags, a) ((four_reals)((flags) & (four_bits)(a)))
#define four_mask(flags) ((unsigned)_mm256_movemask_pd((__m256d)(flags)))

TARGET KERNEL_INLINE void four_load(const void *const at[4], four_reals *first,
                                    four_reals *second) {
    __m256d even = _mm256_setr_m128d(load_adjacent_doubles(at[0]), load_adjacent_doubles(at[2]));
    __m256d odd = _mm256_setr_m128d(load_adjacent_doubles(at[1]), load_adjacent_doubles(at[3]));
    *first = _mm256_unpacklo_pd(even, odd);
    *second = _mm256_unpackhi_pd(even, odd);
}

TARGET KERNEL_INLINE void four_store(void *const at[4], four_reals first, four_reals second) {
    _mm256_storeu2_m128d(at[2], at[0], _mm256_unpacklo_pd(first, second));
    _mm256_storeu2_m128d(at[3], at[1], _mm256_unpackhi_pd(first, second));
}

#define LANES 4
#define NAME(name) four_##name
#include "measures/pairs/lanes.h"

__attribute__((target("avx2"))) static uint32_t four_on_boxes(const box_list *list,
                                                              box_pairing kinds) {
    return four_run_boxes(*list, kinds);
}

__attribute__((target("avx2"))) bool ov2_avx2_on_cores(const convex_core cores[2],
                                                       placed_core placed[2], best_edge *best) {
    return four_run_cores(cores, placed, best);
}

const pair_kernel ov2_pair_kernel_avx2 = {four_on_boxes, ov2_avx2_on_cores};
#endif
