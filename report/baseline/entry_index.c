#include "report/baseline/entry_index.h"

#include <stdlib.h>

enum {
    LEAF_SIZE = 8,
    DIMENSIONS = 10 /* see measure_along */
};

typedef struct tree_key {
    uint32_t name, is_mesh, kind, profile, uv_set;
} tree_key;

/* An entry, under one of its names. */
typedef struct posting {
    tree_key key;
    size_t entry;
    double along; /* the measure by which it was last sorted */
} posting;

typedef struct tree_node {
    entry_bounds bounds;
    amount room; /* no less than any below it; searches bring it up to date */
    posting *postings;
    size_t count;
    struct tree_node *children; /* two, or NULL */
} tree_node;

typedef struct entry_tree {
    posting *postings;
    size_t count;
    tree_node *root; /* NULL until it is built */
} entry_tree;

static const amount ANY_ROOM = {INFINITY, INFINITY};

static int compare_keys(const tree_key *a, const tree_key *b) {
    const uint32_t first[] = {a->name, a->is_mesh, a->kind, a->profile, a->uv_set};
    const uint32_t second[] = {b->name, b->is_mesh, b->kind, b->profile, b->uv_set};
    for (size_t i = 0; i < sizeof first / sizeof *first; i++) {
        if (first[i] != second[i]) {
            return first[i] < second[i] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_postings(const void *first, const void *second) {
    return compare_keys(&((const posting *)first)->key, &((const posting *)second)->key);
}

static int compare_along(const void *first, const void *second) {
    const posting *a = first, *b = second;
    return a->along != b->along ? (a->along > b->along) - (a->along < b->along)
                                : (a->entry > b->entry) - (a->entry < b->entry);
}

static int compare_with_tree(const void *key, const void *tree) {
    return compare_keys(key, &((const entry_tree *)tree)->postings->key);
}

static const name_set *names_of(const entry *one, bool of_meshes) {
    return of_meshes ? &one->meshes : &one->materials;
}

static bool post_names(pool *memory, entry_index *index, size_t number, bool of_meshes,
                       size_t *posted) {
    const entry *one = &index->entries[number];
    const name_set *set = names_of(one, of_meshes);
    tree_key key = {0, of_meshes, (uint32_t)one->kind, (uint32_t)one->profile, one->uv_set};
    for (size_t i = 0; i < set->count; i++) {
        if (!name_table_add(&index->names, memory, set->names[i], &key.name)) {
            return false;
        }
        index->postings[(*posted)++] = (posting){key, number, 0};
    }
    return true;
}

static size_t nodes_for(size_t count) {
    return count <= LEAF_SIZE ? 1 : 1 + nodes_for(count / 2) + nodes_for(count - count / 2);
}

bool index_entries(pool *memory, const entry *entries, size_t count, entry_index *index) {
    *index = (entry_index){entries, .rooms = pool_allocate(memory, count, sizeof(amount))};
    size_t names = 0, posted = 0, nodes = 0;
    for (size_t i = 0; i < count; i++) {
        names += entries[i].meshes.count + entries[i].materials.count;
    }
    bool ok = index->rooms && (index->postings = pool_allocate(memory, names, sizeof(posting))) &&
              (index->trees = pool_allocate(memory, names, sizeof(entry_tree)));
    for (size_t i = 0; ok && i < count; i++) {
        ok = post_names(memory, index, i, true, &posted) &&
             post_names(memory, index, i, false, &posted);
    }
    if (!ok) {
        return false;
    }
    posting *all = index->postings;
    qsort(all, posted, sizeof *all, compare_postings);
    for (size_t start = 0, end = 0; start < posted; start = end) {
        while (end < posted && compare_postings(&all[start], &all[end]) == 0) {
            end++;
        }
        index->trees[index->tree_count++] = (entry_tree){all + start, end - start, NULL};
        nodes += nodes_for(end - start);
    }
    return (index->nodes = pool_allocate(memory, nodes, sizeof(tree_node))) != NULL;
}

void free_entry_index(entry_index *index) {
    name_table_free(&index->names);
}

void reopen_entries(entry_index *index) {
    for (size_t i = 0; i < index->node_count; i++) {
        index->nodes[i].room = ANY_ROOM;
    }
}

static amount greater_amount(amount a, amount b) {
    return (amount){fmax(a.size, b.size), fmax(a.surface, b.surface)};
}

static void add_to_bounds(entry_bounds *bounds, const extent *one) {
    loosen(&bounds->loosest, one);
    bounds->loosest.held = greater_amount(bounds->loosest.held, one->held);
    extent *tight = &bounds->tightest;
    for (int axis = 0; axis < 3; axis++) {
        tight->around.low[axis] = fmax(tight->around.low[axis], one->around.low[axis]);
        tight->around.high[axis] = fmin(tight->around.high[axis], one->around.high[axis]);
    }
    tight->held = (amount){fmin(tight->held.size, one->held.size),
                           fmin(tight->held.surface, one->held.surface)};
    tight->distance = fmax(tight->distance, one->distance);
    tight->severity = one->severity < tight->severity ? one->severity : tight->severity;
    tight->is_released &= one->is_released;
}

static double measure_along(const extent *one, int dimension) {
    const double others[] = {one->held.size, one->held.surface, one->distance,
                             2 * one->severity + one->is_released};
    return dimension < 3   ? one->around.low[dimension]
           : dimension < 6 ? one->around.high[dimension - 3]
                           : others[dimension - 6];
}

/* Sizes are weighed by their ratio, and a side of the box by how far it moves for the box's size.
 */
static int widest_dimension(const entry_bounds *bounds) {
    int widest = 0;
    double most = 0, side = fmax(longest_side(&bounds->tightest.around), 0) + 0.001;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        double a = measure_along(&bounds->loosest, dimension);
        double b = measure_along(&bounds->tightest, dimension);
        double spread = a == b ? 0 : fabs(a - b) / (dimension < 6 ? side : fmax(a, b));
        widest = spread > most ? dimension : widest;
        most = fmax(most, spread);
    }
    return widest;
}

static void build_node(entry_index *index, posting *postings, size_t count, tree_node *node) {
    const extent *first = &index->entries[postings->entry].measures;
    *node = (tree_node){{*first, *first}, ANY_ROOM, postings, count, NULL};
    for (size_t i = 1; i < count; i++) {
        add_to_bounds(&node->bounds, &index->entries[postings[i].entry].measures);
    }
    int dimension = widest_dimension(&node->bounds);
    for (size_t i = 0; i < count; i++) {
        postings[i].along = measure_along(&index->entries[postings[i].entry].measures, dimension);
    }
    qsort(postings, count, sizeof *postings, compare_along);
    if (count > LEAF_SIZE) {
        node->children = index->nodes + index->node_count;
        index->node_count += 2;
        build_node(index, postings, count / 2, &node->children[0]);
        build_node(index, postings + count / 2, count - count / 2, &node->children[1]);
    }
}

static void search_leaf(const entry_index *index, entry_search *search, tree_node *leaf) {
    leaf->room = NO_ROOM;
    for (size_t i = 0; i < leaf->count; i++) {
        size_t number = leaf->postings[i].entry;
        const extent *one = &index->entries[number].measures;
        double cost = fits_in(search->needed, index->rooms[number])
                          ? search->least_cost(search->finding, &(entry_bounds){*one, *one})
                          : INFINITY;
        if (cost < search->limit) {
            search->visit(search, number, cost);
        }
        leaf->room = greater_amount(leaf->room, index->rooms[number]);
    }
}

static double cost_of_node(const entry_search *search, const tree_node *node) {
    return fits_in(search->needed, node->room) ? search->least_cost(search->finding, &node->bounds)
                                               : INFINITY;
}

/* The cheaper child goes first, so that the limit falls early. */
static void search_node(const entry_index *index, entry_search *search, tree_node *node) {
    tree_node *children = node->children;
    if (!children) {
        search_leaf(index, search, node);
        return;
    }
    double costs[] = {cost_of_node(search, &children[0]), cost_of_node(search, &children[1])};
    for (int turn = 0; turn < 2; turn++) {
        int child = turn ^ (costs[1] < costs[0]);
        if (costs[child] < search->limit) {
            search_node(index, search, &children[child]);
        }
    }
    node->room = greater_amount(children[0].room, children[1].room);
}

static void search_tree(entry_index *index, entry_search *search, entry_tree *tree) {
    if (!tree->root) {
        tree->root = &index->nodes[index->node_count++];
        build_node(index, tree->postings, tree->count, tree->root);
    }
    if (cost_of_node(search, tree->root) < search->limit) {
        search_node(index, search, tree->root);
    }
}

/* NULL if no entry has that name of the finding's. */
static entry_tree *tree_for(const entry_index *index, const entry_search *search, bool of_meshes,
                            size_t name) {
    const entry *finding = search->finding;
    tree_key key = {0, of_meshes, (uint32_t)search->kind, (uint32_t)finding->profile,
                    finding->uv_set};
    return name_table_find(&index->names, names_of(finding, of_meshes)->names[name], &key.name)
               ? bsearch(&key, index->trees, index->tree_count, sizeof(entry_tree),
                         compare_with_tree)
               : NULL;
}

void search_by_rarest_name(entry_index *index, entry_search *search) {
    entry_tree *rarest = NULL;
    for (int of_meshes = 0; of_meshes < 2; of_meshes++) {
        for (size_t i = 0; i < names_of(search->finding, of_meshes)->count; i++) {
            entry_tree *tree = tree_for(index, search, of_meshes, i);
            if (!tree) {
                return;
            }
            rarest = !rarest || tree->count < rarest->count ? tree : rarest;
        }
    }
    if (rarest) {
        search_tree(index, search, rarest);
    }
}

void search_by_any_name(entry_index *index, entry_search *search) {
    size_t totals[2] = {0};
    for (int of_meshes = 0; of_meshes < 2; of_meshes++) {
        for (size_t i = 0; i < names_of(search->finding, of_meshes)->count; i++) {
            const entry_tree *tree = tree_for(index, search, of_meshes, i);
            totals[of_meshes] += tree ? tree->count : 0;
        }
    }
    bool by_meshes = totals[1] <= totals[0];
    for (size_t i = 0; i < names_of(search->finding, by_meshes)->count; i++) {
        entry_tree *tree = tree_for(index, search, by_meshes, i);
        if (tree) {
            search_tree(index, search, tree);
        }
    }
}
