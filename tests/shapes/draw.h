/* Random shapes of every kind that come as near to one another as doubles allow. */
#ifndef TESTS_SHAPES_DRAW_H
#define TESTS_SHAPES_DRAW_H

#include "tests/support/figure.h"
#include "tests/support/inputs.h"

/* Where a family puts the lattice. */
typedef struct setting {
    rng *random;
    family kind;
    double origin, unit;
    bool nudges;
} setting;

setting draw_setting(rng *random, family kind);

ov2_vec2 draw_point(const setting *scene);

/* A corner, or a point rounded onto an edge or the rim; sometimes nudged. */
ov2_vec2 draw_boundary_point(const setting *scene, const figure *shape);

/* Not always a polygon. The other figure, which lends corners, may be NULL. */
rings draw_rings(const setting *scene, const figure *other);

/* Given another figure, it is often fitted to that one's boundary. It never overflows. */
figure draw_figure(const setting *scene, ov2_shape_kind kind, const figure *other);

#endif
