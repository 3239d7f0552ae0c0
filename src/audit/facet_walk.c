/* Walks the facet tree. Boxes are tried in floats, with every rounding made in their favour. */
#include "audit/facet_tree.h"

static const float LEEWAY = 1 + 0x1p-20f;

typedef struct float_ray {
    quad enters_from, leaves_from, inverse; /* by axis */
    int first_side[3];
} float_ray;

static float_ray ray_in_floats(vec3 from, vec3 direction) {
    float_ray ray = {.inverse = {0}};
    for (int axis = 0; axis < 3; axis++) {
        bool falls = direction.at[axis] < 0;
        float below = round_down(from.at[axis]), above = round_up(from.at[axis]);
        float inverse = (float)(1 / greater(fabs(direction.at[axis]), 0x1p-100));
        ray.first_side[axis] = falls;
        ray.inverse[axis] = falls ? -inverse : inverse;
        ray.enters_from[axis] = falls ? below : above;
        ray.leaves_from[axis] = falls ? above : below;
    }
    return ray;
}

/* A bit for each branch that the ray enters within its reach. */
ALWAYS_INLINE unsigned branches_met(const facet_node *node, const float_ray *ray, float reach,
                                    quad *entries) {
    quad enters = quad_of(0), leaves = quad_of(reach);
    for (int axis = 0; axis < 3; axis++) {
        quad first = load_quad(node->sides[ray->first_side[axis]][axis]);
        quad last = load_quad(node->sides[!ray->first_side[axis]][axis]);
        enters = greater_quad((first - ray->enters_from[axis]) * ray->inverse[axis], enters);
        leaves = lesser_quad((last - ray->leaves_from[axis]) * ray->inverse[axis], leaves);
    }
    *entries = enters;
    return bits_of_quad(enters <= leaves * LEEWAY);
}

ALWAYS_INLINE bool box_is_met(const boxed_facet *box, const float_ray *ray, float reach) {
    whole_quad falls = ray->inverse < 0;
    quad low = load_quad(box->low), high = high_side(box);
    quad enters = (choose_quad(falls, high, low) - ray->enters_from) * ray->inverse;
    quad leaves = (choose_quad(falls, low, high) - ray->leaves_from) * ray->inverse;
    leaves[3] = reach;
    leaves = lesser_quad(leaves, (quad){leaves[1], leaves[0], leaves[3], leaves[2]});
    leaves = lesser_quad(leaves, (quad){leaves[2], leaves[3], leaves[0], leaves[1]});
    return bits_of_quad(enters <= leaves * LEEWAY) == 15;
}

typedef struct waypoint {
    float entry;
    uint32_t start, count; /* of a leaf; or a node, and 0 */
} waypoint;

void ov2_facets_along(const facet_tree *tree, vec3 from, vec3 direction, facet_visitor *visitor) {
    const float_ray ray = ray_in_floats(from, direction);
    float reach = round_up(visitor->reach);
    waypoint stack[BRANCHES * DEEPEST_TREE];
    stack[0] = (waypoint){0};
    for (size_t depth = 1; depth > 0 && keep_going(visitor->meter, 2 * MEDIUM_WORK);) {
        waypoint next = stack[--depth];
        if (next.entry > reach * LEEWAY) {
            continue;
        }
        for (size_t i = next.start; i < next.start + next.count; i++) {
            if (box_is_met(&tree->facets[i], &ray, reach)) {
                if (!visitor->visit(visitor, tree->facets[i].facet)) {
                    return;
                }
                reach = round_up(visitor->reach);
            }
        }
        if (next.count > 0) {
            continue;
        }
        const facet_node *node = &tree->nodes.items[next.start];
        quad entries;
        size_t first = depth;
        for (unsigned met = branches_met(node, &ray, reach, &entries); met; met &= met - 1) {
            int branch = __builtin_ctz(met);
            uint32_t count = node->count[branch], start = node->start[branch];
            waypoint added = {entries[branch], count ? start : next.start + start, count};
            if (count == 0 && start == 0) {
                continue;
            }
            size_t at = depth++;
            for (; at > first && stack[at - 1].entry < added.entry; at--) {
                stack[at] = stack[at - 1];
            }
            stack[at] = added;
        }
    }
}

static bool visit_within(const facet_tree *tree, const facet_node *node, const search_box *box,
                         facet_visitor *visitor) {
    whole_quad meets = {-1, -1, -1, -1};
    for (int axis = 0; axis < 3; axis++) {
        meets &= (load_quad(node->sides[0][axis]) < box->high[axis]) &
                 (load_quad(node->sides[1][axis]) > box->low[axis]);
    }
    bool going = keep_going(visitor->meter, HEAVY_WORK);
    for (unsigned met = bits_of_quad(meets); met && going; met &= met - 1) {
        size_t start = node->start[__builtin_ctz(met)], count = node->count[__builtin_ctz(met)];
        going = count > 0 || visit_within(tree, node + start, box, visitor);
        for (size_t i = start; going && i < start + count; i++) {
            const float *low = tree->facets[i].low, *high = tree->facets[i].high;
            search_box own = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
            going = !boxes_overlap(&own, box) || visitor->visit(visitor, tree->facets[i].facet);
        }
    }
    return going;
}

void ov2_facets_in(const facet_tree *tree, const search_box *box, facet_visitor *visitor) {
    visit_within(tree, tree->nodes.items, box, visitor);
}
