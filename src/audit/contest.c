/* The test that decides z-fighting for two triangles, and the cuts that spare most pairs from
 * it. */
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

static vec3 edge_of(const placed_triangle *one, size_t from) {
    return minus3(one->corners[(from + 1) % 3], one->corners[from % 3]);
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
    for (size_t i = 0; i < region->count; i++) {
        ov2_vec2 edge = minus(region->corners[(i + 1) % region->count], region->corners[i]);
        if (dot(edge, edge) > 0 && width_across(region->corners, region->count, edge) <= width) {
            return false;
        }
    }
    return true;
}

bool ov2_find_contest(const surface *placed, item_pair pair, contest *found) {
    pair = larger_first(placed, pair);
    const placed_triangle *larger = found->larger = &placed->triangles[pair.a];
    const placed_triangle *smaller = found->smaller = &placed->triangles[pair.b];
    /* A thin triangle has no normal, and is never searched. */
    assert(smaller->area > 0);
    found->gap = greater(larger->gap, smaller->gap);
    found->axes = frame_along(larger, unit3(edge_of(larger, 0)));
    found->height = height_above(larger, &found->axes, smaller);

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

    found->area = fabs(ring_area(region->corners, region->count));
    found->wide = found->area > 0 && is_wider_than(region, greater(min_width_at(placed, found->gap),
                                                                   reach - found->gap));
    /* A quad cut along its other diagonal is covered by exactly half. */
    return found->wide || (found->area > 0 && found->area >= (0.5 - 1e-9) * whole);
}

/* Whether the smaller is wholly above or below the larger's plane, by well over their gap. */
static bool lies_off(const placed_triangle *larger, const placed_triangle *smaller) {
    double low = INFINITY, high = -INFINITY;
    for (int c = 0; c < 3; c++) {
        double height = dot3(minus3(smaller->corners[c], larger->corners[0]), larger->normal);
        low = lesser(low, height);
        high = greater(high, height);
    }
    return greater(low, -high) >
           1.5 * greater(larger->gap, smaller->gap) + 0x1p-20 * sqrt(larger->area);
}

/* Whether so little of the smaller is inside one of the larger's edges that no region there could
 * count, as at a T-junction. Their frame is scaled by the length of its first edge. */
static bool only_grazes(const ov2_vec2 larger[3], const ov2_vec2 smaller[3], double min_width) {
    bool grazes = false;
    double width = min_width * sqrt(larger[1].x);
    for (int i = 0; i < 3; i++) {
        ov2_vec2 edge = minus(larger[(i + 1) % 3], larger[i]);
        double low = INFINITY, high = -INFINITY;
        for (int c = 0; c < 3; c++) {
            double depth = cross(edge, minus(smaller[c], larger[i]));
            low = lesser(low, depth);
            high = greater(high, depth);
        }
        grazes |= (high < 0.25 * (high - low)) & (high < 0.5 * width * largest_part(edge));
    }
    return grazes;
}

/* Most pairs are neighbours on one surface, which the exact kernel turns away before any clipping.
 * A shared corner projects to the same bits for both, so it sees them touch. */
static size_t test_contests(const void *context, const item_pair *pairs, size_t count,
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
        if (fabs(alignment) >= placed->min_cosine && wanted->facing * alignment >= 0 &&
            larger->face != smaller->face && drawn_together(placed, larger, smaller)) {
            frame axes = frame_along(larger, edge_of(larger, 0));
            project(&axes, larger, a + 3 * parallel);
            project(&axes, smaller, b + 3 * parallel);
            origins[parallel++] = (uint8_t)i;
        }
    }
    if (parallel == 0) {
        return 0;
    }
    size_t exact_pairs = ov2_packed_interiors_meet(a, b, parallel, overlap);
    double min_width = min_width_at(placed, placed->least_gap);
    for (size_t i = 0; i < parallel; i++) {
        if (!overlap[i]) {
            continue;
        }
        contest found;
        item_pair pair = larger_first(placed, pairs[origins[i]]);
        meets[origins[i]] = !lies_off(&placed->triangles[pair.a], &placed->triangles[pair.b]) &&
                            !only_grazes(a + 3 * i, b + 3 * i, min_width) &&
                            (wanted->facing == 0 || ov2_find_contest(placed, pair, &found));
    }
    return exact_pairs * EXACT_PAIR_WORK;
}

typedef struct plane {
    vec3 origin, normal;
} plane;

/* A triangle against a plane. */
typedef struct reach {
    double low, high; /* signed distances of anything that can contest it */
    double least;     /* half the least that a region contested on it spans, along the normal */
} reach;

/* A region is wider than the least width, or is half the triangle; and half of a triangle's area
 * spans at least 1 - sqrt(1/2) of it in any direction. */
static reach reach_of(const surface *placed, const plane *cut, const placed_triangle *one) {
    double low = INFINITY, high = -INFINITY, size = 0;
    for (int c = 0; c < 3; c++) {
        vec3 offset = minus3(one->corners[c], cut->origin);
        double distance = dot3(offset, cut->normal);
        low = lesser(low, distance);
        high = greater(high, distance);
        size += fabs(offset.at[0]) + fabs(offset.at[1]) + fabs(offset.at[2]);
    }
    double lean = fabs(dot3(one->normal, cut->normal));
    double slack = placed->widest_gap * lean + 0x1p-42 * size;
    double by_width = min_width_at(placed, placed->least_gap) * (1 - lean);
    return (reach){low - slack, high + slack, 0.5 * lesser(0.28 * (high - low), by_width)};
}

/* The middle of a contested region is on one side, and both triangles reach past it there. So a
 * triangle that only just crosses the plane stays off that side, which is what parts a fan; a
 * triangle too thin for that argument goes as far the other way instead. */
static void cut_by_plane(const surface *placed, plane cut, const placed_triangle *model,
                         const uint32_t *items, size_t count, uint8_t *sides) {
    double margin = greater(reach_of(placed, &cut, model).least * 0.9, 0);
    for (size_t i = 0; i < count; i++) {
        reach span = reach_of(placed, &cut, &placed->triangles[items[i]]);
        double limit = span.least >= margin ? -margin : margin;
        sides[i] =
            (uint8_t)((span.low <= limit ? SIDE_LEFT : 0) | (span.high >= -limit ? SIDE_RIGHT : 0));
    }
}

/* Parts triangles that cross one another at angles, which no plane can. The sides share a chord of
 * tilts, just past the model's own, so that copies of the model are on one side alone. */
static void cut_by_tilt(const contest_filter *wanted, const placed_triangle *model, vec3 direction,
                        const uint32_t *items, size_t count, uint8_t *sides) {
    const surface *placed = wanted->placed;
    for (size_t i = 0; i < count; i++) {
        vec3 normal = placed->triangles[items[i]].normal;
        double alignment = dot3(normal, model->normal);
        /* A product, so that opposite normals get the same side. */
        double tilt = dot3(normal, direction) * alignment;
        sides[i] = (uint8_t)((tilt <= 1.125 * placed->max_chord ? SIDE_LEFT : 0) |
                             (tilt >= 0.125 * placed->max_chord ? SIDE_RIGHT : 0));
    }
}

static size_t cut_triangles(const void *context, uint32_t model_index, size_t choice,
                            const uint32_t *items, size_t count, uint8_t *sides) {
    const contest_filter *wanted = context;
    const surface *placed = wanted->placed;
    const placed_triangle *model = &placed->triangles[model_index];
    size_t corner = choice % 3, way = choice / 3 % 5;
    vec3 outwards = unit3(cross3(edge_of(model, corner), model->normal));
    if (way == 0) {
        vec3 above = plus3(model->corners[0], scaled3(model->normal, 2 * placed->widest_gap));
        cut_by_plane(placed, (plane){above, model->normal}, model, items, count, sides);
    } else if (way == 1) {
        cut_by_tilt(wanted, model, outwards, items, count, sides);
    } else {
        cut_by_plane(placed, (plane){model->corners[corner], outwards}, model, items, count, sides);
    }
    return 0;
}

search_items ov2_contest_items(const contest_filter *wanted) {
    return (search_items){wanted->placed->boxes, wanted, test_contests, cut_triangles};
}
