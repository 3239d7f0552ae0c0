/* Scenes that each make some part of the audit work hard, for tests and bench/cancel.c. */
#ifndef TESTS_AUDIT_HARD_SCENES_H
#define TESTS_AUDIT_HARD_SCENES_H

#include "overlap2d/audit.h"

typedef struct hard_scene {
    const char *name;
    size_t size; /* in faces, or in whatever else the name counts */
    ov2_scene scene;
    ov2_audit_options options;
} hard_scene;

size_t hard_scene_count(void);

/* A scene at `scale` times its full size. It lasts until the next call. */
hard_scene build_hard_scene(size_t index, double scale);
void free_hard_scene(void);

#endif
