#include "model/attributes.h"

#include "support/pool.h"

#include <math.h>
#include <string.h>

/* A face that keeps its shape this nearly has turned its normals by under a tenth of a degree more
 * than it has turned itself. */
#define MOST_STRAIN 1e-3

float attribute_linear(double encoded) {
    if (encoded == 1 || !(encoded > 0.04045)) {
        return (float)(encoded == 1 ? 1 : encoded / 12.92);
    }
    return (float)pow((encoded + 0.055) / 1.055, 2.4);
}

static size_t size_of_face(const ov2_mesh *mesh, size_t face) {
    return mesh->face_sizes ? mesh->face_sizes[face] : 3;
}

static size_t count_corners(const ov2_mesh *mesh) {
    size_t corners = 0;
    for (size_t i = 0; i < mesh->face_count; i++) {
        corners += size_of_face(mesh, i);
    }
    return corners;
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double out[3]) {
    for (int i = 0; i < 3; i++) {
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

/* Axes along a face's first edge, across it, and out of it; and its third corner in those axes, as
 * a multiple of that edge. All is NaN for a face with no area. */
typedef struct face_frame {
    double axes[3][3], shape[2];
} face_frame;

static face_frame frame_of(const double *positions, const uint32_t *corners) {
    face_frame frame;
    double *along = frame.axes[0], *across = frame.axes[1], *out = frame.axes[2], third[3];
    for (int i = 0; i < 3; i++) {
        along[i] = positions[(size_t)3 * corners[1] + i] - positions[(size_t)3 * corners[0] + i];
        third[i] = positions[(size_t)3 * corners[2] + i] - positions[(size_t)3 * corners[0] + i];
    }
    cross(along, third, out);
    double length = sqrt(dot(along, along)), area = sqrt(dot(out, out));
    for (int i = 0; i < 3; i++) {
        along[i] /= length;
        out[i] /= area;
    }
    cross(out, along, across);
    frame.shape[0] = dot(third, along) / length;
    frame.shape[1] = dot(third, across) / length;
    return frame;
}

static bool keeps_shape(const face_frame *before, const face_frame *after) {
    double change =
        fabs(before->shape[0] - after->shape[0]) + fabs(before->shape[1] - after->shape[1]);
    return change <= MOST_STRAIN * (1 + fabs(before->shape[0]) + before->shape[1]);
}

static void turn(const float stored[3], const face_frame *before, const face_frame *after,
                 float out[3]) {
    double normal[3] = {stored[0], stored[1], stored[2]}, turned[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        double share = dot(normal, before->axes[axis]);
        for (int i = 0; i < 3; i++) {
            turned[i] += share * after->axes[axis][i];
        }
    }
    for (int i = 0; i < 3; i++) {
        out[i] = (float)turned[i];
    }
}

/* Where a face has moved as a whole, its normals go with it. Where it bends, they are unknown. */
static bool pose_normals(pool *memory, ov2_mesh *mesh, const double *posed) {
    size_t count = count_corners(mesh);
    float *values = pool_allocate(memory, count, sizeof(float[3]));
    uint32_t *indices = pool_allocate(memory, count, sizeof *indices);
    if (!values || !indices) {
        return false;
    }
    attribute_fill(values, count, NAN);
    const uint32_t *stored = mesh->normals.indices ? mesh->normals.indices : mesh->indices;
    for (size_t face = 0, corner = 0; face < mesh->face_count; face++) {
        face_frame before = frame_of(mesh->positions.data, mesh->indices + corner);
        face_frame after = frame_of(posed, mesh->indices + corner);
        for (size_t end = corner + size_of_face(mesh, face); corner < end; corner++) {
            bool has_normal = stored[corner] < mesh->normals.values.count;
            indices[corner] = has_normal ? (uint32_t)corner : OV2_NONE;
            if (has_normal && keeps_shape(&before, &after)) {
                turn((const float *)mesh->normals.values.data + (size_t)3 * stored[corner], &before,
                     &after, values + 3 * corner);
            }
        }
    }
    mesh->normals = (ov2_attribute){{values, count, 0, OV2_FLOAT}, indices};
    return true;
}

/* Every corner gets the one vector, of NaN. */
static bool spell_out_unknown(pool *memory, const ov2_mesh *mesh, ov2_attribute *attribute) {
    static const float unknown[3] = {NAN, NAN, NAN};
    if (attribute->values.count == 0 || attribute->values.data) {
        return true;
    }
    *attribute = (ov2_attribute){{unknown, 1, 0, OV2_FLOAT},
                                 pool_allocate(memory, count_corners(mesh), sizeof(uint32_t))};
    return attribute->indices;
}

typedef struct mesh_poses {
    const double *first;
    bool is_placed, differ;
} mesh_poses;

bool attributes_settle(ov2_model *loaded) {
    const ov2_scene *scene = &loaded->scene;
    mesh_poses *poses = pool_allocate(loaded->memory, scene->mesh_count, sizeof *poses);
    for (size_t i = 0; poses && i < scene->instance_count; i++) {
        mesh_poses *own = &poses[scene->instances[i].mesh];
        const double *posed = scene->instances[i].positions.data;
        own->differ |= own->is_placed && own->first != posed;
        own->first = posed;
        own->is_placed = true;
    }
    bool settled = poses;
    for (size_t i = 0; settled && i < scene->mesh_count; i++) {
        ov2_mesh *mesh = (ov2_mesh *)&scene->meshes[i];
        if (mesh->normals.values.data && poses[i].differ) {
            mesh->normals = attribute_unknown();
        } else if (mesh->normals.values.data && poses[i].first) {
            settled = pose_normals(loaded->memory, mesh, poses[i].first);
        }
        settled = settled && spell_out_unknown(loaded->memory, mesh, &mesh->normals) &&
                  spell_out_unknown(loaded->memory, mesh, &mesh->colours);
    }
    pool_release(loaded->memory, poses);
    return settled;
}
