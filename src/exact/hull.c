/* Andrew, "Another Efficient Algorithm for Convex Hulls in Two Dimensions" (1979). */
#include "exact/hull.h"

#include "exact/orient.h"

#include <stdlib.h>

enum {
    EASY_MOVES_EACH = 4 /* any nine points are easy */
};

int ov2_compare_points(const void *a, const void *b) {
    const ov2_vec2 *first = a, *second = b;
    return comes_before(*second, *first) - comes_before(*first, *second);
}

/* Insertion sort, which is quickest for a few points, or for points that are nearly in order. It
 * gives up, and returns false, once it has made more moves than those would need. */
static bool sort_if_easy(ov2_vec2 *points, size_t count) {
    size_t moves = 0;
    for (size_t i = 1; i < count; i++) {
        ov2_vec2 point = points[i];
        size_t at = i;
        for (; at > 0 && comes_before(point, points[at - 1]); at--) {
            points[at] = points[at - 1];
        }
        points[at] = point;
        if ((moves += i - at) > EASY_MOVES_EACH * i) {
            return false;
        }
    }
    return true;
}

ALWAYS_INLINE uint32_t extend(ov2_vec2 *hull, uint32_t count, uint32_t fixed, ov2_vec2 point) {
    while (count > fixed && orient(hull[count - 2], hull[count - 1], point) <= 0) {
        count--;
    }
    hull[count] = point;
    return count + 1;
}

uint32_t ov2_hull(ov2_vec2 *points, size_t count, ov2_vec2 *hull, uint32_t *last) {
    assert(count > 0);
    if (!sort_if_easy(points, count)) {
        qsort(points, count, sizeof *points, ov2_compare_points);
    }
    ov2_vec2 first = hull[0] = points[0], final = points[count - 1];
    *last = 0;
    if (same_point(first, final)) {
        return 1;
    }
    uint32_t corners = 1;
    for (size_t i = 1; i < count; i++) {
        corners = extend(hull, corners, 1, points[i]);
    }
    *last = corners - 1;
    for (size_t i = count - 1; i-- > 0;) {
        if (i == 0 || orient(first, final, points[i]) > 0) {
            corners = extend(hull, corners, *last + 1, points[i]);
        }
    }
    assert(corners <= count + 1 && same_point(hull[corners - 1], first));
    return corners - 1;
}
