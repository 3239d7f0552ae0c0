/* Room for triangulating one face after another. */
#ifndef OV2_AUDIT_FACE_CUTTER_H
#define OV2_AUDIT_FACE_CUTTER_H

#include "shapes/triangulate.h"

typedef struct face_cutter {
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
    return ov2_triangulate(allocator, cutter->ring.items, cutter->ring.count,
                           cutter->triangles.items);
}

static inline void free_cutter(const ov2_allocator *allocator, face_cutter *cutter) {
    ov2_release(allocator, cutter->ring.items);
    ov2_release(allocator, cutter->triangles.items);
}

#endif
