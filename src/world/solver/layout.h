/* Bodies as the solver sees them. Arrays go by the world's slots. */
#ifndef OV2_WORLD_LAYOUT_H
#define OV2_WORLD_LAYOUT_H

#include "base/keys.h"
#include "index/block_pool.h"
#include "index/rect_forest.h"
#include "index/rects.h"
#include "measures/move_cells.h"
#include "world/solver/solid.h"

/* In degrees. Turning by it again and again spreads directions most evenly. */
#define GOLDEN_ANGLE 137.508

/* In steps of the grid: a clearance that rounding both bodies to it cannot undo. */
#define GRID_CLEARANCE 3

/* What is read for every pair, kept small. */
typedef struct mover {
    rect box;      /* about the position */
    double size;   /* as its solid's */
    double weight; /* infinite if pinned */
    /* These grow with its distance from (0, 0), so a body far off does not coarsen the rest. */
    double tiny; /* a clearance that no rounding can undo */
    double grid; /* a power of ten, far below the size of a body */
    uint32_t layer, mask;
    bool is_box;
    bool is_upright; /* as its solid's */
    bool solid;      /* takes part in pushing */
    bool present;    /* in this layout: solid, and not given up */
    bool indexed;    /* the rect index has it where it is */
    double reach;    /* from home */
    double rounding; /* as its solid's */
} mover;

static inline bool layers_meet(const mover *a, const mover *b) {
    return (a->layer & b->mask) && (b->layer & a->mask);
}

static inline bool is_pinned(const mover *one) {
    return one->weight == INFINITY;
}

/* Whether A is an upright shape that the other would fit inside, as far as their boxes show. */
static inline bool could_hold(const mover *a, const mover *other) {
    ov2_vec2 excess = minus(minus(a->box.high, a->box.low), minus(other->box.high, other->box.low));
    return a->is_upright && excess.x >= 0 && excess.y >= 0 && a->rounding <= other->rounding;
}

typedef LIST(struct constraint) constraint_list;

/* What changes while solving. */
typedef struct motion {
    ov2_vec2 origin; /* the body's own position: bodies that have not left it may touch exactly */
    ov2_vec2 home;   /* where the solver would like it */
    ov2_vec2 anchor; /* the centre of its reach, and where a one-way axis starts */
    rect range;      /* around the positions that the bounds, axes and reach allow; may be empty */
    ov2_vec2 listed; /* where it was when the neighbours were listed */
    ov2_vec2 kept;   /* an answer to go back to, or to compare with */
    ov2_vec2 pressure; /* the force of the bounds on it */
    double extent;     /* it need not go farther from its range's nearest point to home */
    double mobility;
    bool kept_present;
    ov2_vec2 true_home;  /* solve: `home`, which a body in a heap trades for a while */
    uint32_t own_slot;   /* solve: where it came from, while the slots are sorted */
    uint32_t precedence; /* among bodies of one weight, the least keeps its place */

    ov2_vec2 load;        /* solve: the sum of its constraints' forces along each axis, unsigned */
    double crowding;      /* step: how many boxes its own overlaps */
    double group_overlap; /* step: the depths among the free bodies that it is close to */
    double worst_nearby[2]; /* evicting: the worst shortfall near it, and a copy to spread from */
} motion;

/* The pinned bodies that are solid. */
typedef struct wall_set {
    rect_forest *forest;
    index_list near; /* from the last search; it has room for all */
    size_t count;
    double room, most_room; /* the sum of their magnitudes: now, and at most since a recount */
    double least;           /* size, since then */
} wall_set;

typedef struct layout {
    const ov2_allocator *allocator;
    block_pool store;
    ov2_allocator scratch; /* from the store */
    bool out_of_memory;    /* once set, work is skipped and its result must not be used */
    size_t count;
    LIST(mover) movers;
    LIST(solid) solids;
    LIST(ov2_vec2) at;
    LIST(motion) motions;

    /* If so, loops go through the movable bodies only, and walls are searched for. */
    bool skips_fixed;
    index_list movable; /* in order */
    wall_set walls;

    double gap;
    rect bounds;
    bool bounded;       /* by the bounds, a one-way axis or some body's reach */
    ov2_vec2 free_axes; /* 1 or 0 */
    rect moves;         /* from its anchor, that the axes allow a body */
    bool keep_order;
    bool on_grid;  /* moved bodies end on multiples of their grids */
    bool fans_out; /* a heap parts in all directions, though that is not the shortest way */

    index_list members; /* the present slots, when they were last indexed */
    LIST(rect) rects;
    rect_index index;
    double skin; /* of the listed neighbours, as a share of size; negative if they are stale */
    int thinned; /* there were too many to list, and the list was halved this often */
    key_list keys;
    LIST(struct neighbours) near;
    constraint_list constraints, old_constraints;
    LIST(struct soft_body) soft_bodies;
    LIST(struct soft_pair) soft;
    LIST(struct soft_frame) frames;
    index_list strays; /* present, but not where the index has them */
    index_list waiting, refused, groups;
    LIST(move_cell) regions;
    size_t spot_work, constraint_work; /* running counts of about one test of two pieces each */
    size_t way_out_limit; /* past this constraint_work, tangled pairs wait for a later push */
} layout;

/* Pushes, or notes that memory ran out. */
#define ADD(state, list, ...) \
    ((state)->out_of_memory |= !PUSH((state)->allocator, &(state)->list, __VA_ARGS__))

static inline size_t active_count(const layout *state) {
    return state->skips_fixed ? state->movable.count : state->count;
}

static inline bool find_active(const layout *state, uint32_t place, uint32_t *slot) {
    if (place >= active_count(state)) {
        return false;
    }
    *slot = state->skips_fixed ? state->movable.items[place] : place;
    return true;
}

/* Through the slots that this push works on, in order. */
#define FOR_EACH_ACTIVE(slot, state) \
    for (uint32_t slot##_place = 0, slot; find_active(state, slot##_place, &(slot)); slot##_place++)

static inline ov2_vec2 offset_of(const layout *state, uint32_t a, uint32_t b) {
    return minus(state->at.items[a], state->at.items[b]);
}

static inline double tiny_of(const layout *state, uint32_t a, uint32_t b) {
    return greater(state->movers.items[a].tiny, state->movers.items[b].tiny);
}

static inline double grid_of(const layout *state, uint32_t a, uint32_t b) {
    return greater(state->movers.items[a].grid, state->movers.items[b].grid);
}

static inline bool is_free(const layout *state, size_t slot) {
    return state->movers.items[slot].present && !is_pinned(&state->movers.items[slot]);
}

/* Whether A keeps its place rather than B. */
static inline bool outranks(const layout *state, uint32_t a, uint32_t b) {
    double first = state->movers.items[a].weight, second = state->movers.items[b].weight;
    return first > second || (first == second && state->motions.items[a].precedence <
                                                     state->motions.items[b].precedence);
}

static inline bool is_locked(const layout *state) {
    return state->free_axes.x == 0 || state->free_axes.y == 0;
}

static inline bool are_boxes(const layout *state, uint32_t a, uint32_t b) {
    return state->movers.items[a].is_box && state->movers.items[b].is_box;
}

static inline bool are_upright(const layout *state, uint32_t a, uint32_t b) {
    return state->movers.items[a].is_upright && state->movers.items[b].is_upright;
}

/* The offsets at which an upright pair is nearer than the gap make a box with corners of this
 * radius. */
static inline double corner_of_pair(const layout *state, uint32_t a, uint32_t b) {
    return state->gap + (state->movers.items[a].rounding + state->movers.items[b].rounding);
}

/* Sums of a few such numbers are exact, in doubles and in their printed decimals alike. */
static inline bool is_short(double value) {
    return fabs(value) < 0x1p20 && value * 256 == floor(value * 256);
}

/* Rounded up to 8 bits. Sums of such numbers are exact, and so the same in any order, unless they
 * span a factor of 1e13. */
static inline double coarsened(double length) {
    uint64_t bits = (bits_of(length) | (((uint64_t)1 << 45) - 1)) + 1;
    memcpy(&length, &bits, sizeof length);
    return length;
}

void ov2_free_layout(layout *state);
/* Sets the rules, and makes every active solid body present. Origins and homes must be set. Each
 * anchor is put at the origin; after moving one, set the range again. */
void ov2_start_layout(layout *state, const ov2_push_options *options, bool on_grid);
/* Does the same for one that is skipped. It lasts until the body changes, whatever the rules. */
void ov2_fix_body(layout *state, uint32_t slot, ov2_vec2 position);

/* Empty if the bounds leave the body no position within its reach. */
rect ov2_range_of(const layout *state, uint32_t slot);
/* For a point in the body's range: whether it is within reach too, beyond doubt. */
bool ov2_is_within_reach(const layout *state, uint32_t slot, ov2_vec2 at);
ov2_vec2 ov2_confine_to_reach(const layout *state, uint32_t slot, ov2_vec2 at);

/* The nearest position that the bounds, the axes and the body's reach allow. */
static inline ov2_vec2 confined(const layout *state, size_t slot, ov2_vec2 at) {
    return state->movers.items[slot].reach == INFINITY
               ? clamped(at, state->motions.items[slot].range)
               : ov2_confine_to_reach(state, (uint32_t)slot, at);
}

void ov2_set_present(layout *state, uint32_t slot, bool present);
/* Onto the grid if that is wanted, confined, and home if it is that near. */
ov2_vec2 ov2_tidy(const layout *state, uint32_t slot, ov2_vec2 at);

/* wall_set.c */
/* Adds a slot's mover to the sums, or takes it from them, if it is a wall. */
void ov2_count_wall(layout *state, uint32_t slot, bool arrives);
/* Starts the sums afresh once so much has gone that rounding may have spoilt them. */
void ov2_recount_walls(layout *state);
/* The skipped walls that meet an area and a body's layers, in order, until the next search. */
const index_list *ov2_find_walls(layout *state, uint32_t slot, rect area);

#endif
