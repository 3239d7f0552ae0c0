/* Room for triangulating one face after another. Zero it and set the meter. */
#ifndef OV2_AUDIT_FACE_TRIANGULATOR_H
#define OV2_AUDIT_FACE_TRIANGULATOR_H

#include "base/vector.h"
#include "shapes/triangulate.h"

typedef struct face_triangulator {
    meter *meter;
    LIST(ov2_vec2) ring;
    index_list triangles;
} face_triangulator;

/* After this, fill in ring.items. */
static inline bool start_face(const ov2_allocator *allocator, face_triangulator *triangulator,
                              size_t corners) {
    assert(corners >= 3);
    triangulator->ring.count = corners;
    triangulator->triangles.count = 3 * (corners - 2);
    return RESERVE(allocator, &triangulator->ring, corners) &&
           RESERVE(allocator, &triangulator->triangles, triangulator->triangles.count);
}

static inline bool triangulate_ring(const ov2_allocator *allocator,
                                    face_triangulator *triangulator) {
    return ov2_triangulate(allocator, triangulator->meter, triangulator->ring.items,
                           triangulator->ring.count, triangulator->triangles.items);
}

/* An n-gon is cut up as seen down the axis nearest its mean normal. */
static inline bool triangulate_in_space(const ov2_allocator *allocator,
                                        face_triangulator *triangulator, const vec3 *corners,
                                        size_t count) {
    if (!start_face(allocator, triangulator, count)) {
        return false;
    }
    vec3 normal = {{0, 0, 0}};
    for (size_t c = 2; count > 3 && c < count; c++) {
        normal = plus3(normal,
                       cross3(minus3(corners[c - 1], corners[0]), minus3(corners[c], corners[0])));
    }
    for (size_t c = 0; count > 3 && c < count; c++) {
        triangulator->ring.items[c] = drop_axis(corners[c], longest_axis(normal));
    }
    return triangulate_ring(allocator, triangulator);
}

static inline void free_triangulator(const ov2_allocator *allocator,
                                     face_triangulator *triangulator) {
    ov2_release(allocator, triangulator->ring.items);
    ov2_release(allocator, triangulator->triangles.items);
}

#endif
