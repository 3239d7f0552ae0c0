/* A pair of convex pieces that overlap, and the moves that it rules out: their Minkowski
 * difference. */
#ifndef OV2_MEASURES_BLOCKER_H
#define OV2_MEASURES_BLOCKER_H

#include "measures/minkowski.h"

typedef struct clearance {
    double gap; /* wanted between the figures */
    /* And this much more, which must be well above rounding. If it is negative, that much overlap
     * is let through, and so a slot that fits exactly is found. */
    double margin;
} clearance;

typedef struct blocker {
    convex_pair pair;
    separation deepest;
} blocker;

/* An overlap must be deeper than this to count, so that cutting it out makes progress. */
static inline double least_depth(clearance wanted) {
    return fabs(wanted.margin) / 2 - wanted.margin;
}

typedef struct piece_walk {
    walk base; /* set its shift, and its reach beyond the gap */
    const figure *a, *b;
    double gap, tolerance;
    /* Gets each pair of pieces that may be within reach, and a number for it. False ends the walk.
     */
    bool (*visit)(struct piece_walk *self, const convex_pair *pair, uint64_t number);
} piece_walk;

void ov2_walk_pieces(piece_walk *self);

/* Replaces *found if pieces overlap more deeply than it says, with A shifted. Stops at the
 * `wanted`th pair from the first such. Returns how many pairs it tried. */
size_t ov2_find_blocker(const figure *a, const figure *b, ov2_vec2 shift, clearance room,
                        int wanted, blocker *found);

/* The moves with dot(normal, move) < height. */
typedef struct half_plane {
    ov2_vec2 normal;
    double height;
} half_plane;

/* The move nearest to `wanted` that is on the edge of one of these half-planes, and no more than
 * the slack inside any; or `fallback`, if that is nearer or there is none. */
ov2_vec2 ov2_nearest_free_move(const half_plane *planes, int count, ov2_vec2 wanted,
                               ov2_vec2 fallback, double slack);

enum {
    MOST_SIDES = 32
};

/* The sides of a polygon of moves that are all blocked, around the move that was tried. Returns
 * their number, or 0 if there is no such polygon with so few. */
int ov2_enclose(const blocker *found, double margin, ov2_vec2 move, half_plane sides[MOST_SIDES]);

#endif
