/* Changes a rect tree. A few items are taken out and put in again one by one. When many have moved,
 * the nodes are refitted around them, and the tree is built anew once that has made it loose. */
#include "index/tree_nodes.h"

enum {
    /* With changes to one item in this many, putting each in again may cost as much as building. */
    ITEMS_FOR_EACH_CHANGE = 6
};

/* The girth that refitting may reach, as a multiple of the best. Searches slow about as much. */
static const double LOOSEST_FIT = 1.5;

/* Of branches that an entry would enlarge alike, this makes the smaller cost less. */
static const double SIZE_PENALTY = 1.0 / 64;

static bool covers_entry(const tree_entry *outer, const tree_entry *inner) {
    return (outer->box.low.x <= inner->box.low.x) & (outer->box.low.y <= inner->box.low.y) &
           (outer->box.high.x >= inner->box.high.x) & (outer->box.high.y >= inner->box.high.y) &
           ((inner->layers & ~outer->layers) == 0);
}

/* Makes the branches that lead to a node fit again, as far up as they change. */
static void refit_above(rect_tree *tree, uint32_t node) {
    for (uint32_t above; (above = tree->nodes.items[node].above) != OV2_NONE;
         node = above / TREE_WIDTH) {
        tree_entry now = summary_of(tree, node), before = entry_at(tree, above);
        if (covers_entry(&now, &before) && covers_entry(&before, &now)) {
            return;
        }
        write_branch(tree, above, &now);
    }
}

/* The lane that an entry enlarges least. Areas are widened by its size, as a search for its like
 * would see them, so that flat rects count too. */
static uint32_t best_lane(const tree_node *node, const rect *box) {
    double2 costs[TREE_WIDTH / 2], size = double2_of(girth_of(*box) / 2);
    double2 least = double2_of(INFINITY);
    for (int lane = 0; lane < TREE_WIDTH; lane += 2) {
        double2 low_x = load_double2(&node->sides[0][lane]),
                low_y = load_double2(&node->sides[1][lane]),
                high_x = load_double2(&node->sides[2][lane]),
                high_y = load_double2(&node->sides[3][lane]);
        double2 width = greater_double2(high_x, double2_of(box->high.x)) -
                        lesser_double2(low_x, double2_of(box->low.x));
        double2 height = greater_double2(high_y, double2_of(box->high.y)) -
                         lesser_double2(low_y, double2_of(box->low.y));
        double2 before = (high_x - low_x + size) * (high_y - low_y + size);
        /* An unused lane's area is infinite, and so is its cost. */
        costs[lane / 2] = greater_double2((width + size) * (height + size) -
                                              before * double2_of(1 - SIZE_PENALTY),
                                          before * double2_of(SIZE_PENALTY));
        least = lesser_double2(costs[lane / 2], least);
    }
    least = double2_of(lesser(least[0], least[1]));
    unsigned best = 0;
    for (int lane = 0; lane < TREE_WIDTH; lane += 4) {
        best |= bits_of_int4(are_at_most(costs[lane / 2], least, costs[lane / 2 + 1], least))
                << lane;
    }
    return (uint32_t)__builtin_ctz(best);
}

/* A full node's entries and one more, in order along an axis, and the best place to part them. */
typedef struct node_split {
    uint8_t order[TREE_WIDTH + 1];
    uint32_t cut;
    double cost;
} node_split;

static double split_cost(rect box) {
    return girth_of(box) * girth_of(box);
}

static node_split split_along(const tree_entry *entries, int axis) {
    node_split split = {.cut = LEAST_BRANCHES, .cost = INFINITY};
    double centres[TREE_WIDTH + 1], rest[TREE_WIDTH + 1];
    for (int i = 0; i <= TREE_WIDTH; i++) {
        centres[i] = coordinate(plus(entries[i].box.low, entries[i].box.high), axis);
    }
    for (int i = 0; i <= TREE_WIDTH; i++) {
        int rank = 0;
        for (int k = 0; k <= TREE_WIDTH; k++) {
            rank += k < i ? centres[k] <= centres[i] : centres[k] < centres[i];
        }
        split.order[rank] = (uint8_t)i;
    }
    rect box = EMPTY_RECT;
    for (int i = TREE_WIDTH; i >= LEAST_BRANCHES; i--) {
        box = rect_union(box, entries[split.order[i]].box);
        rest[i] = split_cost(box);
    }
    box = EMPTY_RECT;
    for (uint32_t cut = 1; cut <= TREE_WIDTH + 1 - LEAST_BRANCHES; cut++) {
        box = rect_union(box, entries[split.order[cut - 1]].box);
        if (cut >= LEAST_BRANCHES && split_cost(box) + rest[cut] < split.cost) {
            split.cost = split_cost(box) + rest[cut];
            split.cut = cut;
        }
    }
    return split;
}

/* Shares a full node's entries and one more with a new node, which it returns. */
static uint32_t split_node(rect_tree *tree, tree_store *store, uint32_t node,
                           const tree_entry *extra) {
    tree_entry entries[TREE_WIDTH + 1];
    for (uint32_t lane = 0; lane < TREE_WIDTH; lane++) {
        entries[lane] = entry_in(&tree->nodes.items[node], lane);
    }
    entries[TREE_WIDTH] = *extra;
    node_split across = split_along(entries, 0), up = split_along(entries, 1);
    const node_split *best = up.cost < across.cost ? &up : &across;
    uint32_t sibling = new_tree_node(tree, tree->nodes.items[node].height);
    clear_lanes(&tree->nodes.items[node]);
    for (uint32_t i = 0; i <= TREE_WIDTH; i++) {
        append_entry(tree, store, i < best->cut ? node : sibling, &entries[best->order[i]]);
    }
    return sibling;
}

/* Into a node of that height. */
static void insert_entry(rect_tree *tree, tree_store *store, tree_entry entry, uint32_t height) {
    tree_node *nodes = tree->nodes.items;
    uint32_t node = tree->root;
    while (nodes[node].height > height) {
        node = nodes[node].numbers[best_lane(&nodes[node], &entry.box)];
    }
    while (nodes[node].count == TREE_WIDTH) {
        entry = summary_of(tree, split_node(tree, store, node, &entry));
        tree_entry rest = summary_of(tree, node);
        if (node == tree->root) {
            tree->root = new_tree_node(tree, nodes[node].height + 1);
            append_entry(tree, store, tree->root, &rest);
        }
        write_branch(tree, nodes[node].above, &rest);
        node = nodes[node].above / TREE_WIDTH;
    }
    append_entry(tree, store, node, &entry);
    refit_above(tree, node);
}

static void spare_node(rect_tree *tree, uint32_t node) {
    tree->nodes.items[node].count = 0;
    tree->nodes.items[node].above = tree->first_spare;
    tree->first_spare = node;
}

/* A node that is left too few entries goes as well, and they are put in again. */
static void remove_branch(rect_tree *tree, tree_store *store, uint32_t branch) {
    uint32_t number = branch / TREE_WIDTH;
    tree_node *node = &tree->nodes.items[number];
    if (branch % TREE_WIDTH != --node->count) {
        tree_entry last = entry_in(node, node->count);
        attach_entry(tree, store, number, branch % TREE_WIDTH, &last);
    }
    write_lane(node, node->count, &NO_ENTRY);
    if (number == tree->root) {
        if (node->count == 1 && node->height > 0) {
            tree->root = node->numbers[0];
            tree->nodes.items[tree->root].above = OV2_NONE;
            spare_node(tree, number);
        }
    } else if (node->count >= LEAST_BRANCHES) {
        refit_above(tree, number);
    } else {
        tree_node gone = *node;
        spare_node(tree, number);
        remove_branch(tree, store, gone.above);
        for (uint32_t lane = 0; lane < gone.count; lane++) {
            insert_entry(tree, store, entry_in(&gone, lane), gone.height);
        }
    }
}

void ov2_tree_remove(rect_tree *tree, tree_store *store, uint32_t item) {
    remove_branch(tree, store, store->branches.items[item]);
    store->branches.items[item] = OV2_NONE;
    tree->count--;
}

static void put_item(rect_tree *tree, tree_store *store, const tree_entry *entry) {
    uint32_t branch = store->branches.items[entry->number];
    if (branch != OV2_NONE) {
        uint32_t above = tree->nodes.items[branch / TREE_WIDTH].above;
        tree_entry leaf = above == OV2_NONE ? *entry : entry_at(tree, above);
        if (covers_entry(&leaf, entry)) {
            write_branch(tree, branch, entry);
            return;
        }
        ov2_tree_remove(tree, store, entry->number);
    }
    insert_entry(tree, store, *entry, 0);
    tree->count++;
}

/* Fits every branch under a node, and returns the sum of their girths. */
static double refit_below(rect_tree *tree, tree_node *node) {
    double girth = 0;
    for (uint32_t lane = 0; lane < node->count && node->height > 0; lane++) {
        girth += node->height > 1 ? refit_below(tree, &tree->nodes.items[node->numbers[lane]]) : 0;
        tree_entry entry = summary_of(tree, node->numbers[lane]);
        write_lane(node, lane, &entry);
        girth += girth_of(entry.box);
    }
    return girth;
}

static double refit_tree(rect_tree *tree) {
    return refit_below(tree, &tree->nodes.items[tree->root]) / (double)tree->count;
}

/* Of its own items and so many more, which are the first of the store's entries. */
static void rebuild_tree(rect_tree *tree, tree_store *store, size_t count) {
    for (size_t i = 0; i < tree->nodes.count; i++) {
        const tree_node *node = &tree->nodes.items[i];
        for (uint32_t lane = 0; lane < node->count && node->height == 0; lane++) {
            store->entries.items[count++] = entry_in(node, lane);
        }
    }
    ov2_tree_build(tree, store, count);
    tree->best_girth = refit_tree(tree);
}

void ov2_tree_update(rect_tree *tree, tree_store *store, const tree_entry *entries, size_t count) {
    if (count * ITEMS_FOR_EACH_CHANGE <= tree->count) {
        for (size_t i = 0; i < count; i++) {
            put_item(tree, store, &entries[i]);
        }
        return;
    }
    size_t arrivals = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t branch = store->branches.items[entries[i].number];
        if (branch == OV2_NONE) {
            store->entries.items[arrivals++] = entries[i];
        } else {
            write_branch(tree, branch, &entries[i]);
        }
    }
    double girth = arrivals * ITEMS_FOR_EACH_CHANGE > tree->count ? INFINITY : refit_tree(tree);
    if (girth > LOOSEST_FIT * tree->best_girth) {
        rebuild_tree(tree, store, arrivals);
        return;
    }
    tree->best_girth = lesser(tree->best_girth, girth);
    for (size_t i = 0; i < arrivals; i++) {
        put_item(tree, store, &store->entries.items[i]);
    }
}
