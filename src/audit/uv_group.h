/* The faces whose UVs are compared with one another, as triangles. */
#ifndef OV2_AUDIT_UV_GROUP_H
#define OV2_AUDIT_UV_GROUP_H

#include "audit/audit.h"
#include "index/search.h"

/* Where a triangle came from. */
typedef struct uv_source {
    uint32_t mesh;
    uint32_t corners[3];
} uv_source;

/* The lists are by triangle. */
typedef struct uv_group {
    uint32_t set;
    size_t count;
    /* Three each. As stored if the whole group shares a transform, which keeps them exact. */
    ov2_vec2 *corners;
    ov2_uv_transform to_uv; /* from those to the texture's unit square */
    search_box *boxes;
    uint32_t *faces; /* among the faces of all meshes */
    uv_source *sources;
    int8_t *windings; /* 1, -1, or 0 with no area */
} uv_group;

/* From keys of (mesh, face), in order. Free the group whether or not this succeeds. */
bool ov2_build_uv_group(audit *run, uint32_t set, const uint64_t *faces, size_t face_count,
                        uv_group *group);
void ov2_free_uv_group(const audit *run, uv_group *group);

/* Makes findings of the triangles, given in order, that overlap some other. */
bool ov2_explain_overlaps(audit *run, const uv_group *group, const index_list *overlapping);

static inline ov2_vec2 transformed(const ov2_uv_transform *transform, ov2_vec2 point) {
    const double *m = transform->m;
    return (ov2_vec2){m[0] * point.x + m[1] * point.y + m[2],
                      m[3] * point.x + m[4] * point.y + m[5]};
}

static inline ov2_vec2 uv_of(const uv_group *group, size_t triangle, size_t corner) {
    return transformed(&group->to_uv, group->corners[3 * triangle + corner]);
}

static inline double texels_per_tile(const audit *run) {
    return (double)run->options.resolution * run->options.resolution;
}

static inline double texels_in(const audit *run, const uv_group *group, size_t triangle) {
    ov2_vec2 corners[3] = {uv_of(group, triangle, 0), uv_of(group, triangle, 1),
                           uv_of(group, triangle, 2)};
    return fabs(ring_area(corners, 3)) * texels_per_tile(run);
}

/* The (mesh, face) key of a triangle. */
static inline uint64_t face_key(const audit *run, const uv_group *group, size_t triangle) {
    uint32_t mesh = group->sources[triangle].mesh;
    return make_key(mesh, group->faces[triangle] - run->scene.meshes[mesh].first_face);
}

#endif
