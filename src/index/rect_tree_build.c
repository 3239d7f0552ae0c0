/* Packs a rect tree from the top down, by cutting the items' centres at medians of their longer
 * side. They are sorted once along each axis, so a cut only has to deal out one list.
 * Only their order matters, so clusters and far coordinates cost little more. */
#include "index/tree_nodes.h"

enum {
    PACKED_ITEMS = TREE_WIDTH - 1, /* in a leaf, so that the first to arrive splits nothing */
    MOST_DIGIT_BITS = 10
};

typedef struct tree_builder {
    rect_tree *tree;
    tree_store *store;
    size_t count, leaves;
    uint32_t *orders[2]; /* the entries along each axis; a node's lie at the same places in both */
    uint32_t *ranks[2];  /* by entry */
    uint32_t *spare;
} tree_builder;

/* Twice that of an entry. */
static double centre_of(const tree_builder *work, uint32_t entry, int axis) {
    const rect *box = &work->store->entries.items[entry].box;
    return coordinate(box->low, axis) + coordinate(box->high, axis);
}

/* Out of line, so that its counts are not on the stack of every call of sort_centres. */
static __attribute__((noinline)) void sort_by_digit(const uint32_t *from, uint32_t *to,
                                                    size_t count, const uint32_t *keys, int shift,
                                                    int bits) {
    uint32_t starts[(1 << MOST_DIGIT_BITS) + 1], last = (1u << bits) - 1;
    memset(starts, 0, (last + 2) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[(keys[from[i]] >> shift & last) + 1]++;
    }
    for (uint32_t digit = 1; digit <= last; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[keys[from[i]] >> shift & last]++] = from[i];
    }
}

/* A stable radix sort of two digits. Where more than a leaf's worth get one key, as in a cluster,
 * those are sorted again on their own scale. */
static void sort_centres(tree_builder *work, uint32_t *order, size_t count, int axis) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        low = lesser(low, centre_of(work, order[i], axis));
        high = greater(high, centre_of(work, order[i], axis));
    }
    int bits = (int)fewer((size_t)(64 - __builtin_clzll(count)), MOST_DIGIT_BITS);
    double scale = (double)((1 << 2 * bits) - 1) / (high - low);
    if (!(scale > 0 && isfinite(scale))) {
        return;
    }
    uint32_t *keys = work->ranks[axis];
    for (size_t i = 0; i < count; i++) {
        keys[order[i]] = (uint32_t)((centre_of(work, order[i], axis) - low) * scale);
    }
    sort_by_digit(order, work->spare, count, keys, 0, bits);
    sort_by_digit(work->spare, order, count, keys, bits, bits);
    for (size_t i = 0; i + PACKED_ITEMS < count; i++) {
        size_t end = i + PACKED_ITEMS;
        while (end < count && keys[order[end]] == keys[order[i]]) {
            end++;
        }
        if (end > i + PACKED_ITEMS) {
            sort_centres(work, order + i, end - i, axis);
            i = end - 1;
        }
    }
}

/* The second sort starts from the first, so that a row of tiles is cut in one place. */
static void rank_entries(tree_builder *work) {
    for (int axis = 0; axis < 2; axis++) {
        uint32_t *order = work->orders[axis];
        for (uint32_t i = 0; i < work->count; i++) {
            order[i] = axis ? work->orders[0][i] : i;
        }
        sort_centres(work, order, work->count, axis);
        for (uint32_t i = 0; i < work->count; i++) {
            work->ranks[axis][order[i]] = i;
        }
    }
}

static size_t first_point_of(const tree_builder *work, size_t leaf) {
    return (size_t)((uint64_t)work->count * leaf / work->leaves);
}

static void cut_leaves(tree_builder *work, size_t first, size_t cut, size_t last) {
    size_t begin = first_point_of(work, first), end = first_point_of(work, last);
    double lengths[2];
    for (int axis = 0; axis < 2; axis++) {
        lengths[axis] = centre_of(work, work->orders[axis][end - 1], axis) -
                        centre_of(work, work->orders[axis][begin], axis);
    }
    int axis = lengths[1] > lengths[0];
    const uint32_t *ranks = work->ranks[axis];
    uint32_t median = ranks[work->orders[axis][first_point_of(work, cut)]];
    uint32_t *other = work->orders[!axis], *spare = work->spare;
    size_t below = begin, above = 0;
    /* Each is written to both sides, so there is no branch to mispredict. */
    for (size_t i = begin; i < end; i++) {
        uint32_t entry = other[i];
        bool is_below = ranks[entry] < median;
        other[below] = spare[above] = entry;
        below += is_below;
        above += !is_below;
    }
    memcpy(other + below, spare, above * sizeof *spare);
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
        append_entry(work->tree, store, node, &store->entries.items[work->orders[0][i]]);
    }
    return node;
}

void ov2_tree_build(rect_tree *tree, tree_store *store, size_t count) {
    assert(count > 0);
    uint32_t *lists = store->lists.items;
    tree_builder work = {tree,
                         store,
                         count,
                         count > PACKED_ITEMS ? (count + PACKED_ITEMS - 1) / PACKED_ITEMS : 1,
                         {lists, lists + count},
                         {lists + 2 * count, lists + 3 * count},
                         lists + 4 * count};
    rank_entries(&work);
    uint32_t height = 0;
    while (most_leaves_under(height) < work.leaves) {
        height++;
    }
    tree->nodes.count = 0;
    tree->first_spare = OV2_NONE;
    tree->count = count;
    tree->root = pack_node(&work, 0, work.leaves, height);
}
