/* Contact points: the edges that face each other along the normal, clipped to each other. */
#include "measures/manifold.h"

#include "measures/blocker.h"
#include "measures/pairs/pairs.h"

/* In tolerances. A concave pair's way out is found only this closely, so pieces that are this much
 * farther than the nearest touch too. */
static const double TOUCHING_WINDOW = 0x1p18;

/* In tolerances: what rounding can add to a length that should be 0. */
static const double CONTACT_NOISE = 16;

/* The far end of the straight stretch that leaves a corner. Corners that only rounding tells from
 * its line, or from each other, are passed over. */
static ov2_vec2 end_of_stretch(const convex_set *set, uint32_t corner, uint32_t stride,
                               double noise) {
    ov2_vec2 start = core_corner(set, corner), end = start;
    for (uint32_t i = 1; i < set->count; i++) {
        corner = (corner + stride) % set->count;
        ov2_vec2 next = core_corner(set, corner);
        if (length_of(minus(nearest_on_segment(end, start, next), end)) > noise) {
            break;
        }
        end = next;
    }
    return end;
}

/* The edge of the core that faces a direction best, from its farthest corner. */
static span facing_edge(const convex_set *set, ov2_vec2 direction, double noise) {
    if (set->round || set->count == 1) {
        ov2_vec2 only = ov2_core_support(set, direction);
        return (span){only, only};
    }
    uint32_t best = 0;
    ov2_vec2 tip = core_corner(set, 0);
    for (uint32_t i = 1; i < set->count; i++) {
        ov2_vec2 corner = core_corner(set, i);
        if (dot(minus(corner, tip), direction) > 0) {
            best = i;
            tip = corner;
        }
    }
    ov2_vec2 before = end_of_stretch(set, best, set->count - 1, noise);
    ov2_vec2 after = end_of_stretch(set, best, 1, noise);
    if (length_of(minus(nearest_on_segment(tip, before, after), tip)) <= noise) {
        return (span){before, after};
    }
    bool backwards =
        dot(unit(minus(before, tip)), direction) > dot(unit(minus(after, tip)), direction);
    return (span){tip, backwards ? before : after};
}

/* The edge's point that is nearest to `aside`, measured along the tangent from the origin. */
static ov2_vec2 point_abreast(span edge, ov2_vec2 tangent, ov2_vec2 origin, double aside,
                              double noise) {
    double width = dot(minus(edge.to, edge.from), tangent);
    double share =
        fabs(width) > noise ? (aside - dot(minus(edge.from, origin), tangent)) / width : 0;
    return share <= 0 ? edge.from : share >= 1 ? edge.to : between(edge.from, edge.to, share);
}

static ov2_manifold clip_edges(const facing_edges *edges, ov2_vec2 normal, double least_depth) {
    double noise = CONTACT_NOISE * edges->tolerance;
    span a = edges->a, b = edges->b;
    ov2_vec2 tangent = perpendicular(normal);
    double a_from = dot(minus(a.from, b.from), tangent), a_to = dot(minus(a.to, b.from), tangent);
    double b_to = dot(minus(b.to, b.from), tangent);
    double ends[2] = {greater(lesser(a_from, a_to), lesser(0, b_to)),
                      lesser(greater(a_from, a_to), greater(0, b_to))};
    ov2_contact_point points[2];
    for (int i = 0; i < 2; i++) {
        ov2_vec2 on_a = minus(point_abreast(a, tangent, b.from, ends[i], noise),
                              scaled(normal, edges->a_radius));
        ov2_vec2 on_b = plus(point_abreast(b, tangent, b.from, ends[i], noise),
                             scaled(normal, edges->b_radius));
        points[i] = (ov2_contact_point){on_a, on_b, dot(minus(on_b, on_a), normal)};
    }
    int deeper = points[1].depth > points[0].depth;
    ov2_manifold found = {1, normal, {points[deeper]}};
    if (ends[1] - ends[0] > noise && points[!deeper].depth >= least_depth) {
        found.points[found.count++] = points[!deeper];
    }
    return found;
}

static facing_edges facing_edges_of(const convex_pair *pair, ov2_vec2 normal) {
    double noise = CONTACT_NOISE * pair->tolerance;
    span a = facing_edge(&pair->a, opposite(normal), noise);
    return (facing_edges){{plus(a.from, pair->shift), plus(a.to, pair->shift)},
                          facing_edge(&pair->b, normal, noise),
                          pair->a.radius,
                          pair->b.radius,
                          pair->tolerance};
}

ov2_manifold ov2_convex_manifold(const convex_pair *pair, ov2_vec2 normal, double least_depth) {
    facing_edges edges = facing_edges_of(pair, normal);
    return clip_edges(&edges, normal, least_depth);
}

/* Its deeper point has the very depth of the way out. */
static ov2_manifold manifold_at_depth(const facing_edges *edges, ov2_vec2 normal, double depth) {
    ov2_manifold found = clip_edges(edges, normal, -CONTACT_NOISE * edges->tolerance);
    found.points[0].depth = depth;
    found.points[1].depth = lesser(greater(found.points[1].depth, 0), depth);
    return found;
}

typedef struct touch_search {
    piece_walk base;
    double depth, window; /* of the nearest pieces, and how much less still counts */
    ov2_manifold widest;
    ov2_vec2 tangent;
    ov2_manifold outermost; /* along the tangent */
} touch_search;

static bool find_nearest_pieces(piece_walk *self, const convex_pair *pair, uint64_t number) {
    (void)number;
    touch_search *state = (touch_search *)self;
    state->depth = greater(state->depth, ov2_separation(pair, state->depth).depth);
    self->base.reach = greater(-state->depth, 0) + state->window;
    return true;
}

static double manifold_width(const ov2_manifold *one) {
    return one->count < 2 ? 0 : length_of(minus(one->points[1].on_b, one->points[0].on_b));
}

static bool gather_touches(piece_walk *self, const convex_pair *pair, uint64_t number) {
    (void)number;
    touch_search *state = (touch_search *)self;
    double least = state->depth - state->window;
    separation apart = ov2_separation(pair, least);
    if (apart.depth < least) {
        return true;
    }
    ov2_manifold own = ov2_convex_manifold(pair, apart.normal, least), *all = &state->outermost;
    if (state->widest.count == 0 || manifold_width(&own) > manifold_width(&state->widest)) {
        state->widest = own;
    }
    for (size_t i = 0; i < own.count; i++) {
        for (int end = 0; end < 2; end++) {
            double aside = dot(minus(own.points[i].on_b, all->points[end].on_b), state->tangent);
            if (all->count == 0 || (end ? aside > 0 : aside < 0)) {
                all->points[end] = own.points[i];
            }
        }
        all->count = 2;
    }
    return true;
}

static touch_search search_touches(const figure *a, const figure *b, ov2_vec2 shift,
                                   ov2_vec2 normal) {
    double tolerance = finest_tolerance(a, b);
    touch_search state = {
        {{.reach = INFINITY, .shift = shift}, a, b, 0, tolerance, find_nearest_pieces},
        -INFINITY,
        TOUCHING_WINDOW * tolerance,
        .tangent = perpendicular(normal)};
    ov2_walk_pieces(&state.base);
    state.base.visit = gather_touches;
    ov2_walk_pieces(&state.base);
    return state;
}

/* A corner of a piece may face along a seam between pieces, which an edge that lies on another
 * never does. */
ov2_manifold ov2_touching_manifold(const figure *a, const figure *b) {
    return search_touches(a, b, (ov2_vec2){0, 0}, (ov2_vec2){0, 0}).widest;
}

/* The outermost points at which the two would touch once A had moved out. */
static ov2_manifold concave_manifold(const figure *a, const figure *b, ov2_vec2 normal,
                                     double depth) {
    ov2_vec2 move = scaled(normal, depth);
    touch_search state = search_touches(a, b, move, normal);
    ov2_manifold found = state.outermost;
    found.normal = normal;
    if (manifold_width(&found) <= state.window) {
        found = (ov2_manifold){1, normal, {found.points[0]}};
    }
    for (size_t i = 0; i < found.count; i++) {
        found.points[i].on_a = minus(found.points[i].on_a, move);
        found.points[i].depth = depth;
    }
    return found;
}

ov2_manifold ov2_figure_manifold(const figure *a, const figure *b, ov2_vec2 normal, double depth) {
    if (depth == 0 && !ov2_figure_answer(a, b, ASK_INTERSECTS)) {
        return (ov2_manifold){0};
    }
    if (ov2_piece_count(a) > 1 || ov2_piece_count(b) > 1) {
        return concave_manifold(a, b, depth > 0 ? normal : ov2_touching_manifold(a, b).normal,
                                depth);
    }
    convex_pair hulls = hulls_of(a, b, finest_tolerance(a, b));
    normal = depth > 0 ? normal : ov2_separation(&hulls, -INFINITY).normal;
    facing_edges edges = facing_edges_of(&hulls, normal);
    return manifold_at_depth(&edges, normal, depth);
}

ov2_status ov2_manifold_of(const ov2_shape *a, const ov2_shape *b, ov2_manifold *manifold) {
    ov2_penetration way_out;
    ov2_status status = manifold ? ov2_penetration_of(a, b, &way_out) : OV2_ERROR_ARGUMENT;
    if (status != OV2_OK) {
        return status;
    }
    facing_edges edges;
    figure pair[2];
    if (way_out.depth > 0 && ov2_core_facing_edges(a, b, &way_out, &edges)) {
        *manifold = manifold_at_depth(&edges, way_out.direction, way_out.depth);
    } else if (way_out.depth == 0 && ov2_cores_are_apart(a, b)) {
        *manifold = (ov2_manifold){0};
    } else if ((status = measurable_pair(a, b, pair)) == OV2_OK) {
        *manifold = ov2_figure_manifold(&pair[0], &pair[1], way_out.direction, way_out.depth);
    }
    return status;
}
