/* The vector kernels that measure common pairs of convex shapes. All give the same bits. A kernel
 * leaves a pair undecided where its error bound cannot tell; docs/exactness.md derives the bounds.
 */
#ifndef OV2_MEASURES_PAIRS_KERNEL_H
#define OV2_MEASURES_PAIRS_KERNEL_H

#include "base/placement.h"
#include "overlap2d/measures.h"
#include "polygon/hull_edges.h"
#include "shapes/kernel.h"

/* Bounds as shares of a pair's size, which is from one to two times its largest coordinate. A depth
 * is within its error of the truth, and a move that is longer by the margin parts the pair. */
#define BOX_ERROR 0x1p-47
#define BOX_MARGIN 0x1p-46
#define CORE_ERROR 0x1p-46
#define CORE_MARGIN 0x1.8p-46

/* Well inside what can be measured, so that only the general routines refuse a pair. */
#define LEAST_PAIR_SIZE 1e-74
#define MOST_PAIR_SIZE 1e74
/* Below this many degrees, whole quarter turns come off exactly. */
#define MOST_QUICK_DEGREES 0x1p40

enum {
    MOST_LANES = 8,
    MOST_LISTED = 32 /* pairs in one call of a kernel: a bit for each */
};

/* The high bit is set if A is a circle, and the low one if B is. */
typedef enum box_pairing {
    BOX_AND_BOX,
    BOX_AND_CIRCLE,
    CIRCLE_AND_BOX,
    CIRCLE_AND_CIRCLE
} box_pairing;

/* Some pairs from the arrays of a batch. */
typedef struct box_list {
    const ov2_shape *a, *b;
    ov2_penetration *penetrations;
    const uint8_t *places; /* padded to whole vectors with copies of the last */
    size_t count;
} box_list;

/* The hull of corners that are placed, widened by a radius. */
typedef struct convex_core {
    const ov2_vec2 *corners;  /* in strictly convex order */
    const edge_block *blocks; /* the same with their normals, or NULL if those are to be found */
    uint32_t count;
    double winding; /* 1 if they run counter-clockwise once placed, or -1 */
    double radius;
    placement place;
} convex_core;

/* Edge i runs from corner i. The arrays are padded with copies of the last, to whole vectors. */
typedef struct placed_core {
    _Alignas(32) double x[MOST_CORE_CORNERS];
    double y[MOST_CORE_CORNERS], normal_x[MOST_CORE_CORNERS], normal_y[MOST_CORE_CORNERS];
} placed_core;

/* The edge whose line keeps the other core farthest out. */
typedef struct best_edge {
    double gap; /* negative if the cores overlap; -infinity if both are points */
    double size;
    int owner; /* 0 for A */
    uint32_t edge;
} best_edge;

typedef struct pair_kernel {
    /* Sets a bit for each pair of the list that it decides. */
    uint32_t (*on_boxes)(const box_list *list, box_pairing kinds);
    /* The separating axis test, for finite cores. False if the bounds do not hold for them. */
    bool (*on_cores)(const convex_core cores[2], placed_core placed[2], best_edge *best);
} pair_kernel;

extern const pair_kernel ov2_pair_kernel_128;
#ifdef OV2_X86_KERNELS
extern const pair_kernel ov2_pair_kernel_avx2, ov2_pair_kernel_avx512;
bool ov2_avx2_on_cores(const convex_core cores[2], placed_core placed[2], best_edge *best);
#endif

/* The one that uses the same instructions as a kernel for triangles. */
static inline const pair_kernel *pair_kernel_like(const kernel *chosen) {
#ifdef OV2_X86_KERNELS
    if (chosen != &ov2_kernel_portable) {
        return chosen == &ov2_kernel_avx2 ? &ov2_pair_kernel_avx2 : &ov2_pair_kernel_avx512;
    }
#endif
    (void)chosen;
    return &ov2_pair_kernel_128;
}

/* The public batch call, on a given kernel. */
ov2_status ov2_batch_penetration_on(const pair_kernel *chosen, const ov2_shape *a,
                                    const ov2_shape *b, size_t count, ov2_penetration *penetrations,
                                    ov2_error *error);

#endif
