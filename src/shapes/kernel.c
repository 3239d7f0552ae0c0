/* Chooses a kernel by what the CPU and the operating system support. */
#include "shapes/kernel.h"

const kernel *ov2_usable_kernel(size_t rank) {
#ifdef OV2_X86_KERNELS
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("fma") && rank-- == 0) {
        return &ov2_kernel_avx512;
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && rank-- == 0) {
        return &ov2_kernel_avx2;
    }
#endif
    return rank == 0 ? &ov2_kernel_portable : NULL;
}

const char *ov2_kernel_name(void) {
    return ov2_usable_kernel(0)->name;
}
