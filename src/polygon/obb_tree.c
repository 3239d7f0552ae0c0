#include "polygon/obb_tree.h"

#include "base/double2.h"

/* The moments of some points about their mean, in units that keep squares from overflowing. */
typedef struct scatter {
    double count;
    ov2_vec2 mean;
    double stretch, slant; /* the sums of xx - yy and of 2xy */
} scatter;

ALWAYS_INLINE scatter scatter_of(const ov2_vec2 *points, size_t count, double scale) {
    ov2_vec2 total = {0, 0};
    double stretch = 0, slant = 0, share = 1 / (double)count;
    for (size_t i = 1; i < count; i++) {
        ov2_vec2 at = scaled(minus(points[i], points[0]), scale);
        total = plus(total, at);
        stretch += at.x * at.x - at.y * at.y;
        slant += at.x * at.y;
    }
    return (scatter){(double)count, plus(scaled(points[0], scale), scaled(total, share)),
                     stretch - (total.x * total.x - total.y * total.y) * share,
                     2 * (slant - total.x * total.y * share)};
}

ALWAYS_INLINE scatter merged_scatter(const scatter *a, const scatter *b) {
    double count = a->count + b->count, share = b->count / count, weight = a->count * share;
    ov2_vec2 step = minus(b->mean, a->mean);
    return (scatter){count, plus(a->mean, scaled(step, share)),
                     a->stretch + b->stretch + (step.x * step.x - step.y * step.y) * weight,
                     a->slant + b->slant + 2 * step.x * step.y * weight};
}

/* The principal axis. Any other direction would give a valid OBB too, but a looser one. */
ALWAYS_INLINE ov2_vec2 main_axis(const scatter *spread) {
    double stretch = spread->stretch, slant = spread->slant;
    double size = length_of((ov2_vec2){stretch, slant});
    ov2_vec2 axis =
        stretch > 0 ? (ov2_vec2){size + stretch, slant} : (ov2_vec2){slant, size - stretch};
    return is_finite_point(axis) ? unit(axis) : (ov2_vec2){1, 0};
}

ALWAYS_INLINE obb obb_along(ov2_vec2 axis, const ov2_vec2 *points, size_t count) {
    const double2 origin = load_double2(points), straight = double2_of(axis.x);
    const double2 crossed = {axis.y, -axis.y};
    double2 low = {0, 0}, high = {0, 0};
    for (size_t i = 1; i < count; i++) {
        double2 step = load_double2(points + i) - origin;
        double2 at = straight * step + crossed * swapped_double2(step); /* turned_back */
        low = lesser_double2(low, at);
        high = greater_double2(high, at);
    }
    rect box = {{low[0], low[1]}, {high[0], high[1]}};
    ov2_vec2 middle = rect_center(box);
    return (obb){plus(points[0], turned(middle, axis)), axis, minus(box.high, middle)};
}

static double scale_for(rect box) {
    return 1 / largest_part(minus(box.high, rect_center(box)));
}

obb ov2_obb_around(const ov2_vec2 *points, size_t count) {
    assert(count > 0);
    scatter spread = scatter_of(points, count, scale_for(rect_around(points, count)));
    return obb_along(main_axis(&spread), points, count);
}

static item_run half_of(item_run run, uint32_t which) {
    uint32_t middle = run.begin + (run.end - run.begin) / 2;
    return which ? (item_run){middle, run.end} : (item_run){run.begin, middle};
}

typedef struct tree_builder {
    obb_tree *built;
    const ov2_vec2 *points;
    const item_run *items;
    double scale;
} tree_builder;

/* A node's moments come from its children's, so only its extent needs a pass over its points. */
static void build_node(const tree_builder *work, size_t index, item_run run, scatter *spread) {
    const ov2_vec2 *points = work->points + work->items[run.begin].begin;
    size_t count = work->items[run.end - 1].end - work->items[run.begin].begin;
    if (run.end - run.begin > work->built->leaf_size) {
        scatter halves[2];
        build_node(work, 2 * index + 1, half_of(run, 0), &halves[0]);
        build_node(work, 2 * index + 2, half_of(run, 1), &halves[1]);
        *spread = merged_scatter(&halves[0], &halves[1]);
    } else {
        *spread = scatter_of(points, count, work->scale);
    }
    work->built->nodes[index] = obb_along(main_axis(spread), points, count);
}

bool ov2_build_obb_tree(const ov2_allocator *allocator, obb_tree *built, const ov2_vec2 *points,
                        const item_run *items, rect box) {
    assert(built->item_count > 0 && built->leaf_size > 0);
    size_t leaves = 1;
    while (leaves * built->leaf_size < built->item_count) {
        leaves *= 2;
    }
    built->nodes = ALLOCATE(allocator, obb, 2 * leaves - 1);
    if (built->nodes) {
        build_node(&(tree_builder){built, points, items, scale_for(box)}, 0,
                   (item_run){0, built->item_count}, &(scatter){0});
    }
    return built->nodes;
}

/* Puts a zero before each of 16 bits. */
static uint32_t spaced_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

uint32_t ov2_morton_code(ov2_vec2 point, rect box) {
    ov2_vec2 at = minus(point, box.low), size = minus(box.high, box.low);
    uint32_t x = (uint32_t)lesser(greater(at.x / size.x * 65535, 0), 65535);
    uint32_t y = (uint32_t)lesser(greater(at.y / size.y * 65535, 0), 65535);
    return spaced_bits(x) | spaced_bits(y) << 1;
}

ALWAYS_INLINE obb placed_obb(const obb *local, const placement *place) {
    obb result = {placed_point(place, local->center), placed_vector(place, local->axis),
                  local->half};
    if (!is_rigid(place)) {
        ov2_vec2 along = result.axis, across = placed_vector(place, perpendicular(local->axis));
        result.axis = unit(along);
        across = turned_back(across, result.axis);
        result.half = (ov2_vec2){local->half.x * length_of(along) + local->half.y * fabs(across.x),
                                 local->half.y * fabs(across.y)};
    }
    return result;
}

obb ov2_placed_obb(const obb *local, const placement *place) {
    return placed_obb(local, place);
}

typedef struct node {
    size_t index;
    item_run run;
    obb box;
} node;

typedef struct walker {
    walk *self;
    const placed_tree *trees[2];
    double padding;
} walker;

/* How far B is outside A, along A's axes. */
ALWAYS_INLINE double gap_around(const obb *a, const obb *b, ov2_vec2 offset, ov2_vec2 turn,
                                bool diagonally) {
    offset = turned_back(offset, a->axis);
    ov2_vec2 gap = {fabs(offset.x) - a->half.x - (b->half.x * turn.x + b->half.y * turn.y),
                    fabs(offset.y) - a->half.y - (b->half.x * turn.y + b->half.y * turn.x)};
    return diagonally && gap.x > 0 && gap.y > 0 ? length_of(gap) : greater(gap.x, gap.y);
}

/* At most the distance between the items. */
ALWAYS_INLINE double gap_between(const walker *state, const obb *a, const obb *b) {
    ov2_vec2 offset = minus(minus(b->center, a->center), state->self->shift);
    ov2_vec2 turn = {fabs(dot(a->axis, b->axis)), fabs(cross(a->axis, b->axis))};
    bool diagonally = state->self->reach > 0;
    return greater(gap_around(a, b, offset, turn, diagonally),
                   gap_around(b, a, offset, turn, diagonally)) -
           state->padding;
}

static bool is_leaf(const placed_tree *owner, const node *one) {
    return !owner->items.nodes || one->run.end - one->run.begin <= owner->items.leaf_size;
}

static bool descend(const walker *state, const node *a, const node *b) {
    if (state->self->wants && !state->self->wants(state->self, a->run)) {
        return true;
    }
    bool a_leaf = is_leaf(state->trees[0], a), b_leaf = is_leaf(state->trees[1], b);
    if (a_leaf && b_leaf) {
        return state->self->visit(state->self, a->run, b->run);
    }
    /* Splits the wider of the two. Splitting a long, thin OBB would hardly tighten it. */
    bool split_a = b_leaf || (!a_leaf && a->box.half.y + a->box.half.x / 16 >
                                             b->box.half.y + b->box.half.x / 16);
    const node *parent = split_a ? a : b;
    const placed_tree *owner = state->trees[!split_a];
    node children[2];
    double gaps[2];
    for (uint32_t which = 0; which < 2; which++) {
        size_t index = 2 * parent->index + 1 + which;
        node *child = &children[which];
        *child = (node){index, half_of(parent->run, which),
                        placed_obb(&owner->items.nodes[index], owner->place)};
        gaps[which] = gap_between(state, &(split_a ? child : a)->box, &(split_a ? b : child)->box);
    }
    for (int turn = 0, which = gaps[1] < gaps[0]; turn < 2; turn++, which = !which) {
        const node *child = &children[which];
        if (!(gaps[which] > state->self->reach) &&
            !descend(state, split_a ? child : a, split_a ? b : child)) {
            return false;
        }
    }
    return true;
}

void ov2_walk(walk *self, const placed_tree *a, const placed_tree *b) {
    walker state = {self, {a, b}, a->padding + b->padding};
    if (!(gap_between(&state, &a->root, &b->root) > self->reach)) {
        descend(&state, &(node){0, {0, a->items.item_count}, a->root},
                &(node){0, {0, b->items.item_count}, b->root});
    }
}
