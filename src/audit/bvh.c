/* Builds the BVH top down, by midpoint splits. Where sizes differ much, the large triangles get a
 * branch of their own first, so that they do not swell the others' boxes. Few rays are cast, so a
 * surface area heuristic would cost more than it saves. */
#include "audit/bvh.h"

enum {
    BY_SPACE_ABOVE = DEEPEST_BVH - 32, /* below this depth, halving counts is sure to end */
    TRIANGLES_IN_A_TASK = 1 << 15,     /* at least */
    LEAST_TASKS = 6
};

/* Adjacent primitives, with bounds on their boxes, their doubled centres and their sizes. */
typedef struct primitive_range {
    size_t start, count;
    float4 low, high, least_middle, most_middle, narrowest, widest;
} primitive_range;

/* A branch that is left for a task to build. */
typedef struct subtree {
    primitive_range triangles;
    size_t node, branch;
    int depth;
    node_list nodes;
    bool built;
} subtree;

typedef struct builder {
    const ov2_allocator *allocator;
    const surface *placed;
    bvh_primitive *primitives;
    size_t subtree_size; /* the most triangles in one */
    LIST(subtree) subtrees;
} builder;

static primitive_range measure_range(const bvh_primitive *triangles, size_t start, size_t count) {
    float4 most = float4_of(INFINITY), least = -most;
    primitive_range all = {start, count, most, least, most, least, most, least};
    for (size_t i = start; i < start + count; i++) {
        float4 low = load_float4(triangles[i].low), high = high_side(&triangles[i]);
        all.low = lesser_float4(all.low, low);
        all.high = greater_float4(all.high, high);
        all.least_middle = lesser_float4(all.least_middle, low + high);
        all.most_middle = greater_float4(all.most_middle, low + high);
        all.narrowest = lesser_float4(all.narrowest, high - low);
        all.widest = greater_float4(all.widest, high - low);
    }
    return all;
}

/* Puts first the triangles for which high + sign * low is under the limit, and counts them. */
static size_t partition(bvh_primitive *triangles, size_t count, int axis, float sign, float limit) {
    size_t under = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_under = triangles[i].high[axis] + sign * triangles[i].low[axis] < limit;
        bvh_primitive one = triangles[i];
        triangles[i] = triangles[under];
        triangles[under] = one;
        under += is_under;
    }
    return under;
}

static size_t split_by_space(bvh_primitive *triangles, const primitive_range *all) {
    float4 spread = all->most_middle - all->least_middle;
    int axis = longest_axis((vec3){{spread[0], spread[1], spread[2]}});
    bool by_size = all->widest[axis] > spread[axis] && all->narrowest[axis] < spread[axis] / 4;
    return partition(triangles + all->start, all->count, axis, by_size ? -1 : 1,
                     by_size ? spread[axis] / 2 : all->least_middle[axis] + spread[axis] / 2);
}

/* Splits the fullest part until there are enough. Returns how many there are. */
static size_t divide_range(bvh_primitive *triangles, int depth, primitive_range parts[BRANCHES],
                           meter *own) {
    for (size_t count = 1;; count++) {
        primitive_range *fullest = parts;
        for (size_t i = 1; i < count; i++) {
            fullest = parts[i].count > fullest->count ? &parts[i] : fullest;
        }
        if (count == BRANCHES || fullest->count <= IN_A_LEAF ||
            !count_pass(own, fullest->count, 2 * LIGHT_WORK)) {
            return count;
        }
        size_t first = depth < BY_SPACE_ABOVE ? split_by_space(triangles, fullest) : 0;
        first = first > 0 && first < fullest->count ? first : fullest->count / 2;
        parts[count] = measure_range(triangles, fullest->start + first, fullest->count - first);
        *fullest = measure_range(triangles, fullest->start, first);
    }
}

static bvh_node node_of(const primitive_range *parts, size_t count) {
    bvh_node node;
    for (size_t i = 0; i < BRANCHES; i++) {
        for (int axis = 0; axis < 3; axis++) {
            node.sides[0][axis][i] = i < count ? parts[i].low[axis] : INFINITY;
            node.sides[1][axis][i] = i < count ? parts[i].high[axis] : -INFINITY;
        }
        bool is_leaf = i < count && parts[i].count <= IN_A_LEAF;
        node.start[i] = is_leaf ? (uint32_t)parts[i].start : 0;
        node.count[i] = is_leaf ? (uint32_t)parts[i].count : 0;
    }
    return node;
}

static bool add_node(builder *state, node_list *nodes, const primitive_range *all, int depth,
                     bool deferring, meter *own) {
    /* The traversal's stack is sized for this depth. */
    assert(depth < DEEPEST_BVH);
    primitive_range parts[BRANCHES];
    parts[0] = *all;
    size_t count = divide_range(state->primitives, depth, parts, own), index = nodes->count;
    bool ok = !has_stopped(own) && PUSH(state->allocator, nodes, node_of(parts, count));
    for (size_t i = 0; ok && i < count; i++) {
        if (parts[i].count <= IN_A_LEAF) {
            continue;
        }
        nodes->items[index].start[i] = (uint32_t)(nodes->count - index);
        ok = deferring && parts[i].count <= state->subtree_size
                 ? PUSH(state->allocator, &state->subtrees,
                        (subtree){parts[i], index, i, .depth = depth + 1})
                 : add_node(state, nodes, &parts[i], depth + 1, deferring, own);
    }
    return ok;
}

static void build_subtree(void *context, size_t index, meter *counter) {
    builder *state = context;
    subtree *own = &state->subtrees.items[index];
    node_list nodes = {0};
    own->built = add_node(state, &nodes, &own->triangles, own->depth, false, counter);
    own->nodes = nodes;
}

static bool attach_subtree(const ov2_allocator *allocator, node_list *nodes, const subtree *one) {
    if (!one->built || !RESERVE(allocator, nodes, nodes->count + one->nodes.count)) {
        return false;
    }
    nodes->items[one->node].start[one->branch] = (uint32_t)(nodes->count - one->node);
    memcpy(nodes->items + nodes->count, one->nodes.items, one->nodes.count * sizeof(bvh_node));
    nodes->count += one->nodes.count;
    return true;
}

static float4 in_floats(vec3 point) {
    return (float4){(float)point.at[0], (float)point.at[1], (float)point.at[2], 0};
}

static void box_triangles(void *context, size_t start, size_t end, meter *own) {
    builder *state = context;
    for (size_t i = start; i < end; i++) {
        const vec3 *corners = state->placed->triangles[i].corners;
        float4 a = in_floats(corners[0]), b = in_floats(corners[1]), c = in_floats(corners[2]);
        float4 low = lesser_float4(lesser_float4(a, b), c),
               high = greater_float4(greater_float4(a, b), c);
        float4 rounding =
            greater_float4(-low, high) * FLT_EPSILON + (float4){FLT_MIN, FLT_MIN, FLT_MIN, 0};
        float4 sides[2] = {low - rounding, high + rounding};
        memcpy(&state->primitives[i], sides, sizeof sides);
        state->primitives[i].triangle = (uint32_t)i;
    }
    count_pass(own, end - start, MEDIUM_WORK);
}

bool ov2_build_bvh(const host *lent, const surface *placed, bvh *tree) {
    tree->primitives = ALLOCATE(&lent->allocator, bvh_primitive, placed->count);
    builder state = {&lent->allocator, placed, .primitives = tree->primitives};
    if (!tree->primitives ||
        !parallel_for(lent, placed->count, TRIANGLES_IN_A_TASK, box_triangles, &state)) {
        return false;
    }
    size_t count = 0;
    FOR_EACH_METERED (i, placed->count, lent->meter, LIGHT_WORK) {
        tree->primitives[count] = tree->primitives[i];
        count += placed->directions[i] != 0;
    }
    primitive_range all = measure_range(tree->primitives, 0, count);
    state.subtree_size = count / LEAST_TASKS + TRIANGLES_IN_A_TASK;
    bool ok = add_node(&state, &tree->nodes, &all, 0, count > TRIANGLES_IN_A_TASK, lent->meter) &&
              run_tasks(lent, state.subtrees.count, build_subtree, &state);
    for (size_t i = 0; i < state.subtrees.count; i++) {
        ok = ok && count_pass(lent->meter, state.subtrees.items[i].nodes.count, MEDIUM_WORK) &&
             attach_subtree(state.allocator, &tree->nodes, &state.subtrees.items[i]);
        ov2_release(state.allocator, state.subtrees.items[i].nodes.items);
    }
    ov2_release(state.allocator, state.subtrees.items);
    return ok;
}

void ov2_free_bvh(const ov2_allocator *allocator, bvh *tree) {
    ov2_release(allocator, tree->nodes.items);
    ov2_release(allocator, tree->primitives);
}
