/* Searches of a rect tree. All the lanes of a node are tested at once. */
#include "index/tree_nodes.h"

ALWAYS_INLINE int4 lack_layers(const tree_node *node, int lane, uint32_t mask) {
    return ((int4)load_float4(&node->layers[lane]) & (int32_t)mask) == 0;
}

ALWAYS_INLINE double2 side_pair(const tree_node *node, int side, int lane) {
    return load_double2(&node->sides[side][lane]);
}

/* Negative or zero where the rects meet the area. A difference has the exact sign. */
ALWAYS_INLINE double2 gap_along(const tree_node *node, int axis, int lane, const double2 area[4]) {
    return greater_double2(side_pair(node, axis, lane) - area[2 + axis],
                           area[axis] - side_pair(node, 2 + axis, lane));
}

ALWAYS_INLINE double2 widest_gap(const tree_node *node, int lane, const double2 area[4]) {
    return greater_double2(gap_along(node, 0, lane, area), gap_along(node, 1, lane, area));
}

ALWAYS_INLINE void spread_sides(const rect *area, double2 sides[4]) {
    sides[0] = double2_of(area->low.x);
    sides[1] = double2_of(area->low.y);
    sides[2] = double2_of(area->high.x);
    sides[3] = double2_of(area->high.y);
}

/* Appends some of four numbers. It writes them all, and so has no branch to mispredict. */
ALWAYS_INLINE uint32_t *append_chosen(uint32_t *end, const uint32_t numbers[4], unsigned chosen) {
    for (int i = 0; i < 4; i++) {
        *end = numbers[i];
        end += chosen >> i & 1;
    }
    return end;
}

/* Level by level, so that the nodes of one are fetched from memory together. */
size_t ov2_tree_find(const rect_tree *tree, const rect *area, uint32_t mask, uint32_t *branches,
                     const uint32_t **first) {
    *first = branches;
    if (tree->count == 0) {
        return 0;
    }
    const tree_node *nodes = tree->nodes.items;
    double2 sides[4], zero = double2_of(0);
    spread_sides(area, sides);
    uint32_t *next = branches, *end = branches;
    *end++ = tree->root;
    for (int height = (int)nodes[tree->root].height; height >= 0; height--) {
        for (const uint32_t *level_end = end; next < level_end; next++) {
            const tree_node *node = &nodes[*next];
            for (int lane = 0; lane < TREE_WIDTH; lane += 4) {
                unsigned chosen =
                    bits_of_int4(are_at_most(widest_gap(node, lane, sides), zero,
                                             widest_gap(node, lane + 2, sides), zero) &
                                 ~lack_layers(node, lane, mask));
                uint32_t own = *next * TREE_WIDTH + (uint32_t)lane;
                end = height > 0 ? append_chosen(end, &node->numbers[lane], chosen)
                                 : append_chosen(end, (uint32_t[]){own, own + 1, own + 2, own + 3},
                                                 chosen);
            }
        }
    }
    *first = next;
    return (size_t)(end - next);
}

/* What a walk measures from: a ray, or an area. */
typedef struct tree_probe {
    double2 sides[4];  /* of a ray: its start's leading x and y, then its trailing ones */
    double2 rates[2];  /* of a ray: its length for each unit of x and of y */
    int near_sides[2]; /* of a ray: which it meets first */
} tree_probe;

/* Sets two lanes' distances, and the most at which they count. A ray along a side gives a NaN,
 * which is passed over. */
ALWAYS_INLINE void measure_lanes(const tree_node *node, int lane, const tree_probe *probe,
                                 bool is_ray, double2 *near, double2 *far) {
    *near = double2_of(0);
    for (int axis = 0; axis < 2; axis++) {
        if (is_ray) {
            int side = probe->near_sides[axis];
            double2 in = side_pair(node, side, lane) - probe->sides[axis];
            double2 out = side_pair(node, side ^ 2, lane) - probe->sides[2 + axis];
            *near = greater_double2(in * probe->rates[axis], *near);
            *far = lesser_double2(out * probe->rates[axis], *far);
        } else {
            double2 gap = greater_double2(gap_along(node, axis, lane, probe->sides), double2_of(0));
            *near += gap * gap;
        }
    }
}

typedef struct pending_branch {
    double distance; /* squared, from an area */
    uint32_t number;
    uint32_t level; /* 0 for an item */
} pending_branch;

ALWAYS_INLINE void walk_nearest_first(const rect_tree *tree, const tree_probe *probe, bool is_ray,
                                      tree_visitor *visitor) {
    pending_branch stack[MOST_TREE_LEVELS * TREE_WIDTH];
    size_t count = 0;
    pending_branch next = {0, tree->root, tree->nodes.items[tree->root].height + 1};
    double limit = is_ray ? visitor->limit : visitor->limit * visitor->limit;
    for (;;) {
        unsigned chosen = 0;
        double distances[TREE_WIDTH];
        const tree_node *node = &tree->nodes.items[next.level ? next.number : 0];
        if (next.level == 0) {
            visitor->visit(visitor, next.number);
            limit = is_ray ? visitor->limit : visitor->limit * visitor->limit;
        } else {
            for (int lane = 0; lane < TREE_WIDTH; lane += 4) {
                double2 near[2], far[2] = {double2_of(limit), double2_of(limit)};
                measure_lanes(node, lane, probe, is_ray, &near[0], &far[0]);
                measure_lanes(node, lane + 2, probe, is_ray, &near[1], &far[1]);
                memcpy(&distances[lane], near, sizeof near);
                chosen |= bits_of_int4(are_at_most(near[0], far[0], near[1], far[1]) &
                                       ~lack_layers(node, lane, visitor->mask))
                          << lane;
            }
        }
        if (chosen == 0) {
            do {
                if (count == 0) {
                    return;
                }
                next = stack[--count];
            } while (next.distance > limit);
            continue;
        }
        uint32_t level = next.level - 1;
        int nearest = __builtin_ctz(chosen);
        for (size_t base = count; (chosen &= chosen - 1) != 0; count++) {
            int lane = __builtin_ctz(chosen);
            int other = distances[lane] < distances[nearest] ? nearest : lane;
            nearest ^= lane ^ other;
            size_t at = count;
            for (; at > base && stack[at - 1].distance < distances[other]; at--) {
                stack[at] = stack[at - 1];
            }
            stack[at] = (pending_branch){distances[other], node->numbers[other], level};
        }
        next = (pending_branch){0, node->numbers[nearest], level};
    }
}

void ov2_tree_along(const rect_tree *tree, const rect *start, ov2_vec2 heading,
                    tree_visitor *visitor) {
    assert(isfinite(visitor->limit));
    tree_probe probe;
    for (int axis = 0; axis < 2; axis++) {
        double rate = 1 / coordinate(heading, axis);
        double ends[2] = {coordinate(start->low, axis), coordinate(start->high, axis)};
        int back = rate < 0;
        probe.sides[axis] = double2_of(ends[!back]);
        probe.sides[2 + axis] = double2_of(ends[back]);
        probe.rates[axis] = double2_of(rate);
        probe.near_sides[axis] = axis + 2 * back;
    }
    if (tree->count > 0) {
        walk_nearest_first(tree, &probe, true, visitor);
    }
}

void ov2_tree_around(const rect_tree *tree, const rect *area, tree_visitor *visitor) {
    tree_probe probe;
    spread_sides(area, probe.sides);
    if (tree->count > 0) {
        walk_nearest_first(tree, &probe, false, visitor);
    }
}
