/* A world's bodies as the obstacles of a sweep or a slide. */
#ifndef OV2_WORLD_OBSTACLES_H
#define OV2_WORLD_OBSTACLES_H

#include "measures/impact.h"
#include "world/world.h"

typedef struct body_obstacles {
    obstacles base;
    ov2_world *world;
    ov2_body ignored;
    uint32_t mask;
    const mover *slider;      /* if set, obstacles are solid and on layers that meet its own */
    uint32_t hit, overlapped; /* the slots that the cast and the last test found, or OV2_NONE */
    bool out_of_memory;
} body_obstacles;

body_obstacles ov2_body_obstacles(ov2_world *world, uint32_t mask, ov2_body ignored);

/* The slots of the obstacles whose AABBs meet a box, until the next call on them. */
const index_list *ov2_obstacles_in(body_obstacles *self, rect box);

#endif
