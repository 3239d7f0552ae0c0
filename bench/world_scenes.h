/* Bodies for the races of the world. */
#ifndef BENCH_WORLD_SCENES_H
#define BENCH_WORLD_SCENES_H

#include "base/vector.h"
#include "bench/require.h"
#include "bench/world_peer.h"
#include "overlap2d/world.h"
#include "tests/support/random.h"

enum {
    BODIES = 10000,
    LONG_WALLS = 100,
    CLUSTERS = 10
};

/* Of the square that so many unit boxes cover 30% of. */
static const double GROUND_SIDE = 182.6;

typedef enum scene {
    UPRIGHT,
    TURNED,
    CIRCLES,
    MIXED_SIZES,
    CLUSTERED,
    CARDS, /* Box2D has nothing like these two, and gets their boxes */
    CAPSULES,
    SCENES
} scene;

static inline ov2_vec2 random_place(rng *random, scene kind) {
    ov2_vec2 at;
    at.x = random_real(random, 0, GROUND_SIDE);
    at.y = random_real(random, 0, GROUND_SIDE);
    if (kind != CLUSTERED) {
        return at;
    }
    int cluster = random_int(random, 0, CLUSTERS - 1);
    return plus(scaled(at, 1 / sqrt(CLUSTERS)),
                (ov2_vec2){1000 * cluster, 1000 * (cluster * 7 % CLUSTERS)});
}

/* Mixed sizes are spread 100 to 1, among long thin walls and on a huge floor. */
static inline void lay_out(scene kind, bench_body bodies[BODIES]) {
    rng random = {1};
    for (size_t i = 0; i < BODIES; i++) {
        bench_body *one = &bodies[i];
        *one = (bench_body){random_place(&random, kind), {1, 1}, .round = kind == CIRCLES};
        one->degrees = kind == TURNED || kind == CAPSULES ? random_real(&random, 0, 360) : 0;
        one->rounding = kind == CARDS ? 0.2 : kind == CAPSULES ? 0.4 : 0;
        one->size = kind == CAPSULES ? (ov2_vec2){1.4, 0.8} : one->size;
        if (kind == MIXED_SIZES) {
            one->size = scaled(one->size, pow(100, random_real(&random, 0, 1)) / 33);
            one->size = i >= LONG_WALLS ? one->size
                        : i % 2         ? (ov2_vec2){60, 0.2}
                                        : (ov2_vec2){0.2, 60};
        }
    }
    if (kind == MIXED_SIZES) {
        bodies[0] = (bench_body){{0, -500}, .size = {10000, 1000}};
    }
}

static inline ov2_body add_body(ov2_world *world, bench_body body, bool pinned) {
    ov2_body_settings settings;
    ov2_body_defaults(&settings, sizeof settings);
    ov2_vec2 centre = {0, 0};
    settings.shape = body.round ? ov2_circle(centre, body.size.x / 2)
                                : ov2_box(centre, body.size.x, body.size.y, 0);
    if (body.rounding > 0) {
        settings.shape = ov2_rounded_box(centre, body.size.x, body.size.y, body.rounding, 0);
    }
    settings.position = body.position;
    settings.degrees = body.degrees;
    settings.pinned = pinned;
    ov2_body added;
    require(ov2_body_add(world, &settings, &added, NULL) == OV2_OK, "a body was refused");
    return added;
}

static inline ov2_world *new_world(void) {
    ov2_world *world;
    require(ov2_world_create(NULL, &world) == OV2_OK, "out of memory");
    return world;
}

/* The distance to the first hit, or -1. */
static inline double cast_ray(ov2_world *world, ov2_vec2 from, ov2_vec2 direction, double length) {
    ov2_body body;
    ov2_hit hit;
    require(ov2_world_cast(world, from, direction, length, UINT32_MAX, &body, &hit) == OV2_OK,
            "the cast failed");
    return body ? hit.distance : -1;
}

static inline size_t query_square(ov2_world *world, ov2_vec2 centre, double side) {
    ov2_shape square = ov2_box(centre, side, side, 0);
    const ov2_body *found;
    size_t count;
    require(ov2_world_query(world, &square, UINT32_MAX, &found, &count) == OV2_OK,
            "the query failed");
    return count;
}

#endif
