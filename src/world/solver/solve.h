/* Laying out all bodies afresh. */
#ifndef OV2_WORLD_SOLVE_H
#define OV2_WORLD_SOLVE_H

#include "world/solver/spots.h"

/* spread.c */
/* Starts by nudging each body at random, by up to a share of its size. */
void ov2_spread(layout *state, uint64_t seed, double nudge);
/* The same, a step at a time. */
typedef struct spreading {
    int step;
    double stiffness, momentum;
} spreading;
spreading ov2_start_spreading(layout *state, uint64_t seed, double nudge);
/* Returns whether there are more steps. */
bool ov2_spread_further(layout *state, spreading *spread);

/* inflate.c */
/* Moves the free bodies until they are nowhere much too dense. Those that go far get a `home` near
 * where they end, or are given up if that is beyond their reach. */
void ov2_inflate(layout *state, uint64_t seed);

/* solve.c */
/* A body's area, with its share of the gaps around it. */
double ov2_room_needed(const layout *state, uint32_t slot);
/* If the present bodies have more area than the bounds, gives up the lightest, to wait until the
 * rest have their places. Returns whether it did. */
bool ov2_hold_back_lightest(layout *state);
/* Leaves the present bodies clear, as near home as it can. */
void ov2_solve(layout *state);

#endif
