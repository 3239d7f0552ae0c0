/* Bodies as the solver sees them. Arrays go by the world's slots. */
#ifndef OV2_WORLD_LAYOUT_H
#define OV2_WORLD_LAYOUT_H

#include "base/keys.h"
#include "index/rects.h"
#include "index/recycler.h"
#include "measures/regions.h"
#include "world/solid.h"

/* What is read for every pair, kept small. */
typedef struct mover {
    rect box;      /* about the position */
    double size;   /* the root of the area */
    double weight; /* infinite if pinned */
    uint32_t layer, mask;
    bool is_box;
    bool solid;   /* takes part in pushing */
    bool present; /* in this layout: solid, and not given up */
    bool indexed; /* the rect index has it where it is */
} mover;

static inline bool layers_meet(const mover *a, const mover *b) {
    return (a->layer & b->mask) && (b->layer & a->mask);
}

static inline bool is_pinned(const mover *one) {
    return one->weight == INFINITY;
}

/* Their boxes are nearer than the gap while at[a] - at[b] is within `half` of `middle`. */
typedef struct neighbours {
    uint32_t a, b;
    ov2_vec2 middle, half;
} neighbours;

/* The pair is clear if dot(normal, at[a] - at[b]) >= reach for each of its links. */
typedef struct link {
    uint32_t a, b;
    uint64_t pieces;
    ov2_vec2 normal;
    double reach, force;
    double share_a, share_b; /* how far each moves for a unit of force */
    double stiffness;        /* the force that parts them by one unit */
    double size;             /* of the smaller */
    bool unclear;            /* the pair is; set only with a margin */
} link;

typedef LIST(link) link_list;

/* What changes while solving. */
typedef struct motion {
    ov2_vec2 origin;   /* the body's own position: bodies that have not left it may touch exactly */
    ov2_vec2 home;     /* where the solver would like it */
    rect range;        /* the positions that the bounds and the lock allow; may be empty */
    ov2_vec2 listed;   /* where it was when the neighbours were listed */
    ov2_vec2 kept;     /* the best attempt's answer */
    ov2_vec2 pressure; /* the force of the bounds on it */
    double mobility;
    double vigour; /* its share of a projection's stride; at 0, projecting leaves it where it is */
    double relief; /* of the squared moves of others, if it were to leave */
    double trouble[2];
    bool kept_present;
} motion;

/* A body while it is spread. */
typedef struct soft_body {
    ov2_vec2 slope, curvature, velocity;
    ov2_vec2 home, aspect, most; /* `most` is of one step */
    double mobility;
} soft_body;

/* An overlap in two perpendicular directions, which spreading makes costly. */
typedef struct soft_pair {
    uint32_t a, b;
    ov2_vec2 middle, per_half;
    double strength;
    uint32_t frames; /* the first of two in `frames`; OV2_NONE for upright boxes */
} soft_pair;

typedef struct soft_frame {
    ov2_vec2 axis, per_half;
} soft_frame;

typedef struct layout {
    const ov2_allocator *allocator;
    recycler store;
    ov2_allocator scratch; /* from the store */
    bool out_of_memory;    /* once set, work is skipped and its result must not be used */
    size_t count;
    LIST(mover) movers;
    LIST(solid) solids;
    LIST(ov2_vec2) at;
    LIST(motion) motions;

    double gap;
    rect bounds;
    bool bounded;
    ov2_vec2 free_axes; /* 1 or 0 */
    double extent;      /* no body needs to move farther */
    double tiny;        /* a clearance that no rounding can undo */
    double grid;        /* a power of ten, far below the size of a body */
    bool on_grid;       /* moved bodies end on its multiples */
    bool fans_out;      /* a heap parts in all directions, though that is not the shortest way */

    index_list members; /* the present slots, when they were last indexed */
    LIST(rect) rects;
    rect_index index;
    double skin; /* of the listed neighbours, as a share of size; negative if they are stale */
    int thinned; /* there were too many to list, and the list was halved this often */
    key_list keys;
    LIST(neighbours) near;
    link_list links, old_links, held_links;
    LIST(soft_body) soft_bodies;
    LIST(soft_pair) soft;
    LIST(soft_frame) frames;
    index_list strays; /* present, but not where the index has them */
    index_list waiting, refused, groups;
    LIST(region) regions;
    size_t spot_work;
} layout;

/* Pushes, or notes that memory ran out. */
#define ADD(state, list, ...) \
    ((state)->out_of_memory |= !PUSH((state)->allocator, &(state)->list, __VA_ARGS__))

static inline ov2_vec2 offset_of(const layout *state, uint32_t a, uint32_t b) {
    return minus(state->at.items[a], state->at.items[b]);
}

static inline bool is_free(const layout *state, size_t slot) {
    return state->movers.items[slot].present && !is_pinned(&state->movers.items[slot]);
}

static inline bool is_locked(const layout *state) {
    return state->free_axes.x == 0 || state->free_axes.y == 0;
}

static inline bool are_boxes(const layout *state, uint32_t a, uint32_t b) {
    return state->movers.items[a].is_box && state->movers.items[b].is_box;
}

/* From 1, while the home of either moves, to 0. Other disturbances give a vigour of 0.5 at most. */
static inline double drift_of(const layout *state, const link *one) {
    const motion *motions = state->motions.items;
    return greater(2 * greater(motions[one->a].vigour, motions[one->b].vigour) - 1, 0);
}

/* What a move of this length adds to a link's clearance. */
static inline double margin_along(const layout *state, const link *one, double length) {
    return is_locked(state) ? length * fabs(dot(one->normal, state->free_axes)) : length;
}

/* Sums of a few such numbers are exact, in doubles and in their printed decimals alike. */
static inline bool is_short(double value) {
    return fabs(value) < 0x1p20 && value * 256 == floor(value * 256);
}

/* layout.c */
void ov2_free_layout(layout *state);
/* Sets the rules, and makes every solid body present. Origins and homes must be set. */
void ov2_start_layout(layout *state, const ov2_push_options *options, bool on_grid);

rect ov2_range_of(const layout *state, uint32_t slot);
void ov2_set_present(layout *state, uint32_t slot, bool present);
/* Onto the grid if that is wanted, within range, and home if it is that near. */
ov2_vec2 ov2_tidy(const layout *state, uint32_t slot, ov2_vec2 at);

/* neighbours.c */
/* Indexes the present bodies' boxes, widened by half the gap and a share of their size. */
void ov2_index_members(layout *state, double skin);
neighbours ov2_pair_of(const layout *state, uint32_t a, uint32_t b);
/* Lists them again, and returns true, if more than `tolerated` bodies have left their skin. */
bool ov2_refresh_neighbours(layout *state, double skin, size_t tolerated);

/* links.c */
/* Whether the pair is as far apart as the gap asks, beyond doubt. */
bool ov2_is_clear(const layout *state, const neighbours *pair);
/* Links the neighbours that are within a share of their size, with the forces that they had. With a
 * margin, also a share, links that are too short ask for that much more, and the rest are content.
 * Returns how many pairs are not clear; without a margin, it does not look. */
size_t ov2_make_links(layout *state, double within, double margin);

/* project.c */
void ov2_forget_forces(layout *state);
/* Lengths are shares of a body's size. */
typedef struct projection {
    int rounds;
    double stride; /* how far a body heads for home in the first round */
    double fade;   /* each round's stride, as a share of the last one's */
    double margin, slip;
} projection;
/* Moves bodies towards home as far as their links allow. */
void ov2_project(layout *state, projection plan);
/* Moves bodies no more than their links need, given the forces so far. */
void ov2_sweep_links(layout *state, int sweeps);
/* Pushes overlapping bodies apart until none is left, which it returns; or the rounds run out. */
bool ov2_relax(layout *state, int rounds, double first_margin);

/* spread.c */
/* Starts by nudging each body at random, by up to a share of its size. */
void ov2_spread(layout *state, uint64_t seed, double nudge);

/* spots.c */
/* Call before a run of the calls below, and move no body in between by other means. */
void ov2_start_spots(layout *state);
typedef struct spot_query {
    ov2_vec2 near;
    double limit;        /* of its distance from there; may be infinite */
    double least_weight; /* lighter bodies are not in the way */
    size_t effort;
    /* With a toll, a spot costs its squared distance plus the toll times the overlap on the way
     * there, and must cost less than `worth`. */
    double toll, worth;
} spot_query;
bool ov2_find_spot(layout *state, uint32_t slot, spot_query query, ov2_vec2 *spot);
/* Where the bounds leave a side open, a spot that is not the nearest but is quickly found. */
bool ov2_find_any_spot(layout *state, uint32_t slot, ov2_vec2 *spot);
/* Makes the body present there. Bodies in its way are given up, and added to `waiting`. */
void ov2_take_spot(layout *state, uint32_t slot, ov2_vec2 spot);

/* settle.c */
/* Gives up a body of each unclear link; if careful, only where no trouble nearby is worse. */
void ov2_evict_some(layout *state, bool carefully);
/* Gives up bodies until the rest are clear. */
void ov2_evict(layout *state, int rounds, double first_margin);
/* Finds spots for solid bodies that are not present, heaviest first. */
void ov2_readmit(layout *state, size_t effort);
typedef struct hopping {
    double least_gain; /* as a share of the body's size */
    double toll;       /* as in a spot_query */
    size_t effort;
} hopping;
/* Moves bodies to spots nearer home, from slot *next on, while the effort lasts. Returns how many
 * moved. */
size_t ov2_hop(layout *state, size_t *next, hopping plan);

/* solve.c */
/* The weight of the solid bodies that are not present. */
double ov2_lost_weight(const layout *state);
/* Leaves the present bodies clear, as near home as it can. */
void ov2_solve(layout *state);

#endif
