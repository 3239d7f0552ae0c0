/* Traverses the BVH. Boxes are tried in floats, and every rounding errs towards a hit. */
#include "audit/bvh.h"

static const float LEEWAY = 1 + 0x1p-20f;

typedef struct float_ray {
    float4 enters_from, leaves_from, inverse; /* by axis */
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
ALWAYS_INLINE unsigned branches_met(const bvh_node *node, const float_ray *ray, float reach,
                                    float4 *entries) {
    float4 enters = float4_of(0), leaves = float4_of(reach);
    for (int axis = 0; axis < 3; axis++) {
        float4 first = load_float4(node->sides[ray->first_side[axis]][axis]);
        float4 last = load_float4(node->sides[!ray->first_side[axis]][axis]);
        enters = greater_float4((first - ray->enters_from[axis]) * ray->inverse[axis], enters);
        leaves = lesser_float4((last - ray->leaves_from[axis]) * ray->inverse[axis], leaves);
    }
    *entries = enters;
    return bits_of_int4(enters <= leaves * LEEWAY);
}

ALWAYS_INLINE bool box_is_met(const bvh_primitive *box, const float_ray *ray, float reach) {
    int4 falls = ray->inverse < 0;
    float4 low = load_float4(box->low), high = high_side(box);
    float4 enters = (choose_float4(falls, high, low) - ray->enters_from) * ray->inverse;
    float4 leaves = (choose_float4(falls, low, high) - ray->leaves_from) * ray->inverse;
    leaves[3] = reach;
    leaves = lesser_float4(leaves, (float4){leaves[1], leaves[0], leaves[3], leaves[2]});
    leaves = lesser_float4(leaves, (float4){leaves[2], leaves[3], leaves[0], leaves[1]});
    return bits_of_int4(enters <= leaves * LEEWAY) == 15;
}

typedef struct stack_entry {
    float entry;
    uint32_t start, count; /* of a leaf; or a node, and 0 */
} stack_entry;

void ov2_bvh_cast_ray(const bvh *tree, vec3 from, vec3 direction, bvh_visitor *visitor) {
    assert(tree->nodes.count > 0);
    const float_ray ray = ray_in_floats(from, direction);
    float reach = round_up(visitor->reach);
    stack_entry stack[BRANCHES * DEEPEST_BVH];
    stack[0] = (stack_entry){0};
    for (size_t depth = 1; depth > 0 && keep_going(visitor->meter, 2 * MEDIUM_WORK);) {
        stack_entry next = stack[--depth];
        if (next.entry > reach * LEEWAY) {
            continue;
        }
        for (size_t i = next.start; i < next.start + next.count; i++) {
            if (box_is_met(&tree->primitives[i], &ray, reach)) {
                if (!visitor->visit(visitor, tree->primitives[i].triangle)) {
                    return;
                }
                reach = round_up(visitor->reach);
            }
        }
        if (next.count > 0) {
            continue;
        }
        const bvh_node *node = &tree->nodes.items[next.start];
        float4 entries;
        size_t first = depth;
        for (unsigned met = branches_met(node, &ray, reach, &entries); met; met &= met - 1) {
            int branch = __builtin_ctz(met);
            uint32_t count = node->count[branch], start = node->start[branch];
            stack_entry added = {entries[branch], count ? start : next.start + start, count};
            if (count == 0 && start == 0) {
                continue;
            }
            assert(depth < BRANCHES * DEEPEST_BVH);
            size_t at = depth++;
            for (; at > first && stack[at - 1].entry < added.entry; at--) {
                stack[at] = stack[at - 1];
            }
            stack[at] = added;
        }
    }
}

static bool visit_within(const bvh *tree, const bvh_node *node, const aabb *box,
                         bvh_visitor *visitor) {
    int4 meets = {-1, -1, -1, -1};
    for (int axis = 0; axis < 3; axis++) {
        meets &= (load_float4(node->sides[0][axis]) < box->high[axis]) &
                 (load_float4(node->sides[1][axis]) > box->low[axis]);
    }
    bool going = keep_going(visitor->meter, HEAVY_WORK);
    for (unsigned met = bits_of_int4(meets); met && going; met &= met - 1) {
        size_t start = node->start[__builtin_ctz(met)], count = node->count[__builtin_ctz(met)];
        going = count > 0 || visit_within(tree, node + start, box, visitor);
        for (size_t i = start; going && i < start + count; i++) {
            const float *low = tree->primitives[i].low, *high = tree->primitives[i].high;
            aabb own = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
            going =
                !aabbs_overlap(&own, box) || visitor->visit(visitor, tree->primitives[i].triangle);
        }
    }
    return going;
}

void ov2_bvh_query_aabb(const bvh *tree, const aabb *box, bvh_visitor *visitor) {
    assert(tree->nodes.count > 0);
    visit_within(tree, tree->nodes.items, box, visitor);
}
