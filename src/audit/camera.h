/* What a depth buffer can tell apart. docs/audit.md has the formulas. */
#ifndef OV2_AUDIT_CAMERA_H
#define OV2_AUDIT_CAMERA_H

#include "base/scalar.h"
#include "overlap2d/audit.h"

static inline bool has_camera(const ov2_camera *camera) {
    return camera->near_plane != 0;
}

static inline const char *fault_in_camera(const ov2_camera *camera) {
    if (!has_camera(camera)) {
        return NULL;
    }
    if (!(camera->near_plane >= 1e-9 && camera->near_plane <= 1e9 &&
          camera->far_plane > camera->near_plane)) {
        return "the camera's near plane must be from 1e-9 to 1e9, and its far plane beyond that";
    }
    if (camera->distance != 0 && !(camera->distance >= camera->near_plane &&
                                   camera->distance <= lesser(camera->far_plane, 1e12))) {
        return "the camera's viewing distance must lie between its near and far planes";
    }
    bool known = camera->depth_bits == 16 || camera->depth_bits == 24 || camera->depth_bits == 32;
    return known ? NULL : "the camera's depth_bits must be 16, 24 or 32";
}

/* Only floats gain by being reversed. Otherwise they are used near 1, where they have 24 bits. */
static inline bool has_even_depth(const ov2_camera *camera) {
    return camera->depth_bits == 32 && camera->reversed;
}

/* A step is this times the distance if depth is even, and otherwise times its square. */
static inline double step_rate(const ov2_camera *camera) {
    return has_even_depth(camera) ? 0x1p-23
                                  : (camera->depth_bits == 16 ? 0x1p-16 : 0x1p-24) *
                                        (1 / camera->near_plane - 1 / camera->far_plane);
}

static inline double depth_step_at(const ov2_camera *camera, double distance) {
    return step_rate(camera) * distance * (has_even_depth(camera) ? 1 : distance);
}

static inline double distance_of_step(const ov2_camera *camera, double step) {
    double quotient = step / step_rate(camera);
    return greater(has_even_depth(camera) ? quotient : sqrt(quotient), camera->near_plane);
}

#endif
