#include "audit/face_triangulator.h"
#include "audit/scene.h"
#include "base/error.h"

ov2_status ov2_triangulate_face(const double *corners, size_t count, uint32_t *triangles,
                                const ov2_allocator *allocator, ov2_error *error) {
    if (!corners || !triangles || count < 3 || count > MOST_FACES) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "a face needs both arrays, and 3 to 2^31 corners");
    }
    for (size_t i = 0; i < 3 * count; i++) {
        if (!(fabs(corners[i]) <= LARGEST_COORDINATE)) {
            return FAIL(error, isfinite(corners[i]) ? OV2_ERROR_LIMIT : OV2_ERROR_NOT_FINITE,
                        "corner %zu holds NaN, or a number beyond 3.4e38", i / 3);
        }
    }
    const ov2_allocator lent = allocator ? *allocator : (ov2_allocator){0};
    face_triangulator triangulator = {.meter = &(meter){0}};
    vec3 *points = ALLOCATE(&lent, vec3, count);
    if (points) {
        memcpy(points, corners, count * sizeof *points);
    }
    bool ok = points && triangulate_in_space(&lent, &triangulator, points, count);
    for (size_t i = 0; ok && i < triangulator.triangles.count; i++) {
        triangles[i] = triangulator.triangles.items[i];
    }
    free_triangulator(&lent, &triangulator);
    ov2_release(&lent, points);
    return ok ? OV2_OK : fail_for_memory(error);
}
