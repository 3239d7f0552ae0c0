/* Compile it as C11 or later, with clang or GCC. It needs no flags and no header.
 * On wasm, link with a stack of 512 KB: the default 64 KB is too small. */
#ifdef __cplusplus
#error "overlap2d.c is C: compile it as C, and include overlap2d.h from C++"
#endif

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "overlap2d needs IEEE 754 arithmetic: compile it without -ffast-math or any part of that"
#endif

/* Both compilers fuse a * b + c by default, which would break the error bounds. Clang ignores
 * the pragma under -ffp-contract=fast, and gives no sign of that flag, so never pass it. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#else
#pragma GCC optimize("fp-contract=off")
#endif

/* Its assertions check the library itself, not its callers. Define OV2_DEBUG to keep them. */
#if !defined(OV2_DEBUG) && !defined(NDEBUG)
#define NDEBUG
#endif

/* The headers' inline functions are in the main file here, where clang expects each to be used. */
#pragma GCC diagnostic ignored "-Wunused-function"
