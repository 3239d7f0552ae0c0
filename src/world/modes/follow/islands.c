/* One tick of least squares. Each body is drawn a little of the way home, and Hildreth's method ("A
 * Quadratic Programming Procedure", 1957) holds it back, starting from the last tick's forces.
 *
 * Bodies in touch form an island. One that has been quiet for long enough falls asleep: nothing
 * draws it, and its bodies move only to get clear. */
#include "base/union_find.h"
#include "world/modes/follow/follow.h"

enum {
    SWEEPS = 20,
    LEAST_SWEEPS = 6,
    /* Ticks of quiet after which an island sleeps if it only creeps; and whatever it does. */
    DROWSY = 24,
    SOUND_ASLEEP = 120,
    /* Work units. */
    BODY_WORK = 10,
    ROW_WORK = 3
};

static const double ROW_SWEEP_WORK = 0.6;

/* The share of the way home that a tick draws a body: among moving homes, and at most, once they
 * are quiet. More makes a moving crowd springy. */
static const double PULL = 0.08, QUIET_PULL = 0.2;

/* In sizes. The longest draw of a tick, which the skin must cover; and the shortest for an island's
 * farthest body, so that a small island arrives exactly. */
static const double LONGEST_DRAW = 0.06, SHORTEST_DRAW = 0.01;

/* In sizes a tick: too slow to notice, and as good as still. */
static const double CREEP = 0.004, STANDSTILL = 1e-5;

/* In sizes. The margin of a sleeping pair grows to this while it will not come clear. */
static const double WIDEST_MARGIN = 0.008;

/* Speeds up long chains. Nearer 2, they ring. */
static const double OVER_RELAXED = 1.3;

static island *island_of(const following *state, const follower *one) {
    return &state->islands.items[one->island];
}

static bool is_awake(const following *state, const island *group) {
    return group->quiet < SOUND_ASLEEP && state->unchanged < FOLLOW_PATIENCE;
}

static follower *free_one_of(const following *state, const near_pair *pair) {
    return &state->all.items[state->all.items[pair->a].pinned ? pair->b : pair->a];
}

static void form_islands(following *state) {
    follower *all = state->all.items;
    uint32_t *parents = state->numbers.items;
    for (uint32_t i = 0; i < state->all.count; i++) {
        parents[i] = i;
        state->islands.items[i] = (island){.quiet = LONG_AGO};
    }
    for (size_t i = 0; i < state->pairs.count; i++) {
        const near_pair *pair = &state->pairs.items[i];
        if (!all[pair->a].pinned && !all[pair->b].pinned &&
            (pair->loaded || pair->depth > -DEAD_BAND)) {
            sets_join(parents, pair->a, pair->b);
        }
    }
    for (uint32_t i = 0; i < state->all.count; i++) {
        follower *one = &all[i];
        one->island = sets_root(parents, i);
        island *group = island_of(state, one);
        if (is_pushable(one)) {
            group->quiet = one->quiet < group->quiet ? one->quiet : group->quiet;
            group->farthest =
                greater(group->farthest, largest_part(minus(one->at, one->goal)) / one->size);
        }
    }
    for (size_t i = 0; i < state->pairs.count; i++) {
        const near_pair *pair = &state->pairs.items[i];
        island_of(state, free_one_of(state, pair))->unclear |= !pair->clear;
    }
}

static bool is_near_edge(const following *state, const follower *one) {
    ov2_vec2 low = minus(one->at, one->range.low), high = minus(one->range.high, one->at);
    ov2_vec2 axes = state->solver->free_axes;
    return mover_of(state, one)->reach < INFINITY || !same_point(one->pressure, (ov2_vec2){0, 0}) ||
           (axes.x > 0 && lesser(low.x, high.x) < 2 * one->size) ||
           (axes.y > 0 && lesser(low.y, high.y) < 2 * one->size);
}

/* A body that is drawn only part of the way is made that much harder to push. So the forces are
 * those of the true problem whatever the share, and stay good when it changes. */
static void draw_home(following *state, follower *one, const island *group) {
    ov2_vec2 way = minus(one->goal, one->at);
    double haste = state->hurry > 0 ? 1 : lesser((double)group->quiet / DROWSY, 1);
    double share = PULL + (QUIET_PULL - PULL) * haste * haste;
    share = group->farthest > SHORTEST_DRAW ? greater(share, SHORTEST_DRAW / group->farthest) : 1;
    double longest = LONGEST_DRAW * (1 + haste) * one->size, distance = length_of(way);
    share = share * distance > longest ? longest / distance : share;
    one->mobility = share / one->weight;
    one->at = share == 1 ? one->goal : plus(one->at, scaled(way, share));
}

/* Returns whether any body may move. */
static bool start_bodies(following *state) {
    bool any = false;
    state->edged.count = 0;
    for (uint32_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        const island *group = island_of(state, one);
        one->before = one->at;
        one->mobility = 0;
        if (!is_pushable(one) || !(is_awake(state, group) || group->unclear)) {
            continue;
        }
        any = true;
        if (is_awake(state, group)) {
            one->wants_spot |= group->quiet == 0;
            draw_home(state, one, group);
        } else {
            one->mobility = 1 / one->weight;
        }
        if (state->solver->bounded && is_near_edge(state, one)) {
            state->edged.items[state->edged.count++] = i;
        }
    }
    return any;
}

/* How far apart a plane is to keep its bodies. Those that are clear at their goals may go there,
 * and sleeping ones that are clear need no more room than they have. */
static double limit_for(const following *state, const near_pair *pair, const pair_plane *plane,
                        bool awake) {
    const follower *a = &state->all.items[pair->a], *b = &state->all.items[pair->b];
    double grid = greater(mover_of(state, a)->grid, mover_of(state, b)->grid);
    double share =
        awake ? FOLLOW_MARGIN : lesser(FOLLOW_MARGIN * (1 + pair->strain), WIDEST_MARGIN);
    double margin = greater(share * lesser(a->size, b->size), 3 * grid);
    if (is_locked(state->solver)) {
        margin *= fabs(dot(plane->normal, state->solver->free_axes));
    }
    double content =
        dot(plane->normal, awake ? minus(a->goal, b->goal) : minus(a->before, b->before));
    bool is_content =
        awake ? content >= plane->limit - (pair->clear ? margin / 8 : 0) : pair->clear;
    return is_content ? lesser(plane->limit + margin, content) : plane->limit + margin;
}

ALWAYS_INLINE void apply_row(const solver_row *row, double force) {
    row->a->at = plus(row->a->at, scaled(row->move_a, force));
    row->b->at = minus(row->b->at, scaled(row->move_b, force));
}

static void make_rows(following *state) {
    state->rows.count = 0;
    for (size_t i = 0; i < state->pairs.count; i++) {
        const near_pair *pair = &state->pairs.items[i];
        follower *a = &state->all.items[pair->a], *b = &state->all.items[pair->b];
        bool awake = (!a->pinned && is_awake(state, island_of(state, a))) ||
                     (!b->pinned && is_awake(state, island_of(state, b)));
        for (size_t k = 0; k < pair->plane_count && a->mobility + b->mobility > 0; k++) {
            pair_plane *plane = &state->planes.items[pair->first_plane + k];
            ov2_vec2 along = stretched(plane->normal, state->solver->free_axes);
            if (dot(along, along) < 1e-12) {
                plane->force = 0;
                continue;
            }
            solver_row *row = &state->rows.items[state->rows.count++];
            *row = (solver_row){a,
                                b,
                                plane->normal,
                                scaled(along, a->mobility),
                                scaled(along, b->mobility),
                                limit_for(state, pair, plane, awake),
                                awake ? plane->force : 0,
                                1 / ((a->mobility + b->mobility) * dot(along, along)),
                                awake ? plane : NULL};
            apply_row(row, row->force);
        }
    }
}

/* The edge of a range pushes back as a plane does. A sleeping body keeps its force for later. */
static void press_on_edges(following *state, bool starting) {
    for (size_t i = 0; i < state->edged.count; i++) {
        follower *one = &state->all.items[state->edged.items[i]];
        if (!is_awake(state, island_of(state, one))) {
            one->at = within_range(state, one, one->at);
        } else if (starting) {
            one->at = plus(one->at, scaled(one->pressure, one->mobility));
        } else {
            ov2_vec2 unpressed = minus(one->at, scaled(one->pressure, one->mobility));
            one->at = within_range(state, one, unpressed);
            one->pressure = stretched(scaled(minus(one->at, unpressed), 1 / one->mobility),
                                      state->solver->free_axes);
        }
    }
}

static void sweep_rows(following *state) {
    int sweeps = (int)greater(SWEEPS * lesser(state->effort, 1), LEAST_SWEEPS);
    solver_row *rows = state->rows.items;
    press_on_edges(state, true);
    for (int sweep = 0; sweep < sweeps; sweep++) {
        /* The first and last are not overdone, which leaves a lone pair exactly right. */
        double rate = sweep > 0 && sweep + 1 < sweeps ? OVER_RELAXED : 1;
        for (size_t i = 0; i < state->rows.count; i++) {
            solver_row *row = &rows[i];
            double shortfall = row->limit - dot(row->normal, minus(row->a->at, row->b->at));
            if (shortfall > 0 || row->force > 0) {
                double change = greater(rate * shortfall * row->stiffness, -row->force);
                row->force += change;
                apply_row(row, change);
            }
        }
        press_on_edges(state, false);
    }
    for (size_t i = 0; i < state->rows.count; i++) {
        if (rows[i].plane) {
            rows[i].plane->force = rows[i].force;
        }
    }
    state->credit -= ROW_WORK * (double)state->rows.count +
                     ROW_SWEEP_WORK * sweeps * (double)(state->rows.count + 2 * state->edged.count);
}

static void finish_bodies(following *state) {
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        if (one->mobility > 0) {
            /* Forces that cancel may leave a rounding error. */
            bool home = largest_part(minus(one->at, one->goal)) < mover_of(state, one)->grid / 2;
            one->at = home ? one->goal : within_range(state, one, one->at);
            island *group = island_of(state, one);
            group->fastest =
                greater(group->fastest, largest_part(minus(one->at, one->before)) / one->size);
        }
    }
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        const island *group = island_of(state, one);
        bool sleeps = group->quiet >= SOUND_ASLEEP ||
                      (group->fastest < STANDSTILL && (group->farthest == 0 || group->quiet > 1)) ||
                      (group->quiet >= DROWSY && group->fastest < CREEP);
        bool travels = group->quiet >= DROWSY && group->fastest > LONGEST_DRAW;
        one->quiet = sleeps ? SOUND_ASLEEP : group->quiet + !travels;
    }
}

/* In sizes. A waking pair that is left deeper than this is under strain. */
static const double STRAINED = 0.03;

static void note_strain(following *state) {
    for (size_t i = 0; i < state->all.count; i++) {
        state->all.items[i].load = 0;
    }
    for (size_t i = 0; i < state->pairs.count; i++) {
        near_pair *pair = &state->pairs.items[i];
        follower *a = &state->all.items[pair->a], *b = &state->all.items[pair->b];
        double depth = -INFINITY;
        pair->loaded = false;
        for (size_t k = 0; k < pair->plane_count; k++) {
            const pair_plane *plane = &state->planes.items[pair->first_plane + k];
            depth = greater(depth, plane->limit - dot(plane->normal, minus(a->at, b->at)));
            pair->loaded |= plane->force > 0;
            a->load += plane->force;
            b->load += plane->force;
        }
        depth /= lesser(a->size, b->size);
        bool awake = is_awake(state, island_of(state, free_one_of(state, pair)));
        bool still = a->still > 0 && b->still > 0;
        bool strained =
            !pair->clear && (awake ? depth > STRAINED || (still && pair->depth > STRAINED)
                                   : depth > 0 || (still && pair->depth > -INFINITY));
        pair->strain = strained ? pair->strain + 1 : awake ? 0 : pair->strain - (pair->strain > 0);
        pair->depth = depth;
    }
}

bool ov2_solve_islands(following *state) {
    size_t count = state->all.count;
    if (!MAKE_ROOM(state, islands, count) || !MAKE_ROOM(state, edged, count) ||
        !MAKE_ROOM(state, rows, state->planes.capacity)) {
        return false;
    }
    form_islands(state);
    state->credit -= BODY_WORK * (double)count;
    if (!start_bodies(state)) {
        return true;
    }
    make_rows(state);
    sweep_rows(state);
    if (is_locked(state->solver)) {
        ov2_part_stacks(state);
    }
    finish_bodies(state);
    note_strain(state);
    bool none_moved = true;
    for (size_t i = 0; i < count; i++) {
        const follower *one = &state->all.items[i];
        none_moved &=
            same_point(one->at, one->before) && (!is_pushable(one) || one->quiet >= SOUND_ASLEEP);
    }
    return none_moved;
}
