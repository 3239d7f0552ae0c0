/* Gives each near pair the planes that keep it apart. A pair keeps its side and its force from tick
 * to tick, which is what makes a crowd calm. */
#include "world/modes/follow/follow.h"
#include "world/solver/constraints.h"

enum {
    /* Work units. */
    BOX_PAIR_WORK = 4,
    PIECE_PAIR_WORK = 90
};

/* In sizes. Pieces this near get a plane. */
static const double PIECE_REACH = 0.2;

/* In sizes. Planes are taken again after a move of this length. It is less than PIECE_REACH, so
 * pieces with no plane are still apart. */
static const double REMEASURE = 0.02;

/* On a locked axis, the least share of a pushing normal that lies along it. Less would turn a
 * slight overlap into a long move. */
static const double LEAST_SLOPE = 0.25;

/* The longest sidestep, as a share of the overlap of two boxes that are level, and of a size. Near
 * 1, any pair could take one, and the crowd would boil. */
static const double SIDESTEP = 0.7;

/* In sizes: how far from home a body's load would hold it. One under more is deep in a crowd, where
 * a sidestep shoves many. */
static const double SIDESTEP_LOAD = 5;

/* In sizes. Once homes have stopped, a change this small still wakes their bodies. */
static const double FINE_BAND = 0.004;

static double tiny_between(const following *state, const follower *a, const follower *b) {
    return greater(mover_of(state, a)->tiny, mover_of(state, b)->tiny);
}

bool ov2_followers_clear(following *state, const follower *a, ov2_vec2 at, const follower *b) {
    layout *solver = state->solver;
    solver->at.items[a->slot] = at;
    solver->at.items[b->slot] = b->at;
    /* In one order, so that rounding gives one answer. */
    neighbours pair = ov2_pair_of(solver, (a < b ? a : b)->slot, (a < b ? b : a)->slot);
    state->credit -= a->is_upright && b->is_upright ? BOX_PAIR_WORK : 2 * PIECE_PAIR_WORK;
    return ov2_is_clear(solver, &pair);
}

typedef struct measuring {
    piece_walk base;
    following *state;
    const follower *a, *b;
    const pair_plane *old;
    size_t old_count;
    ov2_vec2 offset, middle, slack; /* the last is how far apart the boxes are, beyond the gap */
    double size;
    separation deepest;
} measuring;

static void add_plane(measuring *work, uint64_t pieces, ov2_vec2 normal, double limit) {
    double force = 0;
    for (size_t i = 0; i < work->old_count; i++) {
        if (work->old[i].pieces == pieces && dot(work->old[i].normal, normal) > 0.5) {
            force = work->old[i].force;
        }
    }
    APPEND(work->state, planes, (pair_plane){normal, limit, force, pieces});
}

/* 1 if A belongs on the high side of B. On one spot, the later follower does. */
static double side_along(const measuring *work, int axis) {
    if (is_locked(work->state->solver)) {
        return work->a->rank > work->b->rank ? 1 : -1;
    }
    double lead = coordinate(minus(work->offset, work->middle), axis);
    return lead > 0 ? 1 : -1;
}

/* Whether a body on a locked axis passes the other by. Lanes that only touch count, if that is
 * beyond doubt. */
static bool are_in_other_lanes(const measuring *work, int across) {
    const follower *a = work->a, *b = work->b;
    double slack = coordinate(work->slack, across), tiny = tiny_between(work->state, a, b);
    if (slack > tiny || slack < -tiny || !a->is_upright || !b->is_upright) {
        return slack > tiny;
    }
    rect first = ov2_upright_box_at(solid_of(work->state, a), a->at);
    rect second = ov2_upright_box_at(solid_of(work->state, b), b->at);
    double apart = greater(coordinate(minus(first.low, second.high), across),
                           coordinate(minus(second.low, first.high), across));
    double gap = work->state->solver->gap;
    return apart >= gap || gap > tiny;
}

/* How far the goals are from having the pair clear along an axis, on the side that it is on. */
static double shortfall_at_goals(const measuring *work, int axis) {
    double lead = coordinate(minus(work->offset, work->middle), axis);
    double wanted = coordinate(minus(minus(work->a->goal, work->b->goal), work->middle), axis);
    return greater(fabs(lead) - coordinate(work->slack, axis) - side_along(work, axis) * wanted, 0);
}

static bool is_pressed_hard(const follower *one) {
    return one->load > SIDESTEP_LOAD * one->size * one->weight;
}

/* Boxes that snag by their corners step aside, and slide past. It goes by their goals and not by
 * forces, so it is never undone while those stand. */
static bool should_sidestep(const measuring *work, int axis) {
    double gain = shortfall_at_goals(work, axis) - shortfall_at_goals(work, !axis);
    double overlap = -coordinate(work->slack, !axis);
    double full = fabs(coordinate(minus(work->offset, work->middle), !axis)) + overlap;
    return !is_pressed_hard(work->a) && !is_pressed_hard(work->b) &&
           (work->a->quiet < STOPPED || work->b->quiet < STOPPED) &&
           overlap < gain - DEAD_BAND * work->size && overlap < SIDESTEP * lesser(full, work->size);
}

static void measure_boxes(measuring *work) {
    const layout *solver = work->state->solver;
    ov2_vec2 slack = work->slack, lead = minus(work->offset, work->middle);
    int axis = is_locked(solver) ? solver->free_axes.y > 0 : slack.y >= slack.x;
    double side = side_along(work, axis);
    bool loaded = work->old_count > 0 && work->old->force > 0;
    /* Corner to corner, clearance is measured on the slant; but that would wedge a loaded pair. */
    double corner = corner_of_pair(solver, work->a->slot, work->b->slot);
    if (is_corner_to_corner(slack, corner) && !solver->keep_order && !loaded) {
        ov2_vec2 apart = plus(slack, (ov2_vec2){corner, corner}), normal = unit(apart);
        normal = (ov2_vec2){copysign(normal.x, lead.x), copysign(normal.y, lead.y)};
        double beyond = length_of(apart) - corner;
        if (!is_locked(solver) || beyond > 0) {
            add_plane(work, 0, normal, dot(normal, work->offset) - beyond);
            return;
        }
    }
    /* A loaded pair changes axis only once it is clear along the other. */
    if (loaded && greater(slack.x, slack.y) < 0 && !is_locked(solver) &&
        dot(work->old->normal, lead) > 0) {
        axis = fabs(work->old->normal.y) > fabs(work->old->normal.x);
        axis = should_sidestep(work, axis) ? !axis : axis;
        side = side_along(work, axis);
    }
    rect blocked = blocked_offsets(work->state, work->a, work->b);
    add_plane(work, 0, axis ? (ov2_vec2){0, side} : (ov2_vec2){side, 0},
              side * coordinate(side > 0 ? blocked.high : blocked.low, axis));
}

static bool measure_pieces(piece_walk *self, const convex_pair *pair, uint64_t pieces) {
    measuring *work = (measuring *)self;
    const layout *solver = work->state->solver;
    work->state->credit -= PIECE_PAIR_WORK;
    separation found = ov2_separation(pair, -self->base.reach);
    if (found.depth <= -self->base.reach) {
        return true;
    }
    if (is_locked(solver) && found.depth > 0 &&
        fabs(dot(found.normal, solver->free_axes)) < LEAST_SLOPE) {
        double side = side_along(work, solver->free_axes.y > 0);
        found.normal =
            unit(plus(stretched(found.normal, minus((ov2_vec2){1, 1}, solver->free_axes)),
                      scaled(solver->free_axes, side * LEAST_SLOPE)));
        found.depth = dot(ov2_clearing_move(pair, found.normal), found.normal);
    }
    add_plane(work, pieces, found.normal, found.depth + dot(found.normal, pair->shift));
    work->deepest = found.depth > work->deepest.depth ? found : work->deepest;
    return true;
}

/* Pieces that are deep in each other disagree on the way out. Shapes of like size then leave by
 * their hulls; a small one in a large one goes by its deepest piece. */
static void untangle(measuring *work, size_t first) {
    following *state = work->state;
    pair_plane *planes = state->planes.items;
    ov2_vec2 way = stretched(work->deepest.normal, state->solver->free_axes);
    size_t kept = first;
    for (size_t i = first; i < state->planes.count; i++) {
        if (dot(planes[i].normal, way) > -0.1 * length_of(way)) {
            planes[kept++] = planes[i];
        }
    }
    bool tangled = kept < state->planes.count;
    state->planes.count = kept;
    if (tangled && greater(work->a->size, work->b->size) < 2 * work->size) {
        convex_pair hulls = hulls_of(work->base.a, work->base.b, work->base.tolerance);
        hulls.shift = work->offset;
        hulls.gap = work->base.gap;
        state->planes.count = first;
        measure_pieces(&work->base, &hulls, UINT64_MAX);
    }
}

static void measure_figures(measuring *work) {
    following *state = work->state;
    double grid = greater(mover_of(state, work->a)->grid, mover_of(state, work->b)->grid);
    work->base = (piece_walk){{.reach = PIECE_REACH * work->size + grid, .shift = work->offset},
                              &solid_of(state, work->a)->shape,
                              &solid_of(state, work->b)->shape,
                              state->solver->gap,
                              greater(grid, FOLLOW_MARGIN * work->size) / 16,
                              measure_pieces};
    work->deepest.depth = 0;
    size_t first = state->planes.count;
    ov2_walk_pieces(&work->base);
    if (work->deepest.depth > 0.1 * work->size && state->planes.count > first + 1) {
        untangle(work, first);
    }
}

static double depth_of(const pair_plane *planes, size_t count, ov2_vec2 offset) {
    double depth = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        depth = greater(depth, planes[i].limit - dot(planes[i].normal, offset));
    }
    return depth;
}

/* Returns false if the planes are out of date, and there was no credit to take them again. */
static bool take_planes(measuring *work, near_pair *pair, double floor) {
    following *state = work->state;
    const layout *solver = state->solver;
    if ((is_locked(solver) && are_in_other_lanes(work, solver->free_axes.y == 0))) {
        pair->measured = false;
        return true;
    }
    if ((work->a->is_upright && work->b->is_upright) || is_out_of_order(state, work->a, work->b)) {
        pair->measured = false;
        measure_boxes(work);
        return true;
    }
    double moved = largest_part(minus(work->offset, pair->measured_at));
    bool current = pair->measured && moved <= REMEASURE * work->size &&
                   (moved == 0 || depth_of(work->old, work->old_count, work->offset) < 0);
    if (current || state->credit < floor) {
        for (size_t i = 0; i < work->old_count; i++) {
            APPEND(state, planes, work->old[i]);
        }
        return current;
    }
    measure_figures(work);
    pair->measured = true;
    pair->measured_at = work->offset;
    return true;
}

/* Wakes a pair that is in touch once its goals have moved against each other. */
static void watch_goals(near_pair *pair, follower *a, follower *b, double size) {
    ov2_vec2 apart = minus(a->goal, b->goal);
    bool stopped = a->still >= STOPPED && b->still >= STOPPED;
    if (!pair->loaded && pair->depth < -DEAD_BAND) {
        pair->noted = apart;
    } else if (largest_part(minus(apart, pair->noted)) > (stopped ? FINE_BAND : DEAD_BAND) * size ||
               pair->depth > DEAD_BAND) {
        pair->noted = apart;
        wake(a);
        wake(b);
    }
}

/* Returns false if it had to be put off. */
static bool measure_pair(following *state, near_pair *pair, double floor) {
    follower *a = &state->all.items[pair->a], *b = &state->all.items[pair->b];
    measuring work; /* an initialiser would clear the walk too, which boxes never use */
    rect blocked = blocked_offsets(state, a, b);
    work.state = state;
    work.a = a;
    work.b = b;
    work.old_count = pair->plane_count;
    work.old = pair->plane_count ? state->old_planes.items + pair->first_plane : NULL;
    work.offset = minus(a->at, b->at);
    work.middle = rect_center(blocked);
    work.slack = (ov2_vec2){greater(blocked.low.x - work.offset.x, work.offset.x - blocked.high.x),
                            greater(blocked.low.y - work.offset.y, work.offset.y - blocked.high.y)};
    work.size = lesser(a->size, b->size);
    pair->measured &= !a->reshaped && !b->reshaped;
    pair->first_plane = (uint32_t)state->planes.count;
    bool current = take_planes(&work, pair, floor);
    pair->plane_count = (uint32_t)state->planes.count - pair->first_plane;
    double depth = pair->plane_count ? depth_of(state->planes.items + pair->first_plane,
                                                pair->plane_count, work.offset)
                                     : -INFINITY;
    pair->depth = depth / work.size;
    pair->loaded &= pair->plane_count > 0;
    double grid = greater(mover_of(state, a)->grid, mover_of(state, b)->grid);
    pair->clear = current && (depth < -2 * tiny_between(state, a, b) ||
                              (depth < greater(grid, FOLLOW_MARGIN * work.size / 8) &&
                               ov2_followers_clear(state, a, a->at, b)));
    watch_goals(pair, a, b, work.size);
    return current;
}

bool ov2_measure_pairs(following *state) {
    pair_plane_list spare = state->old_planes;
    state->old_planes = state->planes;
    state->planes = spare;
    state->planes.count = 0;
    size_t count = state->pairs.count, start = state->next_pair;
    /* This is not optional work, so it may go into debt. */
    double floor = lesser(state->credit, 0) - state->allowance * state->effort / 2;
    bool all_clear = true, all_current = true;
    for (size_t i = 0; i < count && !state->solver->out_of_memory; i++) {
        size_t number = (start + i) % count;
        if (!measure_pair(state, &state->pairs.items[number], floor) && all_current) {
            all_current = false;
            state->next_pair = number;
        }
        all_clear &= state->pairs.items[number].clear;
    }
    for (size_t i = 0; i < state->all.count; i++) {
        state->all.items[i].reshaped = state->all.items[i].displaced = false;
    }
    state->credit -= BOX_PAIR_WORK * (double)count;
    return all_clear;
}
