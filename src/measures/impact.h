/* Turns a cast in floating point into a move that the exact test has proved clear. */
#ifndef OV2_MEASURES_IMPACT_H
#define OV2_MEASURES_IMPACT_H

#include "measures/shape_cast.h"
#include "overlap2d/measures.h"

/* What a shape is swept against: one figure, or a world's bodies. */
typedef struct obstacles {
    /* Gives one of them whose interior meets the figure's. False if there is none. */
    bool (*find_overlap)(struct obstacles *self, const figure *moved, figure *met);
    /* Tries ov2_cast_figure on each that may be in the way. */
    void (*cast)(struct obstacles *self, const figure *moving, shape_cast *cast);
} obstacles;

ov2_status ov2_find_impact(const ov2_shape *shape, ov2_vec2 move, obstacles *others,
                           ov2_impact *impact);

#endif
