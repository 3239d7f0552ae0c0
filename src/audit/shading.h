/* What a placed triangle's corners give to a shader, and its values in between. */
#ifndef OV2_AUDIT_SHADING_H
#define OV2_AUDIT_SHADING_H

#include "audit/surface.h"

typedef struct shaded_triangle {
    const placed_triangle *placed;
    const scene_mesh *mesh;
    const ov2_material *material;
    size_t corners[3];           /* the mesh's face corners */
    vec3 normals[3], colours[3]; /* in the world, and the vertex colours */
    bool is_unknown;             /* the host gave a number that is not finite */
} shaded_triangle;

/* The face corners of its mesh. Not for the ground. */
void ov2_find_mesh_corners(const surface *placed, const placed_triangle *one, size_t corners[3]);

/* Not for the ground. It takes time in proportion to the corners of the face, and returns that. */
size_t ov2_shade_triangle(const surface *placed, const placed_triangle *one, shaded_triangle *out);

/* At its corners, with a transform that may be NULL. False if it has none in that set. */
bool ov2_uvs_of(const shaded_triangle *one, uint32_t set, const ov2_uv_transform *transform,
                ov2_vec2 uvs[3]);

/* The unit vectors in which u and v grow. False if the UVs have no area, and so give none. */
bool ov2_tangents_of(const placed_triangle *one, const ov2_vec2 uvs[3], vec3 tangents[2]);

/* The weights of a triangle's corners at a point near its plane. */
static inline vec3 weights_at(const placed_triangle *one, vec3 point) {
    vec3 offset = minus3(point, one->corners[0]);
    vec3 across = scaled3(cross3(offset, one->normal), 1 / (2 * one->area));
    double second = -dot3(minus3(one->corners[2], one->corners[0]), across);
    double third = dot3(minus3(one->corners[1], one->corners[0]), across);
    return (vec3){{1 - second - third, second, third}};
}

static inline vec3 blend3(const vec3 values[3], vec3 weights) {
    return plus3(plus3(scaled3(values[0], weights.at[0]), scaled3(values[1], weights.at[1])),
                 scaled3(values[2], weights.at[2]));
}

static inline ov2_vec2 blend2(const ov2_vec2 values[3], vec3 weights) {
    return plus(values[0], plus(scaled(minus(values[1], values[0]), weights.at[1]),
                                scaled(minus(values[2], values[0]), weights.at[2])));
}

#endif
