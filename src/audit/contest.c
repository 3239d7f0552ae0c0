/* The test that decides z-fighting for two triangles. */
#include "audit/surface.h"
#include "shapes/kernel.h"

/* Of equal areas the earlier triangle comes first, so that the order of a pair does not matter. */
static item_pair larger_first(const surface *placed, item_pair pair) {
    double a = placed->triangles[pair.a].area, b = placed->triangles[pair.b].area;
    return a > b || (a == b && pair.a < pair.b) ? pair : (item_pair){pair.b, pair.a};
}

static frame frame_along(const placed_triangle *one, vec3 across) {
    return (frame){one->corners[0], across, cross3(one->normal, across)};
}

static void project(const frame *axes, const placed_triangle *one, ov2_vec2 corners[3]) {
    for (int c = 0; c < 3; c++) {
        corners[c] = into_frame(axes, one->corners[c]);
    }
}

static linear_function height_above(const placed_triangle *larger, const frame *axes,
                                    const placed_triangle *smaller) {
    double fall = -1 / dot3(smaller->normal, larger->normal);
    return (linear_function){
        into_frame(axes, smaller->corners[0]),
        {fall * dot3(smaller->normal, axes->across), fall * dot3(smaller->normal, axes->up)},
        dot3(minus3(smaller->corners[0], axes->origin), larger->normal)};
}

/* A convex polygon is narrowest across one of its edges. */
static bool is_wider_than(const convex_polygon *region, double width) {
    const ov2_vec2 *corners = region->corners;
    for (size_t i = 0, before = region->count - 1; i < region->count; before = i++) {
        ov2_vec2 edge = minus(corners[i], corners[before]);
        double low = 0, high = 0, squared = dot(edge, edge);
        for (size_t k = 0; k < region->count; k++) {
            double offset = cross(edge, minus(corners[k], corners[i]));
            low = lesser(low, offset);
            high = greater(high, offset);
        }
        if (squared > 0 && (high - low) * (high - low) <= width * width * squared) {
            return false;
        }
    }
    return true;
}

static void describe_pair(const surface *placed, item_pair pair, contest *found) {
    pair = larger_first(placed, pair);
    const placed_triangle *larger = found->larger = &placed->triangles[pair.a];
    const placed_triangle *smaller = found->smaller = &placed->triangles[pair.b];
    /* A thin triangle has no normal, and is never searched. */
    assert(smaller->area > 0);
    found->gap = greater(larger->gap, smaller->gap);
    found->min_width = greater(min_width_of(placed, larger), min_width_of(placed, smaller));
    found->axes = frame_along(larger, unit3(edge_from(larger, 0)));
    found->height = height_above(larger, &found->axes, smaller);
}

static void size_region(contest *found, double blur) {
    found->area = fabs(ring_area(found->region.corners, found->region.count));
    double width = greater(found->min_width, blur);
    /* The least shape of some width is a triangle, of over half its square. */
    found->wide = found->area > width * width / 2 && is_wider_than(&found->region, width);
}

void ov2_describe_region(const surface *placed, item_pair pair, const ov2_vec2 *corners,
                         size_t count, contest *found) {
    assert(count <= CONVEX_CORNERS);
    describe_pair(placed, pair, found);
    found->region.count = count;
    memcpy(found->region.corners, corners, count * sizeof *corners);
    size_region(found, 0);
}

bool ov2_find_contest(const surface *placed, item_pair pair, contest *found) {
    describe_pair(placed, pair, found);
    const placed_triangle *larger = found->larger, *smaller = found->smaller;
    ov2_vec2 rim[3];
    project(&found->axes, larger, rim);
    convex_polygon spare, *region = &found->region;
    spare.count = 3;
    project(&found->axes, smaller, spare.corners);
    double whole = fabs(ring_area(spare.corners, 3));
    /* Surfaces that coincide are within a gap of 0, whatever rounding makes of their heights. */
    double reach = found->gap + 0x1p-44 * sqrt(dot(rim[1], rim[1]) + dot(rim[2], rim[2]));
    linear_function floor = found->height, ceiling = reversed(found->height);
    floor.base += reach;
    ceiling.base += reach;
    clip_convex(&spare, floor, region);
    clip_convex(region, ceiling, &spare);
    clip_convex(&spare, left_of(rim[0], rim[1]), region);
    clip_convex(region, left_of(rim[1], rim[2]), &spare);
    clip_convex(&spare, left_of(rim[2], rim[0]), region);

    size_region(found, reach - found->gap);
    /* A quad cut along its other diagonal is covered by exactly half. */
    return fabs(dot3(larger->normal, smaller->normal)) >= placed->min_cosine &&
           (found->wide || (found->area > 0 && found->area >= (0.5 - 1e-9) * whole));
}

/* The least and greatest height of the smaller above the larger's plane. */
static ov2_vec2 heights_of(const placed_triangle *larger, const placed_triangle *smaller) {
    double low = INFINITY, high = -INFINITY;
    for (int c = 0; c < 3; c++) {
        double height = dot3(minus3(smaller->corners[c], larger->corners[0]), larger->normal);
        low = lesser(low, height);
        high = greater(high, height);
    }
    return (ov2_vec2){low, high};
}

/* Whether one of a triangle's edges has no more of the other inside it than this depth. */
static bool has_shallow_edge(const ov2_vec2 one[3], const ov2_vec2 other[3], double depth) {
    double turn = ring_area(one, 3) < 0 ? -1 : 1;
    bool is_shallow = false;
    for (int i = 0; i < 3; i++) {
        ov2_vec2 edge = scaled(minus(one[(i + 1) % 3], one[i]), turn);
        double deepest = 0;
        for (int c = 0; c < 3; c++) {
            deepest = greater(deepest, cross(edge, minus(other[c], one[i])));
        }
        is_shallow |= deepest * deepest <= depth * depth * dot(edge, edge);
    }
    return is_shallow;
}

/* Neighbours overlap by their rounding at a T-junction. But no contest may be lost: its region is
 * wider than the least width, or is half the smaller triangle, and so over a quarter as wide. */
static double least_depth(const surface *placed, const placed_triangle *larger,
                          const placed_triangle *smaller) {
    double depth = greater(lesser(least_depth_of(placed, larger), least_depth_of(placed, smaller)),
                           greater(larger->rounding, smaller->rounding));
    double min_width = greater(min_width_of(placed, larger), min_width_of(placed, smaller));
    return lesser(depth, lesser(0.99 * min_width, 0.25 * smaller->width * placed->min_cosine));
}

/* For triangles whose interiors meet when flattened into a frame that is scaled by the length of
 * the larger one's first edge. */
static bool is_wanted_pair(const contest_filter *wanted, item_pair pair,
                           const ov2_vec2 *flat_larger, const ov2_vec2 *flat_smaller) {
    const surface *placed = wanted->placed;
    const placed_triangle *larger = &placed->triangles[pair.a];
    const placed_triangle *smaller = &placed->triangles[pair.b];
    ov2_vec2 heights = heights_of(larger, smaller);
    double gap = greater(larger->gap, smaller->gap);
    if (greater(heights.x, -heights.y) > 1.5 * gap + 0x1p-20 * sqrt(larger->area)) {
        return false;
    }
    double depth = least_depth(placed, larger, smaller) * sqrt(flat_larger[1].x);
    if (has_shallow_edge(flat_larger, flat_smaller, depth) ||
        has_shallow_edge(flat_smaller, flat_larger, depth)) {
        return false;
    }
    contest found;
    switch (wanted->kind) {
    case MAY_OVERLAP:
        return true;
    case OVERLAPS:
        /* Unless their depth is well over rounding, only clipping can tell that they have a region.
         */
        return (greater(-heights.x, heights.y) < 0.99 * gap &&
                depth > 0x1p-30 * flat_larger[1].x) ||
               ov2_find_contest(placed, pair, &found) || found.area > 0x1p-40 * smaller->area;
    case WIDE_CONTESTS:
    case HALF_COVERS:
        break;
    }
    return ov2_find_contest(placed, pair, &found);
}

/* Most pairs are neighbours on one surface, which the exact kernel turns away before any clipping.
 * A shared corner projects to the same bits for both, so it sees them touch. */
size_t ov2_test_contests(const void *context, const item_pair *pairs, size_t count,
                         uint8_t *meets) {
    assert(count <= SEARCH_BATCH);
    const contest_filter *wanted = context;
    const surface *placed = wanted->placed;
    ov2_vec2 a[3 * SEARCH_BATCH], b[3 * SEARCH_BATCH];
    uint8_t origins[SEARCH_BATCH], overlap[SEARCH_BATCH];
    size_t parallel = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t byte = 0; byte < sizeof(placed_triangle);
             byte += sizeof(placed_triangle) / 2 - 1) {
            __builtin_prefetch((const char *)&placed->triangles[pairs[i].a] + byte);
            __builtin_prefetch((const char *)&placed->triangles[pairs[i].b] + byte);
        }
    }
    for (size_t i = 0; i < count; i++) {
        item_pair pair = larger_first(placed, pairs[i]);
        const placed_triangle *larger = &placed->triangles[pair.a],
                              *smaller = &placed->triangles[pair.b];
        meets[i] = 0;
        double alignment = dot3(larger->normal, smaller->normal);
        if (may_be_parallel(placed, larger, smaller, fabs(alignment)) &&
            wanted->facing * alignment >= 0 && drawn_together(placed, larger, smaller)) {
            frame axes = frame_along(larger, edge_from(larger, 0));
            project(&axes, larger, a + 3 * parallel);
            project(&axes, smaller, b + 3 * parallel);
            origins[parallel++] = (uint8_t)i;
        }
    }
    if (parallel == 0) {
        return 0;
    }
    size_t exact_pairs = ov2_packed_interiors_meet(a, b, parallel, overlap);
    for (size_t i = 0; i < parallel; i++) {
        meets[origins[i]] =
            overlap[i] &&
            is_wanted_pair(wanted, larger_first(placed, pairs[origins[i]]), a + 3 * i, b + 3 * i);
    }
    return exact_pairs * EXACT_PAIR_WORK;
}
