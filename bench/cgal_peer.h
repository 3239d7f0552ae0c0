/* CGAL's exact-predicates kernel, on triangles already in its own type. */
#ifndef BENCH_CGAL_PEER_H
#define BENCH_CGAL_PEER_H

#include "overlap2d/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Three corners a triangle. Replaces the pairs loaded before. */
void cgal_load_pairs(const ov2_vec2 *a, const ov2_vec2 *b, size_t count);
void cgal_intersect_pairs(uint8_t *answers);
/* With the short cut that a caller could add for a mesh: a shared corner is a yes. */
void cgal_intersect_unjoined_pairs(uint8_t *answers);

#ifdef __cplusplus
}
#endif
#endif
