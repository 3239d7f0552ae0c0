/* Pairs that are near, the half-planes that keep them apart, and pushing by those. */
#ifndef OV2_WORLD_CONSTRAINTS_H
#define OV2_WORLD_CONSTRAINTS_H

#include "world/solver/layout.h"

/* Their boxes are nearer than the gap while at[a] - at[b] is within `half` of `middle`. */
typedef struct neighbours {
    uint32_t a, b;
    ov2_vec2 middle, half;
} neighbours;

/* The pair is clear if dot(normal, at[a] - at[b]) >= reach for each of its constraints. */
typedef struct constraint {
    uint32_t a, b;
    uint64_t pieces;
    ov2_vec2 normal;
    double reach, force;
    double share_a, share_b; /* how far each moves for a unit of force */
    double stiffness;        /* the force that parts them by one unit */
    double size;             /* of the smaller */
    bool unclear;            /* the pair is; set only with a margin */
} constraint;

/* For how far apart two upright boxes are along each axis, beyond the gap, and corner_of_pair. The
 * clearance is then measured on the slant. */
static inline bool is_corner_to_corner(ov2_vec2 slack, double corner) {
    return greater(slack.x, slack.y) < 0 && lesser(slack.x, slack.y) > -corner;
}

/* What a move of this length adds to a constraint's clearance. */
static inline double margin_along(const layout *state, const constraint *one, double length) {
    return is_locked(state) ? length * fabs(dot(one->normal, state->free_axes)) : length;
}

/* neighbours.c */
/* Indexes the boxes of the active bodies that are present, widened by half the gap. */
void ov2_index_active(layout *state);
neighbours ov2_pair_of(const layout *state, uint32_t a, uint32_t b);
/* Lists them again, and returns true, if more than `tolerated` bodies have left their skin. */
bool ov2_refresh_neighbours(layout *state, double skin, size_t tolerated);

/* These two index the present bodies, and stop as soon as they know, so a heap costs them little.
 */
bool ov2_are_all_clear(layout *state);
/* Whether the boxes of more than this many pairs are nearer than the gap. */
bool ov2_has_more_pairs(layout *state, size_t most);

/* constraints.c */
/* Whether the pair is as far apart as the gap asks, beyond doubt. */
bool ov2_is_clear(const layout *state, const neighbours *pair);
/* Constrains the neighbours that are within a share of their size, with the forces that they had.
 * With a margin, also a share, constraints that are too short ask for that much more, and the rest
 * are content. Returns how many pairs are not clear; without a margin, it does not look. */
size_t ov2_make_constraints(layout *state, double within, double margin);

/* project.c */
/* As a share of a body's size: the most that relaxing leaves between bodies, too little to see. */
#define LAST_RELAXATION_MARGIN 0.005
void ov2_forget_forces(layout *state);
/* Lengths are shares of a body's size. */
typedef struct projection {
    int rounds;
    double stride; /* how far a body heads for home in the first round */
    double fade;   /* each round's stride, as a share of the last one's */
    double margin;
} projection;
/* Moves bodies towards home as far as their constraints allow. */
void ov2_project(layout *state, projection plan);
/* Moves bodies no more than their constraints need, given the forces so far. */
void ov2_sweep_constraints(layout *state, int sweeps);
/* Pushes overlapping bodies apart until none is left, which it returns; or the rounds run out. */
bool ov2_relax(layout *state, int rounds, double first_margin);

#endif
