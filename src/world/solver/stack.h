/* Bodies on a locked axis. Once their order is chosen, the best layout is a convex problem: least
 * squares under separation constraints, as in Dwyer, Marriott and Stuckey's "Fast Node Overlap
 * Removal" (VPSC). "Up" is along the free axis, and a body's lane is what it covers of the other.
 */
#ifndef OV2_WORLD_STACK_H
#define OV2_WORLD_STACK_H

#include "world/solver/order.h"

/* Bodies are numbered by their rank in the order. */
typedef struct stacked {
    uint32_t slot;
    uint32_t lightest;      /* of the free bodies that hold it up at `lowest`, and itself */
    double lowest, highest; /* that its range and all the others leave it */
    double at;
} stacked;

/* The position of `upper` must exceed that of `lower` by `least`. */
typedef struct spacing {
    uint32_t lower, upper;
    double least;
} spacing;

typedef LIST(spacing) spacing_list;

/* All of its memory is from the layout's pool. */
typedef struct stacking {
    layout *state;
    int axis;
    size_t count;
    stacked *bodies;
    sort_entry
        *lane_ends; /* two for each body, in order across the lanes; `minor` is 1 at a start */
    spacing_list spacings; /* by upper body, then lower */
    key_list pairs;        /* upper and lower, of spacings yet to be made */
} stacking;

static inline int free_axis_of(const layout *state) {
    return state->free_axes.y > 0;
}

/* Of the body's box along an axis, if it were at a position. */
static inline double middle_along(const layout *state, uint32_t slot, ov2_vec2 at, int axis) {
    return coordinate(plus(at, rect_center(state->movers.items[slot].box)), axis);
}

/* lanes.c */
/* For bodies that are ranked. */
void ov2_sort_lane_ends(stacking *work);
/* Brings the spacings up to date with the present bodies and the listed pairs. */
void ov2_link_lanes(stacking *work);
/* The least difference of positions, from this one up, at which the pair is clear. */
double ov2_clear_spacing(const stacking *work, const spacing *pair, double from);
/* The difference of positions at which their boxes are clear. */
double ov2_box_spacing(const stacking *work, const spacing *pair);
/* Gives each body, as its `at`, the row nearest its home that is free all across its lane. */
void ov2_assign_rows(stacking *work);

/* chains.c */
/* Sets each `at` to meet the spacings, with nearly the least sum of weight * move^2. The bodies'
 * `lowest` and `highest` must be set, and leave room. */
void ov2_fit_chains(stacking *work);

/* stack.c */
typedef enum stack_order {
    ORDER_OF_HOMES, /* equal ones go by their rows */
    ORDER_OF_ROWS,
    ORDER_OF_POSITIONS
} stack_order;

/* Lays out the present bodies in an order. Where that leaves no room, gives up the lightest. */
void ov2_stack(layout *state, stack_order order);

#endif
