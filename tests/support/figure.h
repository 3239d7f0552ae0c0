/* A shape of any kind, beside the set that the manual says it is. */
#ifndef TESTS_FIGURE_H
#define TESTS_FIGURE_H

#include "tests/support/oval_oracle.h"

typedef struct figure {
    ov2_shape shape;
    ov2_polygon *polygon; /* owned */
    rings given;          /* the polygon's corners before placing */
    rings outline;        /* none for an oval, one corner for a point, two for a segment */
    oval rim;
    double radius;  /* of a capsule or a rounded box, whose outline is its core */
    bool overflows; /* a corner does, so the library must refuse the shape */
} figure;

/* For every kind but the polygon. */
figure figure_of(ov2_shape shape);

/* Copies the rings. Fails the test if the library refuses them. */
figure polygon_figure(const rings *outline, ov2_vec2 position, double degrees);

/* Turns and moves the corners of the outline, rounding as the library does. */
void place_outline(figure *shape, ov2_vec2 position, double degrees);

void free_figure(figure *shape);

/* For qsort: by x, then by y. */
int compare_points(const void *first, const void *second);

bool is_oval(const figure *shape);
int dimension_of(const figure *shape);

/* Not for an ellipse of unequal radii and a figure with a radius. */
ov2_relation oracle_relate_figures(const figure *a, const figure *b);

/* How B stands to A. */
static inline ov2_relation converse(ov2_relation relation) {
    return relation == OV2_CONTAINS ? OV2_WITHIN : relation == OV2_WITHIN ? OV2_CONTAINS : relation;
}

/* In full precision, to make a test of. */
void print_rings(const rings *outline);
void print_figure(const figure *shape);

#endif
