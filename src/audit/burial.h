/* Whether a camera outside the solids can see a contested region. */
#ifndef OV2_AUDIT_BURIAL_H
#define OV2_AUDIT_BURIAL_H

#include "audit/patches.h"

/* A place on a region, and the normal on the side from which it is seen. */
typedef struct exposure {
    ov2_vec2 place;
    vec3 normal;
} exposure;

/* What one task casts its rays into. */
typedef struct ray_scene {
    const surface *placed;
    const bvh *tree;
    meter *meter;
} ray_scene;

/* Whether both triangles are drawn on the larger one's front (1) or back (-1). */
bool ov2_is_drawn_from(const surface *placed, const contest *found, double side);

/* Tries about `points` places that are spread over the region, and those at the foot of each face
 * that stands on it. After a cancel the answer means nothing. */
bool ov2_find_exposure(const ray_scene *scene, const contest *found, size_t points, exposure *seen);

#endif
