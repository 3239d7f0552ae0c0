/* The cuts that spare most pairs of triangles from the test in contest.c. */
#include "audit/surface.h"

typedef struct plane {
    vec3 origin, normal;
} plane;

/* A triangle against a plane. */
typedef struct reach {
    double low, high; /* signed distances of anything that can contest it */
    double least;     /* half the least that a region contested on it spans, along the normal */
} reach;

/* A region is wider than the least width, or is half the triangle; and half of a triangle's area
 * spans at least 1 - sqrt(1/2) of it in any direction. An overlap that is no contest is lost if it
 * is within that margin of the cut, so the margin is then kept to a tenth. */
static reach reach_of(const contest_filter *wanted, const plane *cut, const placed_triangle *one) {
    const surface *placed = wanted->placed;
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
    double by_width = placed->min_width * (wanted->kind >= CONTESTS ? 1 : 0.1) * (1 - lean);
    return (reach){low - slack, high + slack, 0.5 * lesser(0.28 * (high - low), by_width)};
}

/* The middle of a contested region is on one side, and both triangles reach past it there. So a
 * triangle that only just crosses the plane stays off that side, which is what parts a fan; a
 * triangle too thin for that argument goes as far the other way instead. */
static void cut_by_plane(const contest_filter *wanted, plane cut, const placed_triangle *model,
                         const uint32_t *items, size_t count, uint8_t *sides) {
    double margin = greater(reach_of(wanted, &cut, model).least * 0.9, 0);
    for (size_t i = 0; i < count; i++) {
        reach span = reach_of(wanted, &cut, &wanted->placed->triangles[items[i]]);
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

static vec3 longest_edge(const placed_triangle *one) {
    vec3 longest = edge_from(one, 0);
    for (size_t corner = 1; corner < 3; corner++) {
        vec3 edge = edge_from(one, corner);
        longest = dot3(edge, edge) > dot3(longest, longest) ? edge : longest;
    }
    return longest;
}

/* Parts slivers that cross. Half of one lies within another only if they run the same way, give or
 * take their widths and gaps over the length of that half. The product of a heading's two parts
 * changes by no more than the sine of the turn, and is the same from either end. */
static void cut_by_heading(const surface *placed, const placed_triangle *model,
                           const uint32_t *items, size_t count, uint8_t *sides) {
    vec3 along = unit3(longest_edge(model)), across = cross3(model->normal, along);
    double widest = 2 * model->width;
    for (size_t i = 0; i < count; i++) {
        const placed_triangle *one = &placed->triangles[items[i]];
        vec3 edge = longest_edge(one);
        double squared = dot3(edge, edge), half = 0.28 * sqrt(squared) * placed->min_cosine;
        double heading = dot3(edge, along) * dot3(edge, across) / squared;
        double slack = 2 * widest / half + lesser(2 * placed->widest_gap / half, placed->max_chord);
        bool is_free = one->width > widest || !(half > 0);
        sides[i] = (uint8_t)((is_free || heading <= slack ? SIDE_LEFT : 0) |
                             (is_free || heading >= -slack ? SIDE_RIGHT : 0));
    }
}

size_t ov2_cut_contests(const void *context, uint32_t model_index, size_t choice,
                        const uint32_t *items, size_t count, uint8_t *sides) {
    const contest_filter *wanted = context;
    const surface *placed = wanted->placed;
    const placed_triangle *model = &placed->triangles[model_index];
    size_t corner = choice % 3, way = choice / 3 % 5;
    vec3 outwards = unit3(cross3(edge_from(model, corner), model->normal));
    if (way == 0) {
        vec3 above = plus3(model->corners[0], scaled3(model->normal, 2 * placed->widest_gap));
        cut_by_plane(wanted, (plane){above, model->normal}, model, items, count, sides);
    } else if (way == 1) {
        cut_by_tilt(wanted, model, outwards, items, count, sides);
    } else if (way == 2 && wanted->kind == HALF_COVERS) {
        cut_by_heading(placed, model, items, count, sides);
    } else {
        cut_by_plane(wanted, (plane){model->corners[corner], outwards}, model, items, count, sides);
    }
    return 0;
}
