/* Searches of a rect tree. All the lanes of a node are tested at once, and each test gives a bit
 * for each lane that passes. */
#include "index/avx2.h"
#include "index/tree_nodes.h"

/* What a search measures from: a ray, or an area. */
typedef struct tree_probe {
    double sides[4];   /* of a ray: its start's leading x and y, then its trailing ones */
    double rates[2];   /* of a ray: its length for each unit of x and of y */
    int near_sides[2]; /* of a ray: which it meets first */
    uint32_t mask;
} tree_probe;

/* A test for a walk also sets the lanes' distances: along a ray, or squared from an area. */
typedef unsigned lane_test(const tree_node *node, const tree_probe *probe, double limit,
                           double *distances);

ALWAYS_INLINE double2 side_pair(const tree_node *node, int side, int lane) {
    return load_double2(&node->sides[side][lane]);
}

ALWAYS_INLINE unsigned lanes_within(const tree_node *node, uint32_t mask, const double2 near[4],
                                    const double2 far[4]) {
    unsigned chosen = 0;
    for (int i = 0; i < TREE_WIDTH / 2; i += 2) {
        int4 lacking = ((int4)load_float4(&node->layers[2 * i]) & (int32_t)mask) == 0;
        chosen |= bits_of_int4(are_at_most(near[i], far[i], near[i + 1], far[i + 1]) & ~lacking)
                  << 2 * i;
    }
    return chosen;
}

/* Negative or zero where the rects meet the area. A difference has the exact sign. */
ALWAYS_INLINE double2 gap_along(const tree_node *node, int axis, int lane, const double area[4]) {
    return greater_double2(side_pair(node, axis, lane) - double2_of(area[2 + axis]),
                           double2_of(area[axis]) - side_pair(node, 2 + axis, lane));
}

ALWAYS_INLINE unsigned lanes_meeting(const tree_node *node, const tree_probe *probe) {
    double2 gaps[4], none[4] = {{0}};
    for (int i = 0; i < 4; i++) {
        gaps[i] = greater_double2(gap_along(node, 0, 2 * i, probe->sides),
                                  gap_along(node, 1, 2 * i, probe->sides));
    }
    return lanes_within(node, probe->mask, gaps, none);
}

ALWAYS_INLINE unsigned lanes_around(const tree_node *node, const tree_probe *probe, double limit,
                                    double *distances) {
    double2 near[4], far[4];
    for (int i = 0; i < 4; i++) {
        double2 x = greater_double2(gap_along(node, 0, 2 * i, probe->sides), double2_of(0));
        double2 y = greater_double2(gap_along(node, 1, 2 * i, probe->sides), double2_of(0));
        near[i] = x * x + y * y;
        far[i] = double2_of(limit);
    }
    memcpy(distances, near, sizeof near);
    return lanes_within(node, probe->mask, near, far);
}

/* The slab test. A ray along a side gives a NaN, which is passed over. */
ALWAYS_INLINE unsigned lanes_along(const tree_node *node, const tree_probe *probe, double limit,
                                   double *distances) {
    double2 near[4], far[4];
    for (int i = 0; i < 4; i++) {
        near[i] = double2_of(0);
        far[i] = double2_of(limit);
        for (int axis = 0; axis < 2; axis++) {
            int side = probe->near_sides[axis];
            double2 in = side_pair(node, side, 2 * i) - double2_of(probe->sides[axis]);
            double2 out = side_pair(node, side ^ 2, 2 * i) - double2_of(probe->sides[2 + axis]);
            near[i] = greater_double2(in * double2_of(probe->rates[axis]), near[i]);
            far[i] = lesser_double2(out * double2_of(probe->rates[axis]), far[i]);
        }
    }
    memcpy(distances, near, sizeof near);
    return lanes_within(node, probe->mask, near, far);
}

/* Appends some of four branches in a row. It writes four, and so has no branch to mispredict. */
ALWAYS_INLINE uint32_t *append_chosen(uint32_t *end, int4 first, unsigned chosen) {
    static const int4 LANES[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                   {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                   {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    int4 branches = first + LANES[chosen];
    memcpy(end, &branches, sizeof branches);
    return end + COUNTS[chosen];
}

/* Level by level, so that the nodes of one are fetched from memory together. */
ALWAYS_INLINE size_t find_with(unsigned (*test)(const tree_node *, const tree_probe *),
                               const rect_tree *tree, const rect *area, uint32_t mask,
                               uint32_t *branches, const uint32_t **first) {
    const tree_node *nodes = tree->nodes.items;
    tree_probe probe = {{area->low.x, area->low.y, area->high.x, area->high.y}, .mask = mask};
    uint32_t *next = branches, *end = branches, *level_end = branches, node = tree->root;
    for (uint32_t levels = nodes[node].height;; next++) {
        unsigned chosen = test(&nodes[node], &probe);
        int4 own = (int4){0} + (int32_t)(node * TREE_WIDTH);
        end = append_chosen(append_chosen(end, own, chosen % 16), own + 4, chosen / 16);
        levels -= next == level_end;
        level_end = next == level_end ? end : level_end;
        if ((levels == UINT32_MAX) | (next == end)) {
            break;
        }
        node = nodes[*next / TREE_WIDTH].numbers[*next % TREE_WIDTH];
    }
    *first = next;
    return (size_t)(end - next);
}

typedef struct pending_branch {
    double distance;
    uint32_t number;
    uint32_t level; /* 0 for an item */
} pending_branch;

ALWAYS_INLINE void walk_with(lane_test *test, bool squares, const rect_tree *tree,
                             const tree_probe *probe, tree_visitor *visitor) {
    const tree_node *nodes = tree->nodes.items;
    pending_branch stack[MOST_TREE_LEVELS * TREE_WIDTH], *top = stack;
    uint32_t number = tree->root, level = nodes[number].height + 1;
    double limit = squares ? visitor->limit * visitor->limit : visitor->limit;
    for (;;) {
        double distances[TREE_WIDTH];
        for (unsigned chosen;
             level > 0 && (chosen = test(&nodes[number], probe, limit, distances)) != 0;) {
            const uint32_t *numbers = nodes[number].numbers;
            int nearest = __builtin_ctz(chosen);
            level--;
            for (pending_branch *base = top; (chosen &= chosen - 1) != 0; top++) {
                int lane = __builtin_ctz(chosen);
                int trade = (lane ^ nearest) & -(distances[lane] < distances[nearest]);
                nearest ^= trade;
                lane ^= trade;
                pending_branch *at = top;
                for (; at > base && at[-1].distance < distances[lane]; at--) {
                    *at = at[-1];
                }
                *at = (pending_branch){distances[lane], numbers[lane], level};
            }
            number = numbers[nearest];
        }
        if (level == 0) {
            visitor->visit(visitor, number);
            limit = squares ? visitor->limit * visitor->limit : visitor->limit;
        }
        do {
            if (top == stack) {
                return;
            }
        } while ((--top)->distance > limit);
        number = top->number;
        level = top->level;
    }
}

#ifdef OV2_X86_KERNELS
WITH_AVX2 ALWAYS_INLINE __m256d side_quad(const tree_node *node, int side, int lane) {
    return _mm256_loadu_pd(&node->sides[side][lane]);
}

WITH_AVX2 ALWAYS_INLINE unsigned with_layers(const tree_node *node, uint32_t mask,
                                             const __m256d passes[2]) {
    __m256i layers =
        _mm256_loadu_si256((const __m256i *)node->layers) & _mm256_set1_epi32((int)mask);
    int lacking = _mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(layers, _mm256_setzero_si256()));
    return (unsigned)((_mm256_movemask_pd(passes[0]) | _mm256_movemask_pd(passes[1]) << 4) &
                      ~lacking);
}

WITH_AVX2 ALWAYS_INLINE __m256d overlap_quad(const tree_node *node, int axis, int lane,
                                             const double area[4]) {
    return _mm256_and_pd(
        _mm256_cmp_pd(_mm256_set1_pd(area[2 + axis]), side_quad(node, axis, lane), _CMP_GE_OQ),
        _mm256_cmp_pd(_mm256_set1_pd(area[axis]), side_quad(node, 2 + axis, lane), _CMP_LE_OQ));
}

WITH_AVX2 ALWAYS_INLINE unsigned meeting_with_avx2(const tree_node *node, const tree_probe *probe) {
    __m256d passes[2];
    for (int i = 0; i < 2; i++) {
        passes[i] = _mm256_and_pd(overlap_quad(node, 0, 4 * i, probe->sides),
                                  overlap_quad(node, 1, 4 * i, probe->sides));
    }
    return with_layers(node, probe->mask, passes);
}

WITH_AVX2 ALWAYS_INLINE unsigned along_with_avx2(const tree_node *node, const tree_probe *probe,
                                                 double limit, double *distances) {
    __m256d passes[2];
    for (int lane = 0; lane < TREE_WIDTH; lane += 4) {
        __m256d near = _mm256_setzero_pd(), far = _mm256_set1_pd(limit);
        for (int axis = 0; axis < 2; axis++) {
            int side = probe->near_sides[axis];
            __m256d in = side_quad(node, side, lane) - probe->sides[axis];
            __m256d out = side_quad(node, side ^ 2, lane) - probe->sides[2 + axis];
            near = _mm256_max_pd(in * probe->rates[axis], near);
            far = _mm256_min_pd(out * probe->rates[axis], far);
        }
        _mm256_storeu_pd(&distances[lane], near);
        passes[lane / 4] = _mm256_cmp_pd(near, far, _CMP_LE_OQ);
    }
    return with_layers(node, probe->mask, passes);
}

WITH_AVX2 static size_t find_with_avx2(const rect_tree *tree, const rect *area, uint32_t mask,
                                       uint32_t *branches, const uint32_t **first) {
    return find_with(meeting_with_avx2, tree, area, mask, branches, first);
}

WITH_AVX2 static void walk_with_avx2(const rect_tree *tree, const tree_probe *given,
                                     tree_visitor *visitor) {
    tree_probe probe = *given; /* no visit can change a copy, so it stays in registers */
    walk_with(along_with_avx2, false, tree, &probe, visitor);
}
#endif

size_t ov2_tree_find(const rect_tree *tree, const rect *area, uint32_t mask, uint32_t *branches,
                     const uint32_t **first) {
    *first = branches;
    if (tree->count == 0) {
        return 0;
    }
#ifdef OV2_X86_KERNELS
    if (has_avx2()) {
        return find_with_avx2(tree, area, mask, branches, first);
    }
#endif
    return find_with(lanes_meeting, tree, area, mask, branches, first);
}

void ov2_tree_along(const rect_tree *tree, const rect *start, ov2_vec2 heading,
                    tree_visitor *visitor) {
    assert(isfinite(visitor->limit));
    if (tree->count == 0) {
        return;
    }
    tree_probe probe;
    probe.mask = visitor->mask;
    for (int axis = 0; axis < 2; axis++) {
        double ends[2] = {coordinate(start->low, axis), coordinate(start->high, axis)};
        int back = (int)(bits_of(coordinate(heading, axis)) >> 63);
        probe.sides[axis] = ends[!back];
        probe.sides[2 + axis] = ends[back];
        probe.rates[axis] = 1 / coordinate(heading, axis);
        probe.near_sides[axis] = axis + 2 * back;
    }
#ifdef OV2_X86_KERNELS
    if (has_avx2()) {
        walk_with_avx2(tree, &probe, visitor);
        return;
    }
#endif
    walk_with(lanes_along, false, tree, &probe, visitor);
}

void ov2_tree_around(const rect_tree *tree, const rect *area, tree_visitor *visitor) {
    tree_probe probe = {{area->low.x, area->low.y, area->high.x, area->high.y},
                        .mask = visitor->mask};
    if (tree->count > 0) {
        walk_with(lanes_around, true, tree, &probe, visitor);
    }
}
