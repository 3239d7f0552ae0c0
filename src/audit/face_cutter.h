/* Room for triangulating one face after another. Zero it and set the meter. */
#ifndef OV2_AUDIT_FACE_CUTTER_H
#define OV2_AUDIT_FACE_CUTTER_H

#include "base/vector.h"
#include "shapes/triangulate.h"

typedef struct face_cutter {
    meter *meter;
    LIST(ov2_vec2) ring;
    index_list triangles;
} face_cutter;

/* After this, fill in ring.items. */
static inline bool start_face(const ov2_allocator *allocator, face_cutter *cutter, size_t corners) {
    cutter->ring.count = corners;
    cutter->triangles.count = 3 * (corners - 2);
    return RESERVE(allocator, &cutter->ring, corners) &&
           RESERVE(allocator, &cutter->triangles, cutter->triangles.count);
}

static inline bool cut_face(const ov2_allocator *allocator, face_cutter *cutter) {
    return ov2_triangulate(allocator, cutter->meter, cutter->ring.items, cutter->ring.count,
                           cutter->triangles.items);
}

/* An n-gon is cut up as seen down the axis nearest its mean normal. */
static inline bool cut_in_space(const ov2_allocator *allocator, face_cutter *cutter,
                                const vec3 *corners, size_t count) {
    if (!start_face(allocator, cutter, count)) {
        return false;
    }
    vec3 normal = {{0, 0, 0}};
    for (size_t c = 2; count > 3 && c < count; c++) {
        normal = plus3(normal,
                       cross3(minus3(corners[c - 1], corners[0]), minus3(corners[c], corners[0])));
    }
    for (size_t c = 0; count > 3 && c < count; c++) {
        cutter->ring.items[c] = drop_axis(corners[c], longest_axis(normal));
    }
    return cut_face(allocator, cutter);
}

static inline void free_cutter(const ov2_allocator *allocator, face_cutter *cutter) {
    ov2_release(allocator, cutter->ring.items);
    ov2_release(allocator, cutter->triangles.items);
}

#endif
