/* An R-tree (Guttman, 1984) over 2D AABBs that change a few at a time: a BVH with wide nodes, whose
 * leaves are all at one depth. So no change or search meets a long path, whatever came before. Its
 * rects should be of like size; rect_forest.h sees to that. Rects that touch overlap. */
#ifndef OV2_INDEX_RECT_TREE_H
#define OV2_INDEX_RECT_TREE_H

#include "base/memory.h"
#include "base/vector.h"

enum {
    TREE_WIDTH = 8, /* the searches count on it */
    BUILDING_LISTS = 5,
    LEAST_BRANCHES = 3,   /* of any node but the root */
    MOST_TREE_LEVELS = 20 /* for 2^30 items */
};

typedef struct tree_entry {
    rect box;
    uint32_t number; /* of an item, or of a node */
    uint32_t layers; /* a search finds it only by a mask with one of these bits */
} tree_entry;

/* A branch is an entry where it lies: its node times TREE_WIDTH, plus its lane. Unused lanes have
 * no layers and an empty rect. */
typedef struct tree_node {
    double sides[4][TREE_WIDTH]; /* low x, low y, high x, high y */
    uint32_t numbers[TREE_WIDTH], layers[TREE_WIDTH];
    uint32_t above; /* the branch that leads here, or OV2_NONE; in a spare node, the next spare */
    uint32_t count;
    uint32_t height; /* 0 for a leaf */
    uint32_t unused; /* keeps the sides of every node aligned */
} tree_node;

/* Zeroed, it is empty. */
typedef struct rect_tree {
    LIST(tree_node) nodes;
    uint32_t root, first_spare; /* only if there are nodes */
    size_t count;
    double best_girth; /* the least since it was built, of all its nodes, for each item */
} rect_tree;

/* What trees with different items may share. Each array has room for all the items. */
typedef struct tree_store {
    index_list branches; /* by item; OV2_NONE if it is in no tree */
    LIST(tree_entry) entries;
    index_list lists; /* BUILDING_LISTS for each item; this and the last are scratch */
} tree_store;

static inline tree_entry entry_in(const tree_node *node, uint32_t lane) {
    return (tree_entry){{{node->sides[0][lane], node->sides[1][lane]},
                         {node->sides[2][lane], node->sides[3][lane]}},
                        node->numbers[lane],
                        node->layers[lane]};
}

static inline tree_entry entry_at(const rect_tree *tree, uint32_t branch) {
    return entry_in(&tree->nodes.items[branch / TREE_WIDTH], branch % TREE_WIDTH);
}

/* The most that a tree of so many items has, even in the middle of a change. */
static inline size_t most_tree_nodes(size_t count) {
    return count / (LEAST_BRANCHES - 1) + 2;
}

/* These two need room for most_tree_nodes, and then cannot fail. Each entry moves its item, or adds
 * it. Its rect is finite, and it has layers. */
void ov2_tree_update(rect_tree *tree, tree_store *store, const tree_entry *entries, size_t count);
void ov2_tree_remove(rect_tree *tree, tree_store *store, uint32_t item);

/* Gives the branches of the items that meet an area, which may be infinite, and returns how many.
 * The array needs room for the items, the nodes and TREE_WIDTH more; they start at *first. */
size_t ov2_tree_find(const rect_tree *tree, const rect *area, uint32_t mask, uint32_t *branches,
                     const uint32_t **first);

/* A search that visits items roughly nearest first. A visit may lower the limit. */
typedef struct tree_visitor {
    void (*visit)(struct tree_visitor *self, uint32_t item);
    uint32_t mask;
    double limit;
} tree_visitor;

/* The items whose rects are hit within the limit by a small rect that moves along a unit vector.
 * Its size must cover the rounding of the distances. */
void ov2_tree_along(const rect_tree *tree, const rect *start, ov2_vec2 heading,
                    tree_visitor *visitor);

/* The items whose rects are within the limit of an area, which must likewise cover rounding. */
void ov2_tree_around(const rect_tree *tree, const rect *area, tree_visitor *visitor);

#endif
