/* Paused user interfaces for the tests and the benchmark of step: bodies dropped in a window, and a
 * pinned card that is dragged through them and back. Lengths are pixels. */
#ifndef TESTS_WORLD_DESKS_H
#define TESTS_WORLD_DESKS_H

#include "overlap2d/geometry.h"
#include "overlap2d/world.h"
#include "tests/support/random.h"

#include <math.h>

enum {
    DESK_WIDTH = 1280,
    DESK_HEIGHT = 720,
    DRAG_FRAMES = 240,
    DESK_KINDS = 6
};

static inline ov2_push_options desk_options(void) {
    ov2_push_options options;
    ov2_push_defaults(&options, sizeof options);
    options.gap = 2;
    options.low = (ov2_vec2){0, 0};
    options.high = (ov2_vec2){DESK_WIDTH, DESK_HEIGHT};
    options.max_step = 12;
    return options;
}

/* A T, for bodies that fill a share of the window. The caller frees it. */
static inline ov2_polygon *new_desk_outline(size_t count, double fill) {
    ov2_vec2 corners[] = {{-1, -3}, {1, -3}, {1, 1}, {3, 1}, {3, 3}, {-3, 3}, {-3, 1}, {-1, 1}};
    double scale = sqrt(fill * DESK_WIDTH * DESK_HEIGHT / (double)count / 20);
    for (size_t i = 0; i < 8; i++) {
        corners[i] = (ov2_vec2){corners[i].x * scale, corners[i].y * scale};
    }
    ov2_polygon *made = NULL;
    ov2_polygon_create(corners, (size_t[]){8}, 1, NULL, &made, NULL);
    return made;
}

/* Kind 0 is an upright card. All kinds have the outline's area. */
static inline ov2_body_settings desk_body(rng *random, size_t kind, size_t count, double fill,
                                          const ov2_polygon *outline) {
    double size = sqrt(fill * DESK_WIDTH * DESK_HEIGHT / (double)count);
    double degrees = random_real(random, 0, 360);
    ov2_vec2 origin = {0, 0};
    ov2_shape shapes[DESK_KINDS] = {ov2_box(origin, size / 1.18, size * 1.18, 0),
                                    ov2_circle(origin, 0.564 * size),
                                    ov2_ellipse(origin, 0.7 * size, 0.455 * size, degrees),
                                    ov2_box(origin, size * 1.25, size / 1.25, degrees),
                                    ov2_triangle((ov2_vec2){-0.8 * size, -0.4 * size},
                                                 (ov2_vec2){0.8 * size, -0.4 * size},
                                                 (ov2_vec2){0, 0.85 * size}),
                                    ov2_polygon_at(outline, origin, degrees)};
    ov2_body_settings settings;
    ov2_body_defaults(&settings, sizeof settings);
    settings.shape = shapes[kind];
    settings.position.x = random_real(random, size / 2, DESK_WIDTH - size / 2);
    settings.position.y = random_real(random, size / 2, DESK_HEIGHT - size / 2);
    return settings;
}

/* 10 pixels a frame across and back, sinking a little. */
static inline ov2_vec2 hand_at(int frame) {
    int out = frame < DRAG_FRAMES / 2 ? frame : DRAG_FRAMES - frame;
    return (ov2_vec2){40 + 10 * out, 300 + 0.5 * frame};
}

static inline ov2_body_settings desk_hand(void) {
    ov2_body_settings settings;
    ov2_body_defaults(&settings, sizeof settings);
    settings.shape = ov2_box((ov2_vec2){0, 0}, 80, 110, 0);
    settings.position = hand_at(0);
    settings.pinned = true;
    return settings;
}

#endif
