/* A copy of each simple body where it is, made when a query first needs it. A body's own data is
 * spread so wide that fetching it took a third of a query's time. */
#ifndef OV2_WORLD_OUTLINES_H
#define OV2_WORLD_OUTLINES_H

#include "world/world.h"

void ov2_trace_outline(ov2_world *world, uint32_t slot);

/* For a body in a forest that is up to date. NULL for a polygon or an ellipse. */
static inline const rounded_quad *outline_of(ov2_world *world, uint32_t slot) {
    const proxy *own = &world->changes.proxies.items[slot];
    if (own->tracing == NOT_TRACED) {
        ov2_trace_outline(world, slot);
    }
    return own->tracing == TRACED ? &world->outlines.items[slot] : NULL;
}

#endif
