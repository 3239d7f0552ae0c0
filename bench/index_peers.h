/* Box2D's and Chipmunk's broad phases, and CGAL's box intersection with its exact test. */
#ifndef BENCH_INDEX_PEERS_H
#define BENCH_INDEX_PEERS_H

#include "overlap2d/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Stands for a set of pairs, in whatever order they are found. */
typedef struct pair_digest {
    uint64_t count, sum;
} pair_digest;

static inline void digest_pair(pair_digest *digest, uint64_t a, uint64_t b) {
    digest->count++;
    digest->sum += (a + 1) * (b + 1) * (a + b);
}

typedef struct moving_box {
    ov2_vec2 low, high, velocity;
} moving_box;

static inline bool boxes_meet(const moving_box *a, const moving_box *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y;
}

/* A peer reads the caller's boxes again in each frame, and gives the pairs that overlap. */
typedef struct box_peer {
    const char *name;
    void (*start)(const moving_box *boxes, size_t count, double setting);
    pair_digest (*frame)(void);
    void (*stop)(void);
    double settings[8]; /* those worth trying, up to a 0 */
} box_peer;

extern const box_peer box2d_tree, chipmunk_tree, chipmunk_hash, chipmunk_small_hash, chipmunk_sweep;

/* Three corners a triangle. Replaces the triangles loaded before. */
void cgal_load_triangles(const ov2_vec2 *corners, size_t count);
pair_digest cgal_all_pairs(ptrdiff_t cutoff);

#ifdef __cplusplus
}
#endif
#endif
