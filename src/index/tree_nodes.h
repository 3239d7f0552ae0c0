/* What the parts of the rect tree share. */
#ifndef OV2_INDEX_TREE_NODES_H
#define OV2_INDEX_TREE_NODES_H

#include "base/double2.h"
#include "base/float4.h"
#include "index/rect_tree.h"

#define NO_ENTRY ((tree_entry){EMPTY_RECT, OV2_NONE, 0})

/* Whether a <= b, for four lanes in two halves. */
ALWAYS_INLINE int4 are_at_most(double2 first_a, double2 first_b, double2 last_a, double2 last_b) {
    int4 first = (int4)at_most_double2(first_a, first_b),
         last = (int4)at_most_double2(last_a, last_b);
#ifdef __SSE2__
    return (int4)_mm_shuffle_ps((float4)first, (float4)last, _MM_SHUFFLE(2, 0, 2, 0));
#else
    return (int4){first[0], first[2], last[0], last[2]};
#endif
}

static inline void write_lane(tree_node *node, uint32_t lane, const tree_entry *entry) {
    node->sides[0][lane] = entry->box.low.x;
    node->sides[1][lane] = entry->box.low.y;
    node->sides[2][lane] = entry->box.high.x;
    node->sides[3][lane] = entry->box.high.y;
    node->numbers[lane] = entry->number;
    node->layers[lane] = entry->layers;
}

static inline void write_branch(rect_tree *tree, uint32_t branch, const tree_entry *entry) {
    write_lane(&tree->nodes.items[branch / TREE_WIDTH], branch % TREE_WIDTH, entry);
}

/* Writes an entry, and tells its item or node where that is. */
static inline void attach_entry(rect_tree *tree, tree_store *store, uint32_t node, uint32_t lane,
                                const tree_entry *entry) {
    write_lane(&tree->nodes.items[node], lane, entry);
    *(tree->nodes.items[node].height ? &tree->nodes.items[entry->number].above
                                     : &store->branches.items[entry->number]) =
        node * TREE_WIDTH + lane;
}

static inline void append_entry(rect_tree *tree, tree_store *store, uint32_t node,
                                const tree_entry *entry) {
    assert(tree->nodes.items[node].count < TREE_WIDTH);
    attach_entry(tree, store, node, tree->nodes.items[node].count++, entry);
}

static inline void clear_lanes(tree_node *node) {
    node->count = 0;
    for (uint32_t lane = 0; lane < TREE_WIDTH; lane++) {
        write_lane(node, lane, &NO_ENTRY);
    }
}

static inline uint32_t new_tree_node(rect_tree *tree, uint32_t height) {
    uint32_t number = tree->first_spare;
    if (number == OV2_NONE) {
        assert(tree->nodes.count < tree->nodes.capacity);
        number = (uint32_t)tree->nodes.count++;
    } else {
        tree->first_spare = tree->nodes.items[number].above;
    }
    tree_node *node = &tree->nodes.items[number];
    clear_lanes(node);
    node->above = OV2_NONE;
    node->height = height;
    return number;
}

/* The entry that stands for a whole node. */
static inline tree_entry summary_of(const rect_tree *tree, uint32_t number) {
    const tree_node *node = &tree->nodes.items[number];
    double sides[4];
    for (int side = 0; side < 4; side++) {
        double2 best = load_double2(node->sides[side]);
        for (int lane = 2; lane < TREE_WIDTH; lane += 2) {
            double2 next = load_double2(&node->sides[side][lane]);
            best = side < 2 ? lesser_double2(best, next) : greater_double2(best, next);
        }
        sides[side] = side < 2 ? lesser(best[0], best[1]) : greater(best[0], best[1]);
    }
    uint32_t layers = 0;
    for (int lane = 0; lane < TREE_WIDTH; lane++) {
        layers |= node->layers[lane];
    }
    return (tree_entry){{{sides[0], sides[1]}, {sides[2], sides[3]}}, number, layers};
}

/* Half the perimeter. A line's chance of meeting the rect goes with it. */
static inline double girth_of(rect box) {
    return (box.high.x - box.low.x) + (box.high.y - box.low.y);
}

/* Builds the tree anew from so many of the store's entries. */
void ov2_tree_build(rect_tree *tree, tree_store *store, size_t count);

#endif
