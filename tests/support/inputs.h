/* Families of points on which floating-point geometry goes wrong. */
#ifndef TESTS_INPUTS_H
#define TESTS_INPUTS_H

#include "overlap2d/geometry.h"
#include "tests/support/random.h"

typedef enum family {
    FAMILY_RANDOM,
    FAMILY_LATTICE,  /* many shared corners, collinear edges and flat triangles */
    FAMILY_LAST_BIT, /* a lattice of inexact steps, nudged by an ulp or two */
    FAMILY_ON_EDGES, /* points rounded onto the lines between earlier ones */
    FAMILY_FAR_OFF,  /* a lattice of single ulps */
    FAMILY_HUGE,     /* differences and products overflow */
    FAMILY_SUBNORMAL,
    FAMILY_ANY_SCALE, /* last-bit input at any one size, across every filter's limits */
    FAMILY_MIXED,     /* each coordinate of its own size */
    FAMILY_COUNT
} family;

/* With OV2_FLOAT, every coordinate is one, and the sizes are those hard for floats. */
void draw_points(rng *random, family kind, ov2_number_type type, ov2_vec2 *points, int count);

/* Half the time the value itself, else up to two ulps from it. */
double nudged(rng *random, double value, ov2_number_type type);

ov2_shape shape_of_corners(const ov2_vec2 *corners, int count);

#endif
