/* Packs a rect tree from the top down, by cutting the items' centres at medians of their longer
 * side. Only their order matters, so clusters and far coordinates cost nothing more. */
#include "index/tree_nodes.h"

enum {
    PACKED_ITEMS = TREE_WIDTH - 1, /* in a leaf, so that the first to arrive splits nothing */
    SAMPLED_RUN = 64               /* points, from which a pivot is worth choosing with care */
};

typedef struct tree_builder {
    rect_tree *tree;
    tree_store *store;
    size_t count, leaves;
    uint64_t random;
} tree_builder;

/* Moves the points below a value to the front, with no branch to mispredict, and returns their end.
 */
ALWAYS_INLINE size_t partition_points(tree_point *points, size_t begin, size_t end, int axis,
                                      double value, bool or_equal) {
    for (size_t i = begin; i < end; i++) {
        tree_point next = points[i];
        bool below = or_equal ? points[i].at[axis] <= value : points[i].at[axis] < value;
        points[i] = points[begin];
        points[begin] = next;
        begin += below;
    }
    return begin;
}

/* Quickselect: no point before `cut` ends above one from there on. They lie from `low` to `high`.
 * Most spreads are near even, so every other pivot is interpolated; the rest are random. */
static void cut_points(tree_builder *work, size_t begin, size_t cut, size_t end, int axis,
                       double low, double high) {
    tree_point *points = work->store->points.items;
    for (int round = 0; begin < cut && cut < end; round++) {
        double share = ((double)(cut - begin) + 0.5) / (double)(end - begin + 1);
        /* Overshooting towards the middle leaves the cut in the short part. */
        share += (0.5 - share) * (end - begin > SAMPLED_RUN ? 0.04 : 0.1);
        bool at_random = round >= 3 && round % 2;
        double pivot = at_random ? points[begin + random_below(&work->random, end - begin)].at[axis]
                                 : low + share * (high - low);
        size_t middle = partition_points(points, begin, end, axis, pivot, false);
        if (middle == begin && at_random) {
            middle = fewer(partition_points(points, begin, end, axis, pivot, true), cut);
        }
        *(middle <= cut ? &begin : &end) = middle;
        *(middle <= cut ? &low : &high) = pivot;
    }
}

static size_t first_point_of(const tree_builder *work, size_t leaf) {
    return (size_t)((uint64_t)work->count * leaf / work->leaves);
}

static void cut_leaves(tree_builder *work, size_t first, size_t cut, size_t last) {
    const tree_point *points = work->store->points.items;
    size_t begin = first_point_of(work, first), end = first_point_of(work, last);
    double2 low = load_double2(points[begin].at), high = low;
    /* A sample tells which side is longer. */
    for (size_t i = begin + 1, stride = 1 + (end - begin) / SAMPLED_RUN; i < end; i += stride) {
        low = lesser_double2(low, load_double2(points[i].at));
        high = greater_double2(high, load_double2(points[i].at));
    }
    int axis = high[1] - low[1] > high[0] - low[0];
    cut_points(work, begin, first_point_of(work, cut), end, axis, low[axis], high[axis]);
}

static uint32_t pack_node(tree_builder *work, size_t first, size_t last, uint32_t height);

/* Shares some leaves evenly among so many new branches of a node. */
static void pack_branches(tree_builder *work, uint32_t node, size_t first, size_t last,
                          size_t branches) {
    if (branches == 1) {
        uint32_t child = pack_node(work, first, last, work->tree->nodes.items[node].height - 1);
        tree_entry entry = summary_of(work->tree, child);
        append_entry(work->tree, work->store, node, &entry);
        return;
    }
    size_t cut = first + (last - first) * (branches / 2) / branches;
    cut_leaves(work, first, cut, last);
    pack_branches(work, node, first, cut, branches / 2);
    pack_branches(work, node, cut, last, branches - branches / 2);
}

static size_t most_leaves_under(uint32_t height) {
    size_t leaves = 1;
    while (height-- > 0) {
        leaves *= TREE_WIDTH;
    }
    return leaves;
}

static uint32_t pack_node(tree_builder *work, size_t first, size_t last, uint32_t height) {
    uint32_t node = new_tree_node(work->tree, height);
    tree_store *store = work->store;
    if (height > 0) {
        size_t each = most_leaves_under(height - 1);
        pack_branches(work, node, first, last, (last - first + each - 1) / each);
        return node;
    }
    for (size_t i = first_point_of(work, first), end = first_point_of(work, last); i < end; i++) {
        append_entry(work->tree, store, node, &store->entries.items[store->points.items[i].entry]);
    }
    return node;
}

void ov2_tree_build(rect_tree *tree, tree_store *store, size_t count) {
    assert(count > 0);
    for (uint32_t i = 0; i < count; i++) {
        ov2_vec2 centre = rect_center(store->entries.items[i].box);
        store->points.items[i] = (tree_point){{centre.x, centre.y}, i};
    }
    tree_builder work = {tree, store, count, .leaves = (count + PACKED_ITEMS - 1) / PACKED_ITEMS};
    uint32_t height = 0;
    while (most_leaves_under(height) < work.leaves) {
        height++;
    }
    tree->nodes.count = 0;
    tree->first_spare = OV2_NONE;
    tree->count = count;
    tree->root = pack_node(&work, 0, work.leaves, height);
}
