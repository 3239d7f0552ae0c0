/* The separating axis test, with exact signs. Two convex shapes are apart exactly when the line of
 * some edge has the other shape wholly on its outer side; they only touch when the best such line
 * has it on or outside. */
#include "shapes/simplex.h"

#include "exact/hull.h"
#include "exact/orient.h"

static simplex quadrilateral(const ov2_vec2 *corners) {
    simplex result = {4, {corners[0], corners[1], corners[2], corners[3]}};
    bool convex = true;
    for (int i = 0; i < 4 && convex; i++) {
        convex = orient(corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]) > 0;
    }
    if (!convex) {
        ov2_vec2 hull[5];
        result.count = (int)ov2_hull(result.corners, 4, hull, &(uint32_t){0});
        for (int i = 0; i < 4; i++) {
            result.corners[i] = hull[i < result.count ? i : result.count - 1];
        }
    }
    return result;
}

simplex ov2_simplex(const ov2_vec2 *corners, int count) {
    assert(count >= 1 && count <= 4);
    if (count == 4) {
        return quadrilateral(corners);
    }
    int turn = count == 3 ? orient(corners[0], corners[1], corners[2]) : 0;
    if (turn != 0) {
        return (simplex){3, {corners[0], corners[turn > 0 ? 1 : 2], corners[turn > 0 ? 2 : 1]}};
    }
    ov2_vec2 first = corners[0], last = corners[0];
    for (int i = 1; i < count; i++) {
        first = comes_before(corners[i], first) ? corners[i] : first;
        last = comes_before(last, corners[i]) ? corners[i] : last;
    }
    return (simplex){same_point(first, last) ? 1 : 2, {first, last, last}};
}

/* How far one shape gets past the edges of another, each as a sign. */
typedef struct intrusion {
    int deepest; /* its deepest corner, at the edge that keeps it out best */
    int least;   /* its least deep corner, at any edge; not set if `deepest` is negative */
} intrusion;

/* Tests the incident shape's corners against the reference shape's edges. A segment counts as two
 * edges, there and back. */
static intrusion intrude(const simplex *reference, const simplex *incident) {
    intrusion result = {1, 1};
    for (int i = 0, from = reference->count - 1; i < reference->count && result.deepest >= 0;
         from = i++) {
        int deepest = -1;
        for (int j = 0; j < incident->count; j++) {
            int side =
                orient(reference->corners[from], reference->corners[i], incident->corners[j]);
            deepest = side > deepest ? side : deepest;
            result.least = side < result.least ? side : result.least;
        }
        result.deepest = deepest < result.deepest ? deepest : result.deepest;
    }
    return result;
}

/* Both lie on one line, and b has no more corners than a. */
static ov2_relation relate_on_line(const simplex *a, const simplex *b) {
    assert(b->count <= a->count && a->count <= 2);
    ov2_vec2 a_first = a->corners[0], a_last = a->corners[1];
    ov2_vec2 b_first = b->corners[0], b_last = b->corners[1];
    if (comes_before(a_last, b_first) || comes_before(b_last, a_first)) {
        return OV2_DISJOINT;
    }
    if (a->count == 2 && (same_point(a_last, b_first) || same_point(b_last, a_first))) {
        return OV2_TOUCHING;
    }
    return relation_from_cover(!comes_before(b_first, a_first) && !comes_before(a_last, b_last),
                               !comes_before(a_first, b_first) && !comes_before(b_last, a_last));
}

static ov2_relation relate_larger_first(const simplex *a, const simplex *b) {
    if (a->count == 1) {
        return relate_on_line(a, b);
    }
    intrusion into_a = intrude(a, b);
    if (into_a.deepest < 0) {
        return OV2_DISJOINT;
    }
    if (a->count == 2 && into_a.least == 0) {
        return relate_on_line(a, b);
    }
    intrusion into_b = b->count > 1 ? intrude(b, a) : (intrusion){1, -1};
    if (into_b.deepest < 0) {
        return OV2_DISJOINT;
    }
    if (into_a.deepest == 0 || into_b.deepest == 0) {
        return OV2_TOUCHING;
    }
    return relation_from_cover(into_a.least >= 0, into_b.least >= 0);
}

ov2_relation ov2_simplex_relation(const simplex *a, const simplex *b) {
    return a->count >= b->count ? relate_larger_first(a, b) : converse(relate_larger_first(b, a));
}
