#include "measures/cast.h"

#include "exact/orient.h"
#include "measures/minkowski.h"

typedef struct caster {
    walk base;
    const figure *shape;
    const ray *path;
    ov2_vec2 heading; /* a unit vector */
    ov2_hit hit;
} caster;

/* Of two hits at one corner, the edge that faces the ray best is kept. */
static void offer(caster *state, ov2_vec2 point, ov2_vec2 normal) {
    ov2_hit *hit = &state->hit;
    double distance = greater(dot(minus(point, state->path->from), state->heading), 0);
    if (!hit->found || distance < hit->distance ||
        (distance == hit->distance && dot(minus(normal, hit->normal), state->heading) < 0)) {
        *hit = (ov2_hit){true, distance, point, normal};
    }
}

/* A corner on the ray's line, of an edge that lies along it. */
static void try_corner(caster *state, ov2_vec2 corner) {
    const ray *path = state->path;
    bool rising = comes_before(path->direction.from, path->direction.to);
    ov2_vec2 end = path->direction.to;
    if (comes_before(path->from, corner) == rising &&
        (path->endless || !(rising ? comes_before(end, corner) : comes_before(corner, end)))) {
        offer(state, corner, opposite(state->heading));
    }
}

/* Only an edge that faces the ray can be the first that it meets. */
static void try_edge(caster *state, span edge) {
    const ray *path = state->path;
    span line = path->direction;
    int first = cross_sign(line.from, line.to, path->from, edge.from);
    int second = cross_sign(line.from, line.to, path->from, edge.to);
    if (first == 0 && second == 0) {
        try_corner(state, edge.from);
        try_corner(state, edge.to);
    }
    if (first <= second || first * second > 0 || orient(edge.from, edge.to, path->from) >= 0 ||
        (!path->endless && orient(edge.from, edge.to, line.to) < 0)) {
        return;
    }
    double left = fabs(cross(state->heading, minus(edge.from, path->from)));
    double right = fabs(cross(state->heading, minus(edge.to, path->from)));
    ov2_vec2 point = second == 0               ? edge.to
                     : first == 0 || left == 0 ? edge.from
                                               : between(edge.from, edge.to, left / (left + right));
    offer(state, point, unit(perpendicular(minus(edge.from, edge.to))));
}

static bool try_edges(walk *self, item_run edges, item_run unused) {
    (void)unused;
    caster *state = (caster *)self;
    for (uint32_t i = edges.begin; i < edges.end; i++) {
        span edge = edge_of(state->shape, i);
        try_edge(state, inward_side(state->shape) > 0 ? edge : (span){edge.to, edge.from});
    }
    return true;
}

/* For a path that starts outside. */
ALWAYS_INLINE bool reaches_oval(const ray *path, const oval *round) {
    return path->endless ? ov2_oval_lies_ahead(round, path->from, path->direction) &&
                               ov2_oval_reach_of_line(round, path->from, path->direction) >= 0
                         : ov2_oval_reach_of_edge(round, path->from, path->direction.to) >= 0;
}

/* For an oval that the path's line meets. */
ALWAYS_INLINE void enter_oval(caster *state, const oval *round) {
    const ray *path = state->path;
    /* Where the oval is the unit circle. */
    ov2_vec2 swapped = {round->radii.y, round->radii.x};
    ov2_vec2 along = stretched(turned_back(state->heading, round->axis), swapped);
    double aside = cross(state->heading, minus(path->from, round->center)) / length_of(along);
    aside = lesser(greater(aside, -1), 1);
    ov2_vec2 on_circle = turned((ov2_vec2){-sqrt((1 - aside) * (1 + aside)), aside}, unit(along));
    ov2_vec2 spoke = turned(stretched(on_circle, round->radii), round->axis);
    offer(state, plus(round->center, spoke),
          turned(unit(stretched(on_circle, swapped)), round->axis));
}

ov2_hit ov2_enter_oval(const oval *round, const ray *path, ov2_vec2 heading) {
    caster state;
    state.path = path;
    state.heading = heading;
    state.hit = (ov2_hit){0};
    enter_oval(&state, round);
    return state.hit;
}

/* A ray that starts outside is nearest the core where it meets it, or else abreast of a corner. */
static bool reaches_rounded(const caster *state, const rounded_simplex *shape) {
    const ray *path = state->path;
    if (!path->endless) {
        return ov2_rounded_reach_of_edge(shape, path->from, path->direction.to) >= 0;
    }
    caster at_core = *state;
    for (int i = 0; i < shape->core.count && !at_core.hit.found; i++) {
        oval disc = corner_disc(shape, i);
        if (reaches_oval(path, &disc)) {
            return true;
        }
        try_edge(&at_core, core_edge(&shape->core, i));
    }
    return at_core.hit.found;
}

/* Enters by the straight side beside an edge of the core, if the path's line does. An end of the
 * side lies on a corner's disc, so where the line misses that, the corner tells its side exactly.
 */
static void enter_side(caster *state, span edge, double radius, const bool meets_disc[2]) {
    span line = state->path->direction;
    ov2_vec2 from = state->path->from, normal = unit(perpendicular(minus(edge.from, edge.to)));
    ov2_vec2 corners[2] = {edge.from, edge.to}, ends[2];
    double aside[2];
    int sides[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = plus(corners[i], scaled(normal, radius));
        aside[i] = cross(state->heading, minus(ends[i], from));
        sides[i] =
            meets_disc[i] ? sign_of(aside[i]) : cross_sign(line.from, line.to, from, corners[i]);
    }
    if (sides[0] > sides[1]) {
        double left = fabs(aside[0]), right = fabs(aside[1]);
        offer(state, between(ends[0], ends[1], left == 0 ? 0 : left / (left + right)), normal);
    }
}

/* For a shape that the path reaches. It is convex, so the hit is where the path's line enters it.
 */
static void enter_rounded(caster *state, const rounded_simplex *shape) {
    const ray *path = state->path;
    int count = shape->core.count;
    bool meets_disc[4] = {0};
    for (int i = 0; i < count; i++) {
        oval disc = corner_disc(shape, i);
        meets_disc[i] = ov2_oval_reach_of_line(&disc, path->from, path->direction) >= 0;
        if (meets_disc[i]) {
            enter_oval(state, &disc);
        }
    }
    for (int i = 0; i < count; i++) {
        enter_side(state, core_edge(&shape->core, i), shape->radius,
                   (bool[]){meets_disc[i], meets_disc[(i + 1) % count]});
    }
    assert(state->hit.found);
    /* Rounding can slide a grazing hit along a side, and off the path. */
    ov2_hit *hit = &state->hit;
    double length = path->endless ? INFINITY : length_of(minus(path->direction.to, path->from));
    if (hit->distance > length) {
        *hit = (ov2_hit){true, length, path->direction.to, hit->normal};
    } else if (hit->distance == 0) {
        hit->point = path->from;
    }
}

/* Out of line, so that other kinds do not pay for its stack frame. */
static __attribute__((noinline)) void try_rounded(caster *state, const rounded_simplex *shape) {
    if (reaches_rounded(state, shape)) {
        enter_rounded(state, shape);
    }
}

static void try_polygon(caster *state) {
    const ray *path = state->path;
    rect all = rect_with(state->shape->box, path->from);
    ov2_vec2 beyond = plus(path->from, scaled(state->heading, length_of(minus(all.high, all.low))));
    placed_tree edges = ov2_edge_tree(state->shape);
    placed_tree track = ov2_segment_tree(path->from, path->endless ? beyond : path->direction.to);
    ov2_walk(&state->base, &edges, &track);
}

/* Its hits round differently from try_rounded's, so every ray asks it first. */
static bool cast_plainly(const figure *shape, const ray *path, ov2_hit *hit) {
    rounded_quad quad;
    return ov2_quad_of(shape, &quad) &&
           ov2_cast_at_quad(&quad, path, unit(minus(path->direction.to, path->direction.from)),
                            hit);
}

ov2_hit ov2_cast(const figure *shape, const ray *path) {
    ov2_hit plain;
    if (shape->kind == FIGURE_ROUNDED && path->endless && cast_plainly(shape, path, &plain)) {
        return plain;
    }
    if (ov2_figure_locate(shape, path->from) != OV2_OUTSIDE) {
        return (ov2_hit){.found = true, .point = path->from};
    }
    span line = path->direction;
    caster state = {{.visit = try_edges}, shape, path, .heading = unit(minus(line.to, line.from))};
    if (same_point(line.from, line.to)) {
        return state.hit;
    }
    switch (shape->kind) {
    case FIGURE_ROUND:
        if (reaches_oval(path, &shape->round)) {
            enter_oval(&state, &shape->round);
        }
        break;
    case FIGURE_ROUNDED:
        try_rounded(&state, &shape->rounded);
        break;
    case FIGURE_SMALL:
        try_edges(&state.base, (item_run){0, corner_count(shape)}, (item_run){0});
        break;
    case FIGURE_POLYGON:
        try_polygon(&state);
        break;
    }
    return state.hit;
}

static ov2_status check_and_cast(const ov2_shape *shape, const ray *path, ov2_hit *hit) {
    ov2_shape track = ov2_segment(path->from, path->endless ? path->from : path->direction.to);
    figure pair[2];
    ov2_status status = hit ? measurable_pair(shape, &track, pair) : OV2_ERROR_ARGUMENT;
    if (status == OV2_OK) {
        *hit = ov2_cast(&pair[0], path);
    }
    return status;
}

ov2_status ov2_cast_ray(const ov2_shape *shape, ov2_vec2 from, ov2_vec2 direction, ov2_hit *hit) {
    if (!is_finite_point(direction)) {
        return OV2_ERROR_NOT_FINITE;
    }
    return largest_part(direction) == 0
               ? OV2_ERROR_ARGUMENT
               : check_and_cast(shape, &(ray){from, {{0, 0}, direction}, true}, hit);
}

ov2_status ov2_cast_segment(const ov2_shape *shape, ov2_vec2 from, ov2_vec2 to, ov2_hit *hit) {
    return check_and_cast(shape, &(ray){from, {from, to}, false}, hit);
}
