/* Widened shapes meet if their cores do, or if the cores are within the sum of the radii. The first
 * is the separating axis test, two edges at a time, under the error bound of cross_sign. */
#include "shapes/quad.h"

bool ov2_quad_of(const figure *shape, rounded_quad *made) {
    static const uint8_t CORNERS[4][4] = {{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 0}, {0, 1, 2, 3}};
    const ov2_vec2 *corners = NULL;
    int count = 1;
    switch (shape->kind) {
    case FIGURE_SMALL:
        corners = shape->small.corners;
        count = shape->small.count;
        made->radius = 0;
        break;
    case FIGURE_ROUNDED:
        corners = shape->rounded.core.corners;
        count = shape->rounded.core.count;
        made->radius = shape->rounded.radius;
        break;
    case FIGURE_ROUND:
        corners = is_circle(&shape->round) ? &shape->round.center : NULL;
        made->radius = shape->round.radii.x;
        break;
    case FIGURE_POLYGON:
        break;
    }
    made->is_upright = true;
    for (int i = 0; i < 4 && corners; i++) {
        ov2_vec2 at = corners[CORNERS[count - 1][i]],
                 next = corners[CORNERS[count - 1][(i + 1) % 4]];
        made->x[i] = at.x;
        made->y[i] = at.y;
        made->is_upright &= (at.x == next.x) | (at.y == next.y);
    }
    return corners != NULL;
}

/* For a distance whose rounding is that of lengths up to `size`. */
static verdict judge_gap(double square, double radius, double size) {
    double excess = sqrt(square) - radius;
    return fabs(excess) > rounding_slack(size + radius) + 0x1p-500 ? (verdict)(excess < 0)
                                                                   : IN_DOUBT;
}

static verdict judge_rects(rect a, const rect *b, double radius) {
    double2 gaps = greater_double2((double2){a.low.x, a.low.y} - load_double2(&b->high),
                                   load_double2(&b->low) - (double2){a.high.x, a.high.y});
    gaps = greater_double2(gaps, double2_of(0));
    ov2_vec2 gap = {gaps[0], gaps[1]};
    return radius == 0 ? (verdict)(largest_part(gap) == 0) : judge_gap(dot(gap, gap), radius, 0);
}

ALWAYS_INLINE double2 doubt_of(double2 left, double2 right) {
    return (greater_double2(left, -left) + greater_double2(right, -right)) * 0x1p-50 + 0x1p-1000;
}

ALWAYS_INLINE bits2 has_no_length(point_pair edges) {
    return equal_double2(edges.x, double2_of(0)) & equal_double2(edges.y, double2_of(0));
}

/* Each depth is that of the rect's deepest corner. */
static verdict judge_core_and_rect(const rounded_quad *quad, rect box, const rect *area) {
    bits2 apart = {0, 0}, meeting = ~apart;
    for (int i = 0; i < 4; i += 2) {
        point_pair at = corner_pair(quad, i), edges = edge_pair(quad, i);
        double2 left =
            greater_double2(edges.x * (area->low.y - at.y), edges.x * (area->high.y - at.y));
        double2 right =
            lesser_double2(edges.y * (area->low.x - at.x), edges.y * (area->high.x - at.x));
        double2 doubt = doubt_of(left, right);
        apart |= less_double2(left - right, -doubt);
        meeting &= less_double2(doubt, left - right) | has_no_length(edges);
    }
    bool boxes_meet = rects_meet(box, *area), misses = (bits_of_bits2(apart) != 0) | !boxes_meet;
    bool meets = bits_of_bits2(meeting) == 3, is_sure = misses | meets;
    return is_sure ? (verdict)!misses : IN_DOUBT;
}

/* For points measured from where the edges start. An edge of no length gives a NaN share, so 0. */
ALWAYS_INLINE double2 squares_to_edges(point_pair edges, double2 x, double2 y) {
    double2 share = (x * edges.x + y * edges.y) / (edges.x * edges.x + edges.y * edges.y);
    share = lesser_double2(greater_double2(share, double2_of(0)), double2_of(1));
    x -= share * edges.x;
    y -= share * edges.y;
    return x * x + y * y;
}

/* If the two are apart, the least distance is from a corner of the core to the rect, or from an
 * edge to the rect's deepest corner. */
static double square_to_rect(const rounded_quad *quad, const rect *area) {
    double2 least = double2_of(INFINITY), zero = double2_of(0);
    for (int i = 0; i < 4; i += 2) {
        point_pair at = corner_pair(quad, i), edges = edge_pair(quad, i);
        point_pair low = {area->low.x - at.x, area->low.y - at.y};
        point_pair high = {area->high.x - at.x, area->high.y - at.y};
        double2 x = greater_double2(greater_double2(low.x, -high.x), zero);
        double2 y = greater_double2(greater_double2(low.y, -high.y), zero);
        double2 to_edges =
            squares_to_edges(edges, choose_double2(less_double2(edges.y, zero), high.x, low.x),
                             choose_double2(less_double2(edges.x, zero), low.y, high.y));
        least = lesser_double2(lesser_double2(x * x + y * y, to_edges), least);
    }
    return lesser(least[0], least[1]);
}

/* The square is no less than that of the cores' distance, and is just that if they are apart. */
static verdict judge_widened(verdict cores, double square, double radius, rect both) {
    verdict found = judge_gap(square, radius, largest_part(minus(both.high, both.low)));
    return found == SURELY_MEETING || cores == SURELY_APART ? found : IN_DOUBT;
}

verdict ov2_judge_quad_and_rect(const rounded_quad *quad, const rect *core, double radius) {
    rect box = box_of_core(quad);
    radius += quad->radius;
    if (quad->is_upright) {
        return judge_rects(box, core, radius);
    }
    verdict cores = judge_core_and_rect(quad, box, core);
    return radius == 0 || cores == SURELY_MEETING
               ? cores
               : judge_widened(cores, square_to_rect(quad, core), radius, rect_union(box, *core));
}

/* By the edges of A alone. */
static verdict judge_by_edges(const rounded_quad *a, const rounded_quad *b) {
    bits2 apart = {0, 0}, meeting = ~apart;
    for (int i = 0; i < 4; i += 2) {
        point_pair at = corner_pair(a, i), edges = edge_pair(a, i);
        bits2 outside = ~(bits2){0, 0}, inside = has_no_length(edges);
        for (int k = 0; k < 4; k++) {
            double2 left = edges.x * (b->y[k] - at.y), right = edges.y * (b->x[k] - at.x);
            double2 doubt = doubt_of(left, right);
            outside &= less_double2(left - right, -doubt);
            inside |= less_double2(doubt, left - right);
        }
        apart |= outside;
        meeting &= inside;
    }
    return bits_of_bits2(apart)          ? SURELY_APART
           : bits_of_bits2(meeting) == 3 ? SURELY_MEETING
                                         : IN_DOUBT;
}

/* From the edges of A to the corners of B. */
static double square_to_corners(const rounded_quad *a, const rounded_quad *b) {
    double2 least = double2_of(INFINITY);
    for (int i = 0; i < 4; i += 2) {
        point_pair at = corner_pair(a, i), edges = edge_pair(a, i);
        for (int k = 0; k < 4; k++) {
            least = lesser_double2(squares_to_edges(edges, b->x[k] - at.x, b->y[k] - at.y), least);
        }
    }
    return lesser(least[0], least[1]);
}

verdict ov2_judge_quads(const rounded_quad *a, const rounded_quad *b) {
    if (a->is_upright || b->is_upright) {
        const rounded_quad *upright = a->is_upright ? a : b;
        rect core = box_of_core(upright);
        return ov2_judge_quad_and_rect(upright == a ? b : a, &core, upright->radius);
    }
    verdict cores = judge_by_edges(a, b);
    verdict second = cores == SURELY_APART ? cores : judge_by_edges(b, a);
    cores = second == SURELY_MEETING ? cores : second;
    double radius = a->radius + b->radius;
    return radius == 0 || cores == SURELY_MEETING
               ? cores
               : judge_widened(cores, lesser(square_to_corners(a, b), square_to_corners(b, a)),
                               radius, rect_union(box_of_core(a), box_of_core(b)));
}
