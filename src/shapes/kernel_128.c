/* The filter on two doubles or four floats at once: NEON on 64-bit Arm, simd128 in WebAssembly. */
#include "shapes/kernel.h"

#ifdef OV2_KERNEL_128
#include "base/scalar.h"

#ifdef __aarch64__
#include <arm_neon.h>

typedef float64x2_t short_double_lanes;
typedef float32x4_t short_float_lanes;

ALWAYS_INLINE unsigned bits_of_2(uint64x2_t mask) {
    return (unsigned)vaddvq_u64(mask & (uint64x2_t){1, 2});
}

ALWAYS_INLINE unsigned bits_of_4(uint32x4_t mask) {
    return vaddvq_u32(mask & (uint32x4_t){1, 2, 4, 8});
}

#define short_double_abs vabsq_f64
#define short_double_min vminq_f64
#define short_double_max vmaxq_f64
#define short_double_multiply_add(a, b, c) vfmaq_f64(c, a, b)
#define short_double_blend(mask, a, b) vbslq_f64((uint64x2_t)(mask), a, b)
#define short_double_bits(mask) bits_of_2((uint64x2_t)(mask))
#define short_float_abs vabsq_f32
#define short_float_min vminq_f32
#define short_float_max vmaxq_f32
#define short_float_multiply_add(a, b, c) vfmaq_f32(c, a, b)
#define short_float_blend(mask, a, b) vbslq_f32((uint32x4_t)(mask), a, b)
#define short_float_bits(mask) bits_of_4((uint32x4_t)(mask))
#else
#include <wasm_simd128.h>

typedef double short_double_lanes __attribute__((vector_size(16)));
typedef float short_float_lanes __attribute__((vector_size(16)));

/* Unlike min and max, pmin and pmax are one instruction on x86. */
#define short_double_abs(a) (short_double_lanes) wasm_f64x2_abs((v128_t)(a))
#define short_double_min(a, b) (short_double_lanes) wasm_f64x2_pmin((v128_t)(a), (v128_t)(b))
#define short_double_max(a, b) (short_double_lanes) wasm_f64x2_pmax((v128_t)(a), (v128_t)(b))
#define short_double_multiply_add(a, b, c) ((a) * (b) + (c))
#define short_double_blend(mask, a, b) \
    (short_double_lanes) wasm_v128_bitselect((v128_t)(a), (v128_t)(b), (v128_t)(mask))
#define short_double_bits(mask) (unsigned)wasm_i64x2_bitmask((v128_t)(mask))
#define short_float_abs(a) (short_float_lanes) wasm_f32x4_abs((v128_t)(a))
#define short_float_min(a, b) (short_float_lanes) wasm_f32x4_pmin((v128_t)(a), (v128_t)(b))
#define short_float_max(a, b) (short_float_lanes) wasm_f32x4_pmax((v128_t)(a), (v128_t)(b))
#define short_float_multiply_add(a, b, c) ((a) * (b) + (c))
#define short_float_blend(mask, a, b) \
    (short_float_lanes) wasm_v128_bitselect((v128_t)(a), (v128_t)(b), (v128_t)(mask))
#define short_float_bits(mask) (unsigned)wasm_i32x4_bitmask((v128_t)(mask))
#endif

ALWAYS_INLINE short_double_lanes load_2_doubles(const char *at, size_t step) {
    return (short_double_lanes){load_number(at, OV2_DOUBLE), load_number(at + step, OV2_DOUBLE)};
}

ALWAYS_INLINE short_float_lanes load_4_floats(const char *at, size_t step) {
    return (short_float_lanes){
        (float)load_number(at, OV2_FLOAT), (float)load_number(at + step, OV2_FLOAT),
        (float)load_number(at + 2 * step, OV2_FLOAT), (float)load_number(at + 3 * step, OV2_FLOAT)};
}

#define TARGET

#define LANES 2
#define NAME(name) short_double_##name
#define short_double_load(x, y, step, xs, ys) \
    (*(xs) = load_2_doubles(x, step), *(ys) = load_2_doubles(y, step))
#define short_double_all(n) ((short_double_lanes){n, n})
#define short_double_pick(test, a, b) short_double_blend((test) < short_double_all(0), a, b)
#define short_double_min_nonzero(a, b) \
    short_double_min(short_double_blend((a) == short_double_all(0), short_double_all(1), a), b)
#define short_double_less(a, b) short_double_bits((a) < (b))
#define short_double_same(a, b) short_double_bits(SAME_POINTS(a, b))
#define short_double_at_most(a, b) short_double_bits((a) <= (b))
#include "shapes/kernel_body.h"

#define LANES 4
#define NAME(name) short_float_##name
#define short_float_load(x, y, step, xs, ys) \
    (*(xs) = load_4_floats(x, step), *(ys) = load_4_floats(y, step))
#define short_float_all(n) ((short_float_lanes){(float)(n), (float)(n), (float)(n), (float)(n)})
#define short_float_pick(test, a, b) short_float_blend((test) < short_float_all(0), a, b)
#define short_float_min_nonzero(a, b) \
    short_float_min(short_float_blend((a) == short_float_all(0), short_float_all(1), a), b)
#define short_float_less(a, b) short_float_bits((a) < (b))
#define short_float_same(a, b) short_float_bits(SAME_POINTS(a, b))
#define short_float_at_most(a, b) short_float_bits((a) <= (b))
#include "shapes/kernel_body.h"

#undef TARGET

/* In both lanes, as scalar code has branches where vectors have none; and with no rough pass, which
 * would nearly double the time for neighbours. */
static uint8_t short_on_one_pair(const ov2_vec2 a[3], const ov2_vec2 b[3], question asked) {
    triangle_run first = packed_run(a), second = packed_run(b);
    first.step = second.step = 0;
    uint8_t answers[2];
    short_double_answer(first, second, 0, asked, FINE_PASS, answers);
    return answers[0];
}

const kernel ov2_kernel_128 = {
    OV2_KERNEL_128, {2, short_double_run}, {4, short_float_run}, short_on_one_pair};
#endif
