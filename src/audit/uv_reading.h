/* Reads the triangles of a UV group, whether or not it has been expanded. */
#ifndef OV2_AUDIT_UV_READING_H
#define OV2_AUDIT_UV_READING_H

#include "audit/uv_group.h"
#include "base/double2.h"

enum {
    UV_BATCH = 256 /* triangles, whose corners fit the first cache with room to spare */
};

/* Triangles in a row. Set `end` to the first that is wanted, and ask for the next batch. */
typedef struct uv_batch {
    size_t first, end;
    /* In a plain group they are all of one mesh, and begin at this face. */
    uint32_t mesh, face;
} uv_batch;

/* False once it has reached `stop`. */
static inline bool next_uv_batch(const uv_group *group, size_t stop, uv_batch *batch) {
    if (batch->end == stop) {
        return false;
    }
    batch->first = batch->end;
    batch->end = fewer(batch->first + UV_BATCH, stop);
    if (group->is_plain) {
        size_t at = run_holding(group, batch->first);
        batch->end = fewer(batch->end, group->run_starts[at + 1]);
        batch->mesh = group->runs.items[at].mesh;
        batch->face = group->runs.items[at].first + (uint32_t)batch->first - group->run_starts[at];
    }
    return true;
}

/* Three for each triangle: the group's own if it has them, else in `room`. */
const ov2_vec2 *ov2_read_uv_batch(const audit *run, const uv_group *group, const uv_batch *batch,
                                  ov2_vec2 *room);

ALWAYS_INLINE uv_source source_of(const audit *run, const uv_group *group, size_t triangle) {
    if (group->sources) {
        return group->sources[triangle];
    }
    size_t at = run_holding(group, triangle);
    const face_run *like = &group->runs.items[at];
    uint32_t first = (uint32_t)first_corner(&run->scene.meshes[like->mesh],
                                            like->first + triangle - group->run_starts[at]);
    return (uv_source){like->mesh, {first, first + 1, first + 2}};
}

/* Asks for the memory that reading the triangle's edges will need first. */
ALWAYS_INLINE void fetch_triangle(const audit *run, const uv_group *group, size_t triangle) {
    __builtin_prefetch(&group->windings[triangle]);
    if (group->corners) {
        __builtin_prefetch(&group->sources[triangle]);
        __builtin_prefetch(&group->corners[3 * triangle + 1]);
        return;
    }
    uv_source source = source_of(run, group, triangle);
    const uint32_t *indices = run->scene.meshes[source.mesh].given.indices;
    if (indices) {
        __builtin_prefetch(&indices[source.corners[1]]);
    }
}

/* From one of a triangle's corners to another, with the triangle on its left. */
typedef struct uv_edge {
    uint32_t mesh;
    uint32_t corners[2]; /* of the mesh */
    ov2_vec2 ends[2];
} uv_edge;

/* The number is 4 * triangle + the corner that the edge follows. The triangle must have area. */
ALWAYS_INLINE uv_edge read_uv_edge(const audit *run, const uv_group *group, uint32_t number) {
    uint32_t triangle = number / 4, corner = number % 4;
    assert(triangle < group->count && corner < 3 && group->windings[triangle] != 0);
    uint32_t next = (1u << corner) % 4; /* 1, 2, 0 */
    bool clockwise = group->windings[triangle] < 0;
    uint32_t from = clockwise ? next : corner, to = clockwise ? corner : next;
    if (group->corners) {
        const uv_source *source = &group->sources[triangle];
        const ov2_vec2 *own = group->corners + 3 * (size_t)triangle;
        return (uv_edge){
            source->mesh, {source->corners[from], source->corners[to]}, {own[from], own[to]}};
    }
    uv_source source = source_of(run, group, triangle);
    const scene_mesh *mesh = &run->scene.meshes[source.mesh];
    const ov2_uv_set *set = &mesh->given.uv_sets[group->set];
    uv_edge edge = {source.mesh, .corners = {source.corners[0] + from, source.corners[0] + to}};
    for (int end = 0; end < 2; end++) {
        edge.ends[end] = uv_at(set, uv_index(mesh, set, edge.corners[end]));
        if (group->common_divisor != 1) {
            edge.ends[end] =
                scaled(edge.ends[end], group->common_divisor / divisor_of(mesh, group->set));
        }
    }
    return edge;
}

/* rect_around, for whole triangles, in vectors. */
ALWAYS_INLINE rect box_of_corners(const ov2_vec2 *corners, size_t triangles) {
    double2 low = double2_of(INFINITY), high = double2_of(-INFINITY);
    for (size_t i = 0; i < triangles; i++, corners += 3) {
        double2 a = load_double2(corners), b = load_double2(corners + 1),
                c = load_double2(corners + 2);
        low = lesser_double2(low, lesser_double2(lesser_double2(a, b), c));
        high = greater_double2(high, greater_double2(greater_double2(a, b), c));
    }
    return (rect){{low[0], low[1]}, {high[0], high[1]}};
}

#endif
