/* Box2D's narrow phase, on shapes and transforms that are made beforehand. */
#ifndef BENCH_PAIRS_BOX2D_H
#define BENCH_PAIRS_BOX2D_H

#include "overlap2d/shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A convex core about (0, 0), widened by a radius, then turned and moved. */
typedef struct peer_shape {
    ov2_vec2 corners[8];
    int count;
    double radius;
    ov2_vec2 position;
    double degrees;
} peer_shape;

void box2d_set_pairs(const peer_shape *a, const peer_shape *b, size_t count);

/* Each runs over all the pairs, and ignores its argument. A warm distance starts from the simplex
 * that the pair's last one ended with. */
void box2d_collide(const void *unused);
void box2d_cold_distances(const void *unused);
void box2d_warm_distances(const void *unused);

/* Before a sweep, A is taken back from its place by the move. */
void box2d_set_moves(const ov2_vec2 *moves);
void box2d_sweep(const void *unused);
/* The share of the move that was made; 1 with no hit. */
double box2d_fraction(size_t pair);

bool box2d_touches(size_t pair);
double box2d_distance(size_t pair);

#ifdef __cplusplus
}
#endif
#endif
