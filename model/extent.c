#include "model/extent.h"

#include "model/affine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* No limit counts the instances that are left out. Past this many of their corners, which take
     * under a second, the box of the mesh stands in for the rest. */
    MOST_CORNERS_LEFT_OUT = 1 << 26
};

#define NO_EXTENT \
    ((scene_extent){0, {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

typedef struct mesh_extent {
    size_t corner_count;
    scene_extent stored; /* it has no faces until it is needed */
} mesh_extent;

static inline void add_point(scene_extent *box, const affine *transform, const double point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        const double *m = &transform->m[4 * axis];
        double moved = m[0] * point[0] + m[1] * point[1] + m[2] * point[2] + m[3];
        box->low[axis] = moved < box->low[axis] ? moved : box->low[axis];
        box->high[axis] = moved > box->high[axis] ? moved : box->high[axis];
    }
}

/* Vertices that no face uses may hold anything. */
static void add_corners(scene_extent *box, const affine *transform, const ov2_vectors *positions,
                        const uint32_t *indices, size_t count) {
    bool is_narrow = positions->type == OV2_FLOAT;
    size_t stride = positions->stride ? positions->stride
                    : is_narrow       ? sizeof(float[3])
                                      : sizeof(double[3]);
    scene_extent grown = *box;
    for (size_t corner = 0; corner < count; corner++) {
        const char *bytes =
            (const char *)positions->data + (indices ? indices[corner] : corner) * stride;
        double point[3];
        if (is_narrow) {
            float narrow[3];
            memcpy(narrow, bytes, sizeof narrow);
            for (int axis = 0; axis < 3; axis++) {
                point[axis] = narrow[axis];
            }
        } else {
            memcpy(point, bytes, sizeof point);
        }
        add_point(&grown, transform, point);
    }
    *box = grown;
}

static void add_box_of_mesh(scene_extent *box, const affine *transform, const ov2_mesh *mesh,
                            mesh_extent *own) {
    if (own->stored.placed_faces == 0) {
        own->stored = NO_EXTENT;
        own->stored.placed_faces = mesh->face_count;
        add_corners(&own->stored, &AFFINE_IDENTITY, &mesh->positions, mesh->indices,
                    own->corner_count);
    }
    const double *ends[2] = {own->stored.low, own->stored.high};
    for (int i = 0; i < 8; i++) {
        add_point(box, transform,
                  (double[3]){ends[i & 1][0], ends[i >> 1 & 1][1], ends[i >> 2][2]});
    }
}

bool extent_of_scene(const ov2_scene *scene, scene_extent *out) {
    mesh_extent *meshes = calloc(scene->mesh_count + 1, sizeof *meshes);
    if (!meshes) {
        return false;
    }
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const ov2_mesh *mesh = &scene->meshes[i];
        for (size_t face = 0; face < mesh->face_count; face++) {
            meshes[i].corner_count += mesh->face_sizes ? mesh->face_sizes[face] : 3;
        }
    }
    *out = NO_EXTENT;
    uint64_t left_out = 0;
    for (size_t i = 0; i < scene->instance_count; i++) {
        const ov2_instance *instance = &scene->instances[i];
        const ov2_mesh *mesh = &scene->meshes[instance->mesh];
        mesh_extent *own = &meshes[instance->mesh];
        affine transform = AFFINE_IDENTITY;
        if (instance->transform) {
            memcpy(transform.m, instance->transform, sizeof transform.m);
        }
        out->placed_faces += mesh->face_count;
        bool has_no_limit = (instance->excluded || mesh->excluded) && !instance->positions.data &&
                            mesh->face_count > 0;
        if (has_no_limit && (left_out += own->corner_count) > MOST_CORNERS_LEFT_OUT) {
            add_box_of_mesh(out, &transform, mesh, own);
        } else {
            add_corners(out, &transform,
                        instance->positions.data ? &instance->positions : &mesh->positions,
                        mesh->indices, own->corner_count);
        }
    }
    *out = out->placed_faces > 0 ? *out : (scene_extent){0};
    free(meshes);
    return true;
}
