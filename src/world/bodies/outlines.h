/* A copy of each simple body where it is, made when a query first needs it. A body's own data is
 * spread so wide that fetching it took a third of a query's time. */
#ifndef OV2_WORLD_OUTLINES_H
#define OV2_WORLD_OUTLINES_H

#include "base/double2.h"
#include "world/world.h"

void ov2_trace_outline(ov2_world *world, uint32_t slot);

/* For a body in a forest that is up to date. NULL unless its figure is a triangle, a quadrilateral
 * or a circle. */
static inline const body_outline *outline_of(ov2_world *world, uint32_t slot) {
    const proxy *own = &world->changes.proxies.items[slot];
    if (own->tracing == NOT_TRACED) {
        ov2_trace_outline(world, slot);
    }
    return own->tracing == TRACED ? &world->outlines.items[slot] : NULL;
}

static inline ov2_vec2 outline_corner(const body_outline *outline, unsigned corner) {
    return (ov2_vec2){outline->x[corner % 4], outline->y[corner % 4]};
}

#endif
