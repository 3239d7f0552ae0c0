/* The AVX-512 kernel's source, built on SIMDe's stand-ins for its instructions. */
#include <immintrin.h>
#include <simde/x86/avx512.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-suspicious-include) */
#undef _mm512_abs_pd
#define _mm512_abs_pd simde_mm512_abs_pd
#undef _mm512_abs_ps
#define _mm512_abs_ps simde_mm512_abs_ps
#undef _mm512_castpd256_pd512
#define _mm512_castpd256_pd512 simde_mm512_castpd256_pd512
#undef _mm512_castpd_ps
#define _mm512_castpd_ps simde_mm512_castpd_ps
#undef _mm512_cmp_pd_mask
#define _mm512_cmp_pd_mask simde_mm512_cmp_pd_mask
#undef _mm512_cmp_ps_mask
#define _mm512_cmp_ps_mask simde_mm512_cmp_ps_mask
#undef _mm512_fmadd_pd
#define _mm512_fmadd_pd simde_mm512_fmadd_pd
#undef _mm512_fmadd_ps
#define _mm512_fmadd_ps simde_mm512_fmadd_ps
#undef _mm512_insertf64x4
#define _mm512_insertf64x4 simde_mm512_insertf64x4
#undef _mm512_mask_blend_pd
#define _mm512_mask_blend_pd simde_mm512_mask_blend_pd
#undef _mm512_mask_blend_ps
#define _mm512_mask_blend_ps simde_mm512_mask_blend_ps
#undef _mm512_mask_cmp_pd_mask
#define _mm512_mask_cmp_pd_mask(mask, ...) ((mask)&simde_mm512_cmp_pd_mask(__VA_ARGS__))
#undef _mm512_mask_cmp_ps_mask
#define _mm512_mask_cmp_ps_mask(mask, ...) ((mask)&simde_mm512_cmp_ps_mask(__VA_ARGS__))
#undef _mm512_mask_min_pd
#define _mm512_mask_min_pd simde_mm512_mask_min_pd
#undef _mm512_mask_min_ps
#define _mm512_mask_min_ps simde_mm512_mask_min_ps
#undef _mm512_max_pd
#define _mm512_max_pd simde_mm512_max_pd
#undef _mm512_max_ps
#define _mm512_max_ps simde_mm512_max_ps
#undef _mm512_min_pd
#define _mm512_min_pd simde_mm512_min_pd
#undef _mm512_min_ps
#define _mm512_min_ps simde_mm512_min_ps
#undef _mm512_loadu_si512
#define _mm512_loadu_si512 simde_mm512_loadu_si512
#undef _mm512_permutex2var_pd
#define _mm512_permutex2var_pd simde_mm512_permutex2var_pd
#undef _mm512_permutex2var_ps
#define _mm512_permutex2var_ps simde_mm512_permutex2var_ps
#undef _mm512_set1_pd
#define _mm512_set1_pd simde_mm512_set1_pd
#undef _mm512_set1_ps
#define _mm512_set1_ps simde_mm512_set1_ps
#undef _mm512_setzero_pd
#define _mm512_setzero_pd simde_mm512_setzero_pd
#undef _mm512_setzero_ps
#define _mm512_setzero_ps simde_mm512_setzero_ps

#define TARGET
#define OV2_EMULATED_KERNEL
#define ov2_kernel_avx512 emulated_avx512
#include "shapes/kernel_avx512.c"
/* NOLINTEND(bugprone-reserved-identifier,bugprone-suspicious-include) */
