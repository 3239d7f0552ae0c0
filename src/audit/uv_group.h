/* The faces whose UVs are compared with one another, as triangles. */
#ifndef OV2_AUDIT_UV_GROUP_H
#define OV2_AUDIT_UV_GROUP_H

#include "audit/audit.h"
#include "audit/coverage.h"
#include "audit/uv_faces.h"
#include "index/search.h"

enum {
    UV_CHUNK = 1 << 16 /* faces or triangles in one task */
};

/* Where a triangle came from. */
typedef struct uv_source {
    uint32_t mesh;
    uint32_t corners[3];
} uv_source;

/* A triangle as it shows in one tile of a repeating texture. */
typedef struct uv_copy {
    uint32_t triangle;
    int32_t tile[2];
} uv_copy;

/* Most groups are plain: each face is a triangle, and all share a transform. Most of those are
 * clean too, and showing that takes only the mesh's own arrays, through uv_reading.h. So a plain
 * group has no `corners`, `faces` or `sources`, which are 68 bytes a triangle, until it is
 * expanded. The others are expanded from the start. */
typedef struct uv_group {
    uint32_t set;
    uint32_t number; /* in the report */
    ov2_vec2 resolution;
    bool has_variants;
    ov2_uv_transform to_uv;     /* from `corners` to the texture's unit square */
    ov2_uv_transform transform; /* the same unrounded: this, after dividing by the divisor */
    double divisor;

    face_runs runs;
    uint32_t *run_starts; /* how many faces come before each, and then their total */
    bool is_plain;
    bool shares_transform;
    bool is_of_bake;       /* if they do not share it, faces lie as on their baked image */
    double common_divisor; /* a multiple of every mesh's */

    /* By triangle. Those of one face are adjacent. */
    size_t count;
    ov2_vec2 *corners; /* three each; as stored if all share a transform, which keeps them exact */
    uint32_t *faces;   /* among the faces of all meshes */
    uv_source *sources;
    int8_t *windings; /* 1, -1, or 0 with no area; in a plain group, once they are totalled */

    /* What is searched: the triangles, or if the group is wrapped their copies, in order. */
    size_t item_count;
    aabb *boxes;       /* of the triangles, set only if some overlap, and for those that may */
    uv_copy *copies;   /* NULL unless wrapped */
    bool lacks_copies; /* some triangle crosses too many tiles to follow */
    ov2_wrap wraps[2]; /* along u and v, if the options wrap; a clamped axis has only tile 0 */
} uv_group;

/* The group borrows the faces. Free it whether or not this succeeds. */
bool ov2_build_uv_group(audit *run, const ov2_uv_group *facts, const face_runs *faces,
                        uv_group *group);
/* Does nothing the second time. */
bool ov2_expand_uv_group(const audit *run, uv_group *group);
void ov2_free_uv_group(const audit *run, uv_group *group);

/* uv_resolution.c. By mesh, the instance that shrinks it most, or OV2_NONE. Release the result. */
uint32_t *ov2_smallest_instances(const audit *run);
ov2_vec2 ov2_uv_resolution(const audit *run, const uv_group *group,
                           const uint32_t *smallest_instances);

/* uv_wrap.c. Makes the items copies, where some triangle leaves the unit square. */
bool ov2_wrap_group(audit *run, uv_group *group);

/* uv_copies.c */
search_items ov2_wrapped_items(const uv_group *group);

/* uv_search.c. Both leave out pairs from variants that are never drawn together. The first finds
 * the group's items that overlap; the second is for any items, each part of some triangle. */
bool ov2_search_group(const audit *run, const uv_group *group, const search_query *query,
                      key_list *pairs);
bool ov2_search_together(const audit *run, const uv_group *group, const search_items *items,
                         uint32_t (*triangle_in)(const void *context, uint32_t item),
                         const search_query *query, key_list *pairs);

/* The same among some triangles of a group that is not wrapped, and need not be expanded. */
bool ov2_search_candidates(const audit *run, const uv_group *group, const index_list *candidates,
                           key_list *pairs);

/* uv_area.c. The items are keys of (layer, item), and areas are in texels. The first measures what
 * `depth` layers cover; the second what two cover that can be drawn together. */
bool ov2_measure_items(const uv_group *group, coverage *layers, const key_list *items, int depth,
                       covered *size);
bool ov2_measure_overlap(const audit *run, const uv_group *group, coverage *layers,
                         const key_list *items, covered *size);
/* In the unit square of the texture, to which a copy is clipped. */
convex_polygon ov2_item_outline(const uv_group *group, uint32_t item);

static inline ov2_vec2 transformed(const ov2_uv_transform *transform, ov2_vec2 point) {
    const double *m = transform->m;
    return (ov2_vec2){m[0] * point.x + m[1] * point.y + m[2],
                      m[3] * point.x + m[4] * point.y + m[5]};
}

/* The run that holds a face, counting through the group. */
static inline size_t run_holding(const uv_group *group, size_t face) {
    size_t found = 0;
    for (size_t count = group->runs.count; count > 1; count -= count / 2) {
        found += group->run_starts[found + count / 2] <= face ? count / 2 : 0;
    }
    return found;
}

static inline double divisor_of(const scene_mesh *mesh, uint32_t set) {
    return mesh->given.uv_sets[set].divisor ? mesh->given.uv_sets[set].divisor : 1;
}

static inline ov2_vec2 uv_of(const uv_group *group, size_t triangle, size_t corner) {
    return transformed(&group->to_uv, group->corners[3 * triangle + corner]);
}

/* In the group's own coordinates. */
static inline rect box_of_triangle(const uv_group *group, size_t triangle) {
    const ov2_vec2 *corners = group->corners + 3 * triangle;
    return rect_with(rect_of_ends(corners[0], corners[1]), corners[2]);
}

static inline rect uv_box_of(const uv_group *group, size_t triangle) {
    return rect_with(rect_of_ends(uv_of(group, triangle, 0), uv_of(group, triangle, 1)),
                     uv_of(group, triangle, 2));
}

static inline ov2_vec2 in_texels(const uv_group *group, ov2_vec2 uv) {
    return (ov2_vec2){uv.x * group->resolution.x, uv.y * group->resolution.y};
}

static inline double texels_per_tile(const uv_group *group) {
    return group->resolution.x * group->resolution.y;
}

/* What `to_uv` does to areas. */
static inline double area_factor(const uv_group *group) {
    const double *m = group->to_uv.m;
    return m[0] * m[4] - m[1] * m[3];
}

static inline double tiles_in(const uv_group *group, size_t triangle) {
    return fabs(ring_area(group->corners + 3 * triangle, 3) * area_factor(group));
}

static inline double texels_in(const uv_group *group, size_t triangle) {
    return tiles_in(group, triangle) * texels_per_tile(group);
}

static inline uint32_t triangle_of(const uv_group *group, uint32_t item) {
    assert(item < group->item_count);
    return group->copies ? group->copies[item].triangle : item;
}

static inline ov2_vec2 tile_of(const uv_group *group, uint32_t item) {
    return group->copies ? (ov2_vec2){group->copies[item].tile[0], group->copies[item].tile[1]}
                         : (ov2_vec2){0, 0};
}

static inline bool is_mirrored_tile(const uv_group *group, int axis, double tile) {
    return group->wraps[axis] == OV2_WRAP_MIRROR && fmod(tile, 2) != 0;
}

/* The point of the texture that a UV in this tile shows. */
static inline ov2_vec2 shown_from(const uv_group *group, ov2_vec2 uv, ov2_vec2 tile) {
    double shown[2];
    for (int axis = 0; axis < 2; axis++) {
        double first = group->wraps[axis] == OV2_WRAP_CLAMP ? 0 : coordinate(tile, axis);
        shown[axis] = is_mirrored_tile(group, axis, first) ? first + 1 - coordinate(uv, axis)
                                                           : coordinate(uv, axis) - first;
    }
    return (ov2_vec2){shown[0], shown[1]};
}

static inline rect shown_box(const uv_group *group, rect box, ov2_vec2 tile) {
    return rect_of_ends(shown_from(group, box.low, tile), shown_from(group, box.high, tile));
}

/* What copies are cut to: a tile of this size, which is endless along a clamped axis. */
static inline rect wrapped_window(const uv_group *group, ov2_vec2 size) {
    bool open_u = group->wraps[0] == OV2_WRAP_CLAMP, open_v = group->wraps[1] == OV2_WRAP_CLAMP;
    return (rect){{open_u ? -INFINITY : 0, open_v ? -INFINITY : 0},
                  {open_u ? INFINITY : size.x, open_v ? INFINITY : size.y}};
}

/* Overlap within one layer is no fault. A layer is a face, or where the texture wraps, one item. */
static inline uint32_t layer_of(const uv_group *group, uint32_t item) {
    return group->copies ? item : group->faces[item];
}

/* One past the last triangle of the face that starts at this one. */
static inline size_t face_end(const uv_group *group, size_t start) {
    size_t end = start + 1;
    while (end < group->count && group->faces[end] == group->faces[start]) {
        end++;
    }
    return end;
}

/* The (mesh, face) key of a triangle. */
static inline uint64_t face_key(const audit *run, const uv_group *group, size_t triangle) {
    uint32_t mesh = group->sources[triangle].mesh;
    return make_key(mesh, group->faces[triangle] - run->scene.meshes[mesh].first_face);
}

/* NULL if it has none. */
static inline const ov2_material *material_at(const audit *run, const uv_group *group,
                                              size_t triangle) {
    uint64_t face = face_key(run, group, triangle);
    uint32_t material = material_of(&run->scene.meshes[key_group(face)], key_member(face));
    return material == OV2_NONE ? NULL : &run->scene.materials[material];
}

static inline ov2_variant variant_at(const audit *run, const uv_group *group, size_t triangle) {
    const scene_mesh *mesh = &run->scene.meshes[group->sources[triangle].mesh];
    return variant_of_face(mesh, group->faces[triangle] - mesh->first_face, mesh->given.variant);
}

#endif
