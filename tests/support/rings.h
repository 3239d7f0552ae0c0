/* The corners of a polygon, as ov2_polygon_create takes them, and large ones for tests and
 * benchmarks. */
#ifndef TESTS_RINGS_H
#define TESTS_RINGS_H

#include "overlap2d/shapes.h"
#include "tests/support/random.h"

/* Zeroed, there are none. */
typedef struct rings {
    ov2_vec2 *corners;
    size_t *sizes;
    size_t corner_count, count;
} rings;

/* As realloc, but ends the program when memory runs out. */
void *resized(void *block, size_t count, size_t size);

void add_ring(rings *outline, const ov2_vec2 *corners, size_t size);
rings one_ring(const ov2_vec2 *corners, size_t size);
rings copy_rings(const rings *outline);
void free_rings(rings *outline);

/* The corner at the other end of the edge that starts at this one. */
size_t next_corner(const rings *outline, size_t corner);

ov2_status create_polygon(const rings *outline, ov2_polygon **polygon, ov2_error *error);

/* These two lie in the unit circle, and every ray from (0, 0) leaves them once. */
rings smooth_blob(size_t corner_count);
rings spiky_star(rng *random, size_t corner_count);

/* On whole numbers: a square of side 4 * cells with diamond holes, many of which touch each other
 * or the shell. */
rings sieve(rng *random, int cells);

/* On whole numbers: upright teeth of random heights, one unit wide and one apart. */
rings comb(rng *random, int teeth);

#endif
