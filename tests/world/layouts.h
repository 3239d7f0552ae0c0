/* Layouts that are hard for solve, in any size. The tests bound the moves, and
 * bench/separate_growth.c measures how the time grows. */
#ifndef TESTS_WORLD_LAYOUTS_H
#define TESTS_WORLD_LAYOUTS_H

#include "overlap2d/geometry.h"
#include "overlap2d/world.h"
#include "tests/support/random.h"

#include <math.h>
#include <stdlib.h>

/* An island about 100 in radius, whose coast has bays and capes at every scale down to its edges.
 * One seed gives the same island in more or less detail. The caller frees it; NULL on failure. */
static inline ov2_polygon *new_island(uint64_t seed, size_t corner_count) {
    ov2_vec2 *corners = calloc(corner_count, sizeof *corners);
    const double turn = 6.283185307179586;
    for (size_t i = 0; corners && i < corner_count; i++) {
        rng random = {seed};
        double angle = turn * (double)i / (double)corner_count, swell = 0;
        for (size_t waves = 2; waves < corner_count / 2; waves++) {
            double phase = random_real(&random, 0, turn);
            swell +=
                random_real(&random, 0, 0.5) / (double)waves * sin((double)waves * angle + phase);
        }
        corners[i] = (ov2_vec2){100 * exp(swell) * cos(angle), 100 * exp(swell) * sin(angle)};
    }
    ov2_polygon *made = NULL;
    if (corners) {
        ov2_polygon_create(corners, &corner_count, 1, NULL, &made, NULL);
    }
    free(corners);
    return made;
}

/* Each of the rest sets the shape and position of one of `count` bodies. */

/* They cover about half of a square. */
static inline void draw_island(rng *random, size_t count, const ov2_polygon *island,
                               ov2_body_settings *body) {
    double side = 250 * sqrt((double)count);
    body->shape = ov2_polygon_at(island, (ov2_vec2){0, 0}, 0);
    body->position.x = random_real(random, 0, side);
    body->position.y = random_real(random, 0, side);
}

/* At (0, 0), with a mean area of 80 * 22. */
static inline void draw_label(rng *random, ov2_body_settings *body) {
    double width = random_real(random, 40, 120);
    body->shape = ov2_box((ov2_vec2){0, 0}, width, random_real(random, 16, 28), 0);
    body->position = (ov2_vec2){0, 0};
}

/* Events on the x axis, whose labels lie `depth` deep on average. */
static inline void draw_event(rng *random, size_t count, double depth, ov2_body_settings *body) {
    draw_label(random, body);
    body->position.x = random_real(random, 0, 80 * (double)count / depth);
}

/* Events on the y axis, whose labels need `fill` times its length. */
static inline void draw_entry(rng *random, size_t count, double fill, ov2_body_settings *body) {
    draw_label(random, body);
    body->position.x = body->shape.as.box.size.x / 2;
    body->position.y = random_real(random, 0, 22 * (double)count / fill);
}

#endif
