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
#define avx2_double_same(a, b) (unsigned)_mm256_movemask_pd((__m256d)SAME_POINTS(a, b))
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
#define avx2_float_same(a, b) (unsigned)_mm256_movemask_ps((__m256)SAME_POINTS(a, b))
#define avx2_float_at_most(a, b) (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ))
#include "shapes/kernel_body.h"

/* Lanes for the x and y of one point, then of another. */
TARGET KERNEL_INLINE __m256d two_points(const ov2_vec2 *first, const ov2_vec2 *second) {
    return _mm256_setr_m128d(_mm_loadu_pd(&first->x), _mm_loadu_pd(&second->x));
}

/* The turn of A is in lane 0 and that of B in lane 2. The other lanes hold their opposites. */
TARGET KERNEL_INLINE avx2_double_range turns_of(const __m256d corners[3]) {
    __m256d first = corners[1] - corners[0], second = corners[2] - corners[0];
    return avx2_double_cross((avx2_double_point){first, _mm256_permute_pd(first, 5)},
                             (avx2_double_point){second, _mm256_permute_pd(second, 5)});
}

/* Every lane, if each coordinate is 0 or of a size that the bounds hold for. */
TARGET KERNEL_INLINE unsigned sizes_in_range(const __m256d corners[3]) {
    __m256d total = avx2_double_all(0), smallest = avx2_double_all(1);
    UNROLLED
    for (int c = 0; c < 3; c++) {
        __m256d size = avx2_double_abs(corners[c]);
        total += size;
        smallest = avx2_double_min_nonzero(size, smallest);
    }
    return avx2_double_less(total, avx2_double_all(0x1p500)) &
           avx2_double_less(avx2_double_all(SMALLEST_DOUBLE), smallest);
}

typedef struct edge_sides {
    avx2_double_range deepest, least;
} edge_sides;

TARGET KERNEL_INLINE __m256d reordered(__m256d lanes, __m256d order) {
    return (__m256d)_mm256_permutevar8x32_ps((__m256)lanes, (__m256i)order);
}

/* Each of the reference triangle's edges has a lane, and the fourth lane repeats the first. */
TARGET KERNEL_INLINE edge_sides sides_of(const ov2_vec2 reference[3], const ov2_vec2 incident[3],
                                         __m256d turn) {
    __m256d even = two_points(reference, reference + 2), odd = two_points(reference + 1, reference);
    avx2_double_point from = {_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
    __m256d before = (__m256d)_mm256_setr_epi32(4, 5, 0, 1, 2, 3, 4, 5);
    __m256d after = (__m256d)_mm256_setr_epi32(2, 3, 4, 5, 0, 1, 2, 3);
    __m256d next = avx2_double_pick(turn, before, after);
    edge_sides result;
    UNROLLED
    for (int c = 0; c < 3; c++) {
        avx2_double_point at = {avx2_double_all(incident[c].x), avx2_double_all(incident[c].y)};
        avx2_double_point start = avx2_double_minus(from, at);
        avx2_double_point end = {reordered(start.x, next), reordered(start.y, next)};
        avx2_double_range side = avx2_double_cross(start, end);
        result.deepest = c ? avx2_double_highest(result.deepest, side) : side;
        result.least = c ? avx2_double_lowest(result.least, side) : side;
    }
    return result;
}

TARGET KERNEL_INLINE uint8_t answer_one_pair(const ov2_vec2 a[3], const ov2_vec2 b[3],
                                             question asked) {
    __m256d corners[3] = {two_points(a, b), two_points(a + 1, b + 1), two_points(a + 2, b + 2)};
    avx2_double_range turns = turns_of(corners);
    edge_sides first = sides_of(a, b, _mm256_permute4x64_pd(turns.high, _MM_SHUFFLE(0, 0, 0, 0)));
    edge_sides second = sides_of(b, a, _mm256_permute4x64_pd(turns.high, _MM_SHUFFLE(2, 2, 2, 2)));
    avx2_double_range deepest = avx2_double_lowest(first.deepest, second.deepest);
    unsigned decided = avx2_double_is_signed(turns) & sizes_in_range(corners), answer = 0;
    if (asked != ASK_INTERIORS_MEET) {
        answer += avx2_double_not_negative(deepest, &decided) == 15;
    }
    if (asked != ASK_INTERSECTS) {
        answer += avx2_double_positive(deepest, &decided) == 15;
    }
    if (asked == ASK_RELATION) {
        answer += avx2_double_not_negative(first.least, &decided) == 15;
        answer += 2 * (avx2_double_not_negative(second.least, &decided) == 15);
    }
    return decided == 15 ? (uint8_t)answer : UNDECIDED;
}

TARGET uint8_t ov2_avx2_on_one_pair(const ov2_vec2 a[3], const ov2_vec2 b[3], question asked) {
    return asked == ASK_INTERSECTS       ? answer_one_pair(a, b, ASK_INTERSECTS)
           : asked == ASK_INTERIORS_MEET ? answer_one_pair(a, b, ASK_INTERIORS_MEET)
                                         : answer_one_pair(a, b, ASK_RELATION);
}

#undef TARGET

const kernel ov2_kernel_avx2 = {
    "avx2", {4, avx2_double_run}, {8, avx2_float_run}, ov2_avx2_on_one_pair};
#endif
