/* The facets are sorted along a Morton curve, and split where its bits change (Lauterbach and
 * others, "Fast BVH Construction on GPUs", 2009). Few rays are cast, so a quick build matters most.
 */
#include "audit/facet_tree.h"

enum {
    IN_A_LEAF = 6,
    DEEPEST = 72 /* 32 splits on the curve, and 31 halvings */
};

/* Large facets get a branch of their own, so that they do not swell the others' boxes. */
static const uint32_t LARGE = 1u << 30;

static search_box joined(search_box a, const search_box *b) {
    for (int axis = 0; axis < 3; axis++) {
        a.low[axis] = b->low[axis] < a.low[axis] ? b->low[axis] : a.low[axis];
        a.high[axis] = b->high[axis] > a.high[axis] ? b->high[axis] : a.high[axis];
    }
    return a;
}

static double longest_side(const search_box *box) {
    double longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        longest = greater((double)box->high[axis] - box->low[axis], longest);
    }
    return longest;
}

/* Puts two zeros after each of ten bits. */
static uint32_t spaced(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

static uint32_t place_of(const search_box *box, const search_box *all, double cells_per_unit) {
    uint32_t place = longest_side(box) * cells_per_unit > 32 ? LARGE : 0;
    for (int axis = 0; axis < 3; axis++) {
        double middle = ((double)box->low[axis] + box->high[axis]) / 2 - all->low[axis];
        place |= spaced((uint32_t)lesser(greater(middle * cells_per_unit, 0), 1023)) << axis;
    }
    return place;
}

static size_t split_of(const uint64_t *keys, size_t begin, size_t end) {
    uint32_t first = key_group(keys[begin]), changed = first ^ key_group(keys[end - 1]);
    if (changed == 0) {
        return begin + (end - begin) / 2;
    }
    uint32_t bit = 0x80000000u >> __builtin_clz(changed);
    while (begin + 1 < end) {
        size_t middle = begin + (end - begin) / 2;
        *(key_group(keys[middle]) & bit ? &end : &begin) = middle;
    }
    return end;
}

static bool add_node(const ov2_allocator *allocator, const search_box *boxes, facet_tree *tree,
                     size_t begin, size_t end) {
    const uint64_t *keys = tree->order.items;
    size_t index = tree->nodes.count;
    facet_node node = {boxes[key_member(keys[begin])], (uint32_t)begin, (uint32_t)(end - begin)};
    if (end - begin <= IN_A_LEAF) {
        for (size_t i = begin + 1; i < end; i++) {
            node.box = joined(node.box, &boxes[key_member(keys[i])]);
        }
        return PUSH(allocator, &tree->nodes, node);
    }
    size_t split = split_of(keys, begin, end);
    if (!PUSH(allocator, &tree->nodes, node) || !add_node(allocator, boxes, tree, begin, split)) {
        return false;
    }
    size_t second = tree->nodes.count;
    if (!add_node(allocator, boxes, tree, split, end)) {
        return false;
    }
    facet_node *nodes = tree->nodes.items;
    nodes[index] =
        (facet_node){joined(nodes[index + 1].box, &nodes[second].box), (uint32_t)second, 0};
    return true;
}

bool ov2_build_facet_tree(const ov2_allocator *allocator, const surface *placed, facet_tree *tree) {
    if (!RESERVE(allocator, &tree->order, placed->count)) {
        return false;
    }
    search_box all = placed->boxes[0];
    for (size_t i = 1; i < placed->count; i++) {
        all = joined(all, &placed->boxes[i]);
    }
    double cells_per_unit = 1024 / longest_side(&all);
    for (uint32_t i = 0; i < placed->count; i++) {
        tree->order.items[i] = make_key(place_of(&placed->boxes[i], &all, cells_per_unit), i);
    }
    tree->order.count = placed->count;
    return ov2_sort_keys(allocator, &tree->order) &&
           add_node(allocator, placed->boxes, tree, 0, placed->count);
}

void ov2_free_facet_tree(const ov2_allocator *allocator, facet_tree *tree) {
    ov2_release(allocator, tree->nodes.items);
    ov2_release(allocator, tree->order.items);
}

static bool visit_leaf(const facet_tree *tree, const facet_node *leaf, facet_visitor *visitor) {
    for (uint32_t i = leaf->start; i < leaf->start + leaf->count; i++) {
        if (!visitor->visit(visitor, key_member(tree->order.items[i]))) {
            return false;
        }
    }
    return true;
}

/* How far along the ray it enters the box; NaN if it misses. */
static double entry_of(const search_box *box, vec3 from, vec3 inverse) {
    double enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double a = (box->low[axis] - from.at[axis]) * inverse.at[axis];
        double b = (box->high[axis] - from.at[axis]) * inverse.at[axis];
        enters = greater(lesser(a, b), enters);
        leaves = lesser(greater(a, b), leaves);
    }
    return enters <= leaves ? enters : NAN;
}

void ov2_facets_along(const facet_tree *tree, vec3 from, vec3 direction, facet_visitor *visitor) {
    vec3 inverse = {{1 / direction.at[0], 1 / direction.at[1], 1 / direction.at[2]}};
    struct stop {
        const facet_node *node;
        double entry;
    } stack[DEEPEST] = {{tree->nodes.items, 0}};
    for (int depth = 1; depth > 0;) {
        struct stop next = stack[--depth];
        if (!(next.entry <= visitor->reach)) {
            continue;
        }
        if (next.node->count > 0) {
            depth = visit_leaf(tree, next.node, visitor) ? depth : 0;
            continue;
        }
        const facet_node *second = &tree->nodes.items[next.node->start];
        struct stop a = {next.node + 1, entry_of(&next.node[1].box, from, inverse)};
        struct stop b = {second, entry_of(&second->box, from, inverse)};
        stack[depth++] = a.entry < b.entry ? b : a;
        stack[depth++] = a.entry < b.entry ? a : b;
    }
}

static bool visit_within(const facet_tree *tree, const facet_node *node, const search_box *box,
                         facet_visitor *visitor) {
    if (!boxes_overlap(&node->box, box)) {
        return true;
    }
    return node->count > 0 ? visit_leaf(tree, node, visitor)
                           : visit_within(tree, node + 1, box, visitor) &&
                                 visit_within(tree, &tree->nodes.items[node->start], box, visitor);
}

void ov2_facets_in(const facet_tree *tree, const search_box *box, facet_visitor *visitor) {
    visit_within(tree, tree->nodes.items, box, visitor);
}
