#ifndef OV2_SHAPES_TRIANGULATE_H
#define OV2_SHAPES_TRIANGULATE_H

#include "base/memory.h"
#include "base/progress.h"

/* Writes three corner numbers for each of count - 2 triangles, wound as the ring is. A ring that is
 * simple, or touches itself (a keyhole), is covered exactly, some triangles perhaps with no area.
 * One that crosses itself still gets count - 2 triangles. False when out of memory or cancelled. */
bool ov2_triangulate(const ov2_allocator *allocator, meter *own, const ov2_vec2 *ring, size_t count,
                     uint32_t *triangles);

#endif
