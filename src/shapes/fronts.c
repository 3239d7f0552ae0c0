/* Measures corners along the line between two figures. docs/exactness.md bounds the rounding. */
#include "shapes/fronts.h"

/* How far some corners of the shell, evenly spaced, reach in one direction, less `base`. */
typedef struct profile {
    double reaches[MOST_FRONT_EDGES], farthest, base, slack;
    uint32_t count, tip;
} profile;

static bool is_moderate_scale(ov2_vec2 scale) {
    return largest_part(scale) > 0x1p-500 && largest_part(scale) < 0x1p500;
}

/* The direction is taken into the polygon's own plane, so that no corner need be placed. */
ALWAYS_INLINE void measure_shell(const figure *shape, ov2_vec2 direction, profile *found) {
    const ov2_vec2 *corners = shape->small.corners;
    if (!is_small_figure(shape)) {
        const placement *place = &shape->polygon.place;
        corners = shape->polygon.outline->corners;
        found->base = dot(place->origin, direction);
        found->slack =
            is_rigid(place) || is_moderate_scale(place->scale) ? shape->polygon.slack : INFINITY;
        direction = stretched(turned_back(direction, place->axis), place->scale);
    } else {
        found->base = 0;
        found->slack = rounding_slack(rect_magnitude(shape->box));
    }
    double farthest = -INFINITY;
    uint32_t end = adjacency_of(shape, 0).ring_end, count = 0, tip = 0;
    for (uint32_t i = 0, step = (end - 1) / MOST_FRONT_EDGES + 1; i < end; i += step) {
        assert(count < MOST_FRONT_EDGES);
        double reach = found->reaches[count++] = dot(corners[i], direction);
        tip = reach > farthest ? i : tip;
        farthest = greater(reach, farthest);
    }
    found->farthest = farthest;
    found->count = count;
    found->tip = tip;
}

/* The edges with an end that reaches as far as the other figure starts. NaN rules nothing out. */
static edge_set edges_within_reach(const profile *own, const profile *other) {
    double needed = -(own->base + other->base + (own->slack + other->slack)) - other->farthest;
    uint32_t ends = 0;
    for (uint32_t i = own->count; i-- > 0;) {
        ends = 2 * ends + !(own->reaches[i] < needed);
    }
    /* The first corner ends the last edge too. */
    return (edge_set){0, ends | (ends | (ends & 1) << own->count) >> 1};
}

fronts ov2_find_fronts(const figure *a, const figure *b) {
    ov2_vec2 apart = minus(rect_center(b->box), rect_center(a->box));
    double size = largest_part(apart);
    ov2_vec2 direction =
        size > 0 && size < INFINITY ? (ov2_vec2){apart.x / size, apart.y / size} : (ov2_vec2){1, 0};
    profile first, second;
    measure_shell(a, direction, &first);
    measure_shell(b, opposite(direction), &second);
    fronts found = {{first.tip, second.tip},
                    .has_edges = first.count == corner_count(a) && second.count == corner_count(b)};
    if (found.has_edges) {
        found.edges[0] = edges_within_reach(&first, &second);
        found.edges[1] = edges_within_reach(&second, &first);
    }
    return found;
}
