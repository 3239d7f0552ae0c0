/* The pair kernel that any CPU can run: SSE2, NEON, simd128 or plain arithmetic. */
#include "measures/pairs/two_lanes.h"

static uint32_t two_on_boxes(const box_list *list, box_pairing kinds) {
    return two_run_boxes(*list, kinds);
}

static bool two_on_cores(const convex_core cores[2], placed_core placed[2], best_edge *best) {
    return two_run_cores(cores, placed, best);
}

const pair_kernel ov2_pair_kernel_128 = {two_on_boxes, two_on_cores};
