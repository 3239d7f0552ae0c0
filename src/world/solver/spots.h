/* Giving bodies up, and finding free places for them. */
#ifndef OV2_WORLD_SPOTS_H
#define OV2_WORLD_SPOTS_H

#include "world/solver/constraints.h"

/* spots.c */
/* Call before a run of the calls below, and move no body in between by other means. */
void ov2_start_spots(layout *state);
typedef struct spot_query {
    ov2_vec2 near;
    double limit;        /* of its distance from there; may be infinite */
    double least_weight; /* lighter bodies are not in the way */
    size_t effort;
} spot_query;
bool ov2_find_spot(layout *state, uint32_t slot, spot_query query, ov2_vec2 *spot);
/* The same in parts, which may lie in different pushes: each gives the next nearest spot, if the
 * query's effort finds one. The queue is empty at the end. Any other search spoils it. */
move_cell_queue ov2_start_search(layout *state, uint32_t slot, spot_query query);
bool ov2_search_further(layout *state, uint32_t slot, spot_query query, move_cell_queue *queue,
                        ov2_vec2 *spot);
/* Where the bounds leave a side open, a spot that is not the nearest but is quickly found. */
bool ov2_find_any_spot(layout *state, uint32_t slot, ov2_vec2 *spot);
/* Makes the body present there. Bodies in its way are given up, and added to `waiting`. */
void ov2_take_spot(layout *state, uint32_t slot, ov2_vec2 spot);

/* settle.c */
/* Gives up a body of each unclear constraint; if careful, only where no trouble nearby is worse. */
void ov2_evict_some(layout *state, bool carefully);
/* Gives up bodies until the rest are clear. */
void ov2_evict(layout *state, int rounds, double first_margin);
/* Finds spots for solid bodies that are not present, heaviest first. */
void ov2_readmit(layout *state, size_t effort);
/* Moves bodies to free spots that are nearer home by this share of their size, while the effort
 * lasts. Returns how many moved. */
size_t ov2_hop(layout *state, double least_gain, size_t effort);

#endif
