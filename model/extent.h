/* How much a model places, and where. */
#ifndef MODEL_EXTENT_H
#define MODEL_EXTENT_H

#include "model/model.h"

/* Of every instance, even those that are left out. With no faces, the box is a point at 0. */
typedef struct scene_extent {
    uint64_t placed_faces;
    double low[3], high[3]; /* metres */
} scene_extent;

/* For a scene that the audit has accepted. False when out of memory. */
bool extent_of_scene(const ov2_scene *scene, scene_extent *out);

#endif
