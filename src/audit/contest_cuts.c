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
    double by_width = placed->min_width * (wanted->kind == HALF_COVERS ? 1 : 0.1) * (1 - lean);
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

/* The corner at which it starts. */
static size_t longest_edge_of(const placed_triangle *one) {
    double squares[3];
    size_t longest = 0;
    for (size_t c = 0; c < 3; c++) {
        squares[c] = dot3(edge_from(one, c), edge_from(one, c));
        longest = squares[c] > squares[longest] ? c : longest;
    }
    return longest;
}

/* A wide region has a long chord across each triangle, and those two chords meet. So a triangle
 * goes only where it is wider than the least width, and a fan loses its tips. */
static void cut_wide_parts(const surface *placed, plane cut, const uint32_t *items, size_t count,
                           uint8_t *sides) {
    for (size_t i = 0; i < count; i++) {
        const placed_triangle *one = &placed->triangles[items[i]];
        size_t first = longest_edge_of(one);
        vec3 base = edge_from(one, first), offset = minus3(one->corners[first], cut.origin);
        vec3 rise = minus3(one->corners[(first + 2) % 3], one->corners[first]);
        double foot = dot3(rise, base) / dot3(base, base);
        double share = one->width > 0 ? lesser(0.99 * placed->min_width / one->width, 1) : 0;
        /* Distances from the cut: of the ends of the longest edge, the apex, and the foot of that.
         */
        double start = dot3(offset, cut.normal), end = start + dot3(base, cut.normal);
        double apex = start + dot3(rise, cut.normal), below = start + foot * (end - start);
        double ends[5] = {apex, start + share * (apex - start), end + share * (apex - end),
                          start + share * (below - start), end + share * (below - end)};
        double low = apex, high = apex;
        for (int k = 1; k < 5; k++) {
            low = lesser(low, ends[k]);
            high = greater(high, ends[k]);
        }
        double slack = placed->widest_gap * fabs(dot3(one->normal, cut.normal)) +
                       0x1p-40 * sqrt(dot3(offset, offset) + dot3(base, base));
        sides[i] = (uint8_t)((low <= slack ? SIDE_LEFT : 0) | (high >= -slack ? SIDE_RIGHT : 0));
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
        double slack = tilt_of(placed, &placed->triangles[items[i]]);
        sides[i] = (uint8_t)((tilt - slack <= 1.125 * placed->max_chord ? SIDE_LEFT : 0) |
                             (tilt + slack >= 0.125 * placed->max_chord ? SIDE_RIGHT : 0));
    }
}

/* Parts slivers that cross. Half of one lies within another only if they run the same way, give or
 * take their widths and gaps over the length of that half. The product of a heading's two parts
 * changes by no more than the sine of the turn, and is the same from either end. */
static void cut_by_heading(const surface *placed, const placed_triangle *model, bool aslant,
                           const uint32_t *items, size_t count, uint8_t *sides) {
    vec3 along = unit3(edge_from(model, longest_edge_of(model)));
    /* Slivers at right angles to the model are parted from it only by axes that are aslant. */
    along = aslant ? unit3(plus3(along, cross3(model->normal, along))) : along;
    vec3 across = cross3(model->normal, along);
    double widest = 2 * model->width;
    for (size_t i = 0; i < count; i++) {
        const placed_triangle *one = &placed->triangles[items[i]];
        vec3 edge = edge_from(one, longest_edge_of(one));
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
        cut_by_heading(placed, model, corner == 0, items, count, sides);
    } else if (wanted->kind == WIDE_CONTESTS) {
        /* Just clear of the model, which leaves its copies and its neighbours on one side. */
        vec3 beside = plus3(model->corners[corner], scaled3(outwards, placed->min_width / 16));
        cut_wide_parts(placed, (plane){beside, outwards}, items, count, sides);
    } else {
        cut_by_plane(wanted, (plane){model->corners[corner], outwards}, model, items, count, sides);
    }
    return 0;
}
