/* Conservative advancement (Mirtich, 1996) for each pair of convex pieces. The depth of such a pair
 * is concave along a line, so Newton's method never steps past the hit.
 *
 * The normal is taken where the overlap is as deep as the slop. By then a figure that skims a row
 * of tiles is well onto one of them, so the normal is that of the row, and not of a hidden side. */
#include "measures/shape_cast.h"

#include "measures/blocker.h"
#include "measures/manifold.h"

enum {
    MOST_CAST_STEPS = 64, /* straight edges need two or three; a grazed curve gains a bit a step */
    MOST_STRETCHES = 64
};

/* In tolerances: how near to the wanted depth is near enough, and the least slop. */
static const double CAST_PRECISION = 8, LEAST_SLOP = 48;

typedef struct piece_cast {
    piece_walk base;
    shape_cast *cast;
    double start; /* before this distance, the figures' AABBs are apart */
    double limit; /* the depth that is a hit; negative for a figure with no area */
    bool hit;
} piece_cast;

static void record_hit(piece_cast *state, double distance, double touch, ov2_vec2 normal,
                       ov2_vec2 point) {
    shape_cast *cast = state->cast;
    if (!cast->found || distance < cast->length) {
        state->hit = cast->found = true;
        cast->length = lesser(distance, cast->length);
        cast->touch = lesser(greater(touch, 0), cast->length);
        cast->normal = normal;
        cast->point = point;
    }
}

static void record_plane(piece_cast *state, convex_pair *pair, double distance, ov2_vec2 normal) {
    ov2_vec2 heading = state->cast->heading;
    double depth = lesser(state->limit, 0);
    /* From the start, so that a move along an axis ends on the very number. */
    pair->shift = (ov2_vec2){0, 0};
    double touch = (depth - dot(ov2_clearing_move(pair, normal), normal)) / -dot(normal, heading);
    pair->shift = scaled(heading, lesser(greater(touch, 0), distance));
    ov2_manifold met = ov2_convex_manifold(pair, normal, depth - 2 * fabs(state->limit) / 3);
    record_hit(state, distance, touch, normal,
               between(met.points[0].on_b, met.points[met.count - 1].on_b, 0.5));
}

static bool advance_pieces(piece_walk *self, const convex_pair *pieces, uint64_t number) {
    (void)number;
    piece_cast *state = (piece_cast *)self;
    const shape_cast *cast = state->cast;
    convex_pair pair = *pieces;
    double distance = state->start, limit = state->limit;
    double precision = CAST_PRECISION * pair.tolerance;
    for (int step = 0;; step++) {
        double left = cast->length - distance;
        pair.shift = scaled(cast->heading, distance);
        separation now = ov2_separation(&pair, limit - left - precision);
        if (distance == 0 && limit < 0 && now.depth > limit / 2) {
            record_hit(state, 0, 0, (ov2_vec2){0, 0}, now.on_b);
            return false;
        }
        if (distance == 0 && limit > 0) {
            limit = greater(limit, now.depth + LEAST_SLOP * pair.tolerance);
        }
        double rate = -dot(now.normal, cast->heading);
        if (rate <= 0 || now.depth + rate * left <= limit) {
            return true;
        }
        if (now.depth > limit - precision || step == MOST_CAST_STEPS) {
            record_plane(state, &pair, distance, now.normal);
            return true;
        }
        distance += (limit - now.depth) / rate;
    }
}

/* Whether a direction leads inside from a corner, and not along either of its edges. */
static bool leads_inside(const figure *shape, uint32_t corner, ov2_vec2 direction, double slack) {
    corner_adjacency around = adjacency_of(shape, corner);
    bool forwards = inward_side(shape) > 0;
    ov2_vec2 at = corner_of(shape, corner);
    ov2_vec2 first = minus(corner_of(shape, forwards ? around.next : around.previous), at);
    ov2_vec2 last = minus(corner_of(shape, forwards ? around.previous : around.next), at);
    double past_first = cross(first, direction), before_last = cross(direction, last);
    if ((dot(first, direction) > 0 && fabs(past_first) <= slack) ||
        (dot(last, direction) > 0 && fabs(before_last) <= slack)) {
        return false;
    }
    return cross(first, last) > 0 ? past_first > 0 && before_last > 0
                                  : past_first > 0 || before_last > 0;
}

/* Casts a corner of B against an edge of A, and against the corner that the edge starts from. */
static void cast_at_edge(piece_cast *state, uint32_t corner, ov2_vec2 point) {
    const figure *a = state->base.a;
    ov2_vec2 heading = state->cast->heading, normal = opposite(heading);
    span edge = edge_of(a, corner);
    double slack = 2 * state->limit;
    double first = cross(minus(point, edge.from), heading),
           last = cross(minus(point, edge.to), heading);
    ov2_vec2 entry = edge.from;
    if (lesser(first, last) < -slack && greater(first, last) > slack) {
        entry = between(edge.from, edge.to, first / (first - last));
        normal = scaled(unit(perpendicular(minus(edge.to, edge.from))), inward_side(a));
    } else if (fabs(first) > slack || !leads_inside(a, corner, normal, 2 * slack)) {
        return;
    }
    double rate = -dot(normal, heading), touch = dot(minus(point, entry), heading);
    if (rate > 0 && touch >= -slack && touch + state->limit / rate < state->cast->length) {
        record_hit(state, greater(touch + state->limit / rate, 0), touch, normal, point);
    }
}

/* A thin figure could slip into a concave one along a seam between pieces, and only graze each. */
static void cast_at_outline(piece_cast *state) {
    for (uint32_t i = 0; i < corner_count(state->base.a); i++) {
        for (uint32_t k = 0; k < corner_count(state->base.b); k++) {
            cast_at_edge(state, i, corner_of(state->base.b, k));
        }
    }
}

static bool is_thin(const figure *shape, double width) {
    return shape->kind == FIGURE_SMALL &&
           ring_area(shape->small.corners, shape->small.count) <=
               width * length_of(minus(shape->box.high, shape->box.low));
}

/* Narrows a range of distances to those at which two AABBs meet. */
static void clip_to_boxes(rect own, rect other, ov2_vec2 heading, double range[2]) {
    for (int axis = 0; axis < 2; axis++) {
        double low = coordinate(minus(other.low, own.high), axis);
        double high = coordinate(minus(other.high, own.low), axis);
        double rate = coordinate(heading, axis);
        if (rate != 0) {
            range[0] = greater(range[0], (rate > 0 ? low : high) / rate);
            range[1] = lesser(range[1], (rate > 0 ? high : low) / rate);
        } else if (low > 0 || high < 0) {
            range[1] = -1;
        }
    }
}

bool ov2_cast_figure(const figure *a, const figure *b, shape_cast *cast) {
    double tolerance = finest_tolerance(a, b);
    double least = LEAST_SLOP * tolerance, range[2] = {0, cast->length};
    clip_to_boxes(a->box, rect_grown(b->box, 2 * least), cast->heading, range);
    if (range[0] > range[1]) {
        return false;
    }
    piece_cast state = {{.a = a, b, .tolerance = tolerance, advance_pieces},
                        cast,
                        range[0],
                        .limit = has_area(a) ? greater(cast->slop, least) : -least};
    /* In short stretches, so that far pieces are passed over, and the first hit ends the search. */
    int stretches =
        (int)lesser(sqrt(greater(ov2_piece_count(a), ov2_piece_count(b))), MOST_STRETCHES);
    double stretch = (range[1] - range[0]) / stretches;
    for (int i = 0; i < stretches && range[0] + i * stretch <= cast->length; i++) {
        double middle = range[0] + (i + 0.5) * stretch;
        state.base.base =
            (walk){.reach = stretch / 2 + 2 * least, .shift = scaled(cast->heading, middle)};
        ov2_walk_pieces(&state.base);
    }
    if (ov2_piece_count(a) > 1 && is_thin(b, 4 * state.limit)) {
        cast_at_outline(&state);
    }
    return state.hit;
}
