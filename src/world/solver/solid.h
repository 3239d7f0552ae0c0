/* A body's shape, scaled and turned, about its position. */
#ifndef OV2_WORLD_SOLID_H
#define OV2_WORLD_SOLID_H

#include "overlap2d/world.h"
#include "shapes/figure.h"

/* Coordinates and sizes stay far from where measures overflow or underflow. */
#define FARTHEST 1e30

typedef struct solid {
    figure shape;
    rect box;
    bool is_box;     /* upright, so that the box says everything */
    bool is_upright; /* a box, or one with rounded corners: it is pushed by the same code */
    double rounding; /* the radius of those corners; 0 for other shapes */
    double area;     /* 0 for a segment */
    double size;     /* the root of the area; a segment's length */
    obb likeness;    /* a turned box of the same area, lying as the shape does */
} solid;

ov2_status ov2_make_solid(const ov2_body_settings *settings, solid *made, ov2_error *error);

bool ov2_same_solid(const solid *a, const solid *b);

figure ov2_solid_at(const solid *shape, ov2_vec2 position);

/* For an upright one. Where two of these only touch, the shapes do no more, however they round. */
rect ov2_upright_box_at(const solid *shape, ov2_vec2 position);

#endif
