/* Builds the tree from the top, by halving space. Where sizes differ much, the large facets get a
 * branch of their own first, so that they do not swell the others' boxes. Few rays are cast, so
 * this pays better than weighing many splits would. */
#include "audit/facet_tree.h"

enum {
    BY_SPACE_ABOVE = DEEPEST_TREE - 32, /* below this depth, halving counts is sure to end */
    FACETS_IN_A_TASK = 1 << 15,         /* at least */
    LEAST_TASKS = 6
};

/* Some adjacent facets. Their middles are kept doubled. */
typedef struct bunch {
    size_t start, count;
    quad low, high, least_middle, most_middle, narrowest, widest;
} bunch;

/* A branch that is left for a task to build. */
typedef struct graft {
    bunch facets;
    size_t node, branch;
    int depth;
    node_list nodes;
    bool built;
} graft;

typedef struct builder {
    const ov2_allocator *allocator;
    const surface *placed;
    boxed_facet *facets;
    size_t graft_size; /* the most facets in one */
    LIST(graft) grafts;
} builder;

static bunch measure_bunch(const boxed_facet *facets, size_t start, size_t count) {
    quad most = quad_of(INFINITY), least = -most;
    bunch all = {start, count, most, least, most, least, most, least};
    for (size_t i = start; i < start + count; i++) {
        quad low = load_quad(facets[i].low), high = high_side(&facets[i]);
        all.low = lesser_quad(all.low, low);
        all.high = greater_quad(all.high, high);
        all.least_middle = lesser_quad(all.least_middle, low + high);
        all.most_middle = greater_quad(all.most_middle, low + high);
        all.narrowest = lesser_quad(all.narrowest, high - low);
        all.widest = greater_quad(all.widest, high - low);
    }
    return all;
}

/* Puts first the facets for which high + sign * low is under the limit, and counts them. */
static size_t partition(boxed_facet *facets, size_t count, int axis, float sign, float limit) {
    size_t under = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_under = facets[i].high[axis] + sign * facets[i].low[axis] < limit;
        boxed_facet one = facets[i];
        facets[i] = facets[under];
        facets[under] = one;
        under += is_under;
    }
    return under;
}

static size_t split_by_space(boxed_facet *facets, const bunch *all) {
    quad spread = all->most_middle - all->least_middle;
    int axis = longest_axis((vec3){{spread[0], spread[1], spread[2]}});
    bool by_size = all->widest[axis] > spread[axis] && all->narrowest[axis] < spread[axis] / 4;
    return partition(facets + all->start, all->count, axis, by_size ? -1 : 1,
                     by_size ? spread[axis] / 2 : all->least_middle[axis] + spread[axis] / 2);
}

/* Splits the fullest part until there are enough. Returns how many there are. */
static size_t divide_bunch(boxed_facet *facets, int depth, bunch parts[BRANCHES], meter *own) {
    for (size_t count = 1;; count++) {
        bunch *fullest = parts;
        for (size_t i = 1; i < count; i++) {
            fullest = parts[i].count > fullest->count ? &parts[i] : fullest;
        }
        if (count == BRANCHES || fullest->count <= IN_A_LEAF ||
            !count_pass(own, fullest->count, 2 * LIGHT_WORK)) {
            return count;
        }
        size_t first = depth < BY_SPACE_ABOVE ? split_by_space(facets, fullest) : 0;
        first = first > 0 && first < fullest->count ? first : fullest->count / 2;
        parts[count] = measure_bunch(facets, fullest->start + first, fullest->count - first);
        *fullest = measure_bunch(facets, fullest->start, first);
    }
}

static facet_node node_of(const bunch *parts, size_t count) {
    facet_node node;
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

static bool add_node(builder *state, node_list *nodes, const bunch *all, int depth, bool grafting,
                     meter *own) {
    bunch parts[BRANCHES];
    parts[0] = *all;
    size_t count = divide_bunch(state->facets, depth, parts, own), index = nodes->count;
    bool ok = !has_stopped(own) && PUSH(state->allocator, nodes, node_of(parts, count));
    for (size_t i = 0; ok && i < count; i++) {
        if (parts[i].count <= IN_A_LEAF) {
            continue;
        }
        nodes->items[index].start[i] = (uint32_t)(nodes->count - index);
        ok = grafting && parts[i].count <= state->graft_size
                 ? PUSH(state->allocator, &state->grafts,
                        (graft){parts[i], index, i, .depth = depth + 1})
                 : add_node(state, nodes, &parts[i], depth + 1, grafting, own);
    }
    return ok;
}

static void build_graft(void *context, size_t index, meter *counter) {
    builder *state = context;
    graft *own = &state->grafts.items[index];
    node_list nodes = {0};
    own->built = add_node(state, &nodes, &own->facets, own->depth, false, counter);
    own->nodes = nodes;
}

static bool attach_graft(const ov2_allocator *allocator, node_list *nodes, const graft *one) {
    if (!one->built || !RESERVE(allocator, nodes, nodes->count + one->nodes.count)) {
        return false;
    }
    nodes->items[one->node].start[one->branch] = (uint32_t)(nodes->count - one->node);
    memcpy(nodes->items + nodes->count, one->nodes.items, one->nodes.count * sizeof(facet_node));
    nodes->count += one->nodes.count;
    return true;
}

static quad in_floats(vec3 point) {
    return (quad){(float)point.at[0], (float)point.at[1], (float)point.at[2], 0};
}

static void box_facets(void *context, size_t start, size_t end, meter *own) {
    builder *state = context;
    for (size_t i = start; i < end; i++) {
        const vec3 *corners = state->placed->facets[i].corners;
        quad a = in_floats(corners[0]), b = in_floats(corners[1]), c = in_floats(corners[2]);
        quad low = lesser_quad(lesser_quad(a, b), c), high = greater_quad(greater_quad(a, b), c);
        quad rounding =
            greater_quad(-low, high) * FLT_EPSILON + (quad){FLT_MIN, FLT_MIN, FLT_MIN, 0};
        quad sides[2] = {low - rounding, high + rounding};
        memcpy(&state->facets[i], sides, sizeof sides);
        state->facets[i].facet = (uint32_t)i;
    }
    count_pass(own, end - start, MEDIUM_WORK);
}

bool ov2_build_facet_tree(const host *lent, const surface *placed, facet_tree *tree) {
    tree->facets = ALLOCATE(&lent->allocator, boxed_facet, placed->count);
    builder state = {&lent->allocator, placed, .facets = tree->facets};
    if (!tree->facets ||
        !run_stretches(lent, placed->count, FACETS_IN_A_TASK, box_facets, &state)) {
        return false;
    }
    size_t count = 0;
    FOR_EACH_METERED (i, placed->count, lent->meter, LIGHT_WORK) {
        tree->facets[count] = tree->facets[i];
        count += placed->bearings[i] != 0;
    }
    bunch all = measure_bunch(tree->facets, 0, count);
    state.graft_size = count / LEAST_TASKS + FACETS_IN_A_TASK;
    bool ok = add_node(&state, &tree->nodes, &all, 0, count > FACETS_IN_A_TASK, lent->meter) &&
              run_tasks(lent, state.grafts.count, build_graft, &state);
    for (size_t i = 0; i < state.grafts.count; i++) {
        ok = ok && count_pass(lent->meter, state.grafts.items[i].nodes.count, MEDIUM_WORK) &&
             attach_graft(state.allocator, &tree->nodes, &state.grafts.items[i]);
        ov2_release(state.allocator, state.grafts.items[i].nodes.items);
    }
    ov2_release(state.allocator, state.grafts.items);
    return ok;
}

void ov2_free_facet_tree(const ov2_allocator *allocator, facet_tree *tree) {
    ov2_release(allocator, tree->nodes.items);
    ov2_release(allocator, tree->facets);
}
