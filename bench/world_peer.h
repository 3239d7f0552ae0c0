/* Box2D's dynamic tree and shapes, as a world. */
#ifndef BENCH_WORLD_PEER_H
#define BENCH_WORLD_PEER_H

#include "overlap2d/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_body {
    ov2_vec2 position, size;
    double degrees;
    bool round;      /* a circle as wide as size.x */
    double rounding; /* of a box's corners; Box2D 2.4 has none */
} bench_body;

typedef struct peer_world peer_world;

/* Its unit is one of ours divided by the scale, which sets how much Box2D fattens its AABBs. */
peer_world *peer_create(const bench_body *bodies, size_t count, double scale);
void peer_free(peer_world *world);
void peer_move(peer_world *world, size_t body, ov2_vec2 position);

/* The distance to the first hit, or -1. */
double peer_cast(peer_world *world, ov2_vec2 from, ov2_vec2 to);

/* How many fattened AABBs meet a square. Box2D leaves the shapes' own test to its caller. */
size_t peer_query(peer_world *world, ov2_vec2 centre, double side);

/* The share of a move that a square makes before it hits something. */
double peer_sweep(peer_world *world, ov2_vec2 centre, double side, ov2_vec2 move);

#ifdef __cplusplus
}
#endif
#endif
