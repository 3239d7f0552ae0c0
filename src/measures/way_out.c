#include "measures/way_out.h"

#include "base/angle.h"
#include "measures/regions.h"

enum {
    MOST_REGIONS = 96,
    PAIRS_COMPARED = 6,
    DIRECTIONS = 64
};

/* Moves are from the query's shift. */
typedef struct escape {
    const figure *a, *b;
    const way_out_query *query;
    size_t tried;
    blocker found;
    ov2_vec2 best;
    double best_length;
} escape;

static bool is_blocked(escape *state, ov2_vec2 move, int wanted) {
    clearance room = state->query->room;
    state->found.deepest.depth = least_depth(room);
    state->tried += 1 + ov2_find_blocker(state->a, state->b, plus(state->query->shift, move), room,
                                         wanted, &state->found);
    return state->found.deepest.depth > least_depth(room);
}

static bool is_locked(const way_out_query *query) {
    return query->only_along.x != 0 || query->only_along.y != 0;
}

/* Returns a length that no working move is shorter than. */
static double search_regions(escape *state) {
    const way_out_query *query = state->query;
    double margin = query->room.margin;
    region pool[MOST_REGIONS], next;
    region_queue queue = {pool, .capacity = MOST_REGIONS};
    ov2_vec2 far =
        scaled(is_locked(query) ? query->only_along : (ov2_vec2){1, 1}, state->best_length);
    ov2_start_regions(&queue, (rect){opposite(far), far}, state->best_length - fabs(margin));
    while (ov2_take_region(&queue, &next)) {
        /* Round a corner that is at a circle's center, all moves tie, and the proof would not end.
         */
        bool nearly_done = next.distance > state->best_length * (1 - 0x1p-14);
        if (state->tried > (nearly_done ? query->effort / 16 : query->effort)) {
            return lesser(next.distance, queue.dropped);
        }
        ov2_vec2 move = next.nearest;
        if (is_blocked(state, move, PAIRS_COMPARED)) {
            half_plane sides[MOST_SIDES];
            parting blocked = state->found.deepest;
            ov2_cut_region(&queue, &next, sides, ov2_enclose(&state->found, margin, move, sides));
            move = plus(move, scaled(blocked.normal, blocked.depth + margin));
            if (is_locked(query) || length_of(move) >= state->best_length ||
                is_blocked(state, move, 1)) {
                continue;
            }
        }
        state->best = move;
        state->best_length = length_of(move);
        queue.limit = state->best_length - fabs(margin);
    }
    return lesser(state->best_length, queue.dropped);
}

/* Looks along a unit vector for a working move that beats the best, and shortens it by halving. */
static void march(escape *state, ov2_vec2 direction, double from) {
    double blocked = from, clear = state->best_length * 0.995;
    for (int step = 1; step <= 4; step++) {
        double length = from + (clear - from) * step / 4;
        if (!is_blocked(state, scaled(direction, length), 1)) {
            while (length - blocked > 0.001 * length) {
                double middle = (blocked + length) / 2;
                *(is_blocked(state, scaled(direction, middle), 1) ? &blocked : &length) = middle;
            }
            state->best = scaled(direction, length);
            state->best_length = length;
            return;
        }
        blocked = length;
    }
}

/* All round, and then ever closer around the best. */
static void sample_directions(escape *state, double least) {
    least = greater(least, fabs(state->query->room.margin));
    for (int i = 0; i < DIRECTIONS && least < 0.99 * state->best_length; i++) {
        march(state, ov2_direction(i * 25 * 360.0 / DIRECTIONS), least);
    }
    for (int i = 0; i < 10 && least < 0.99 * state->best_length; i++) {
        double degrees = (i % 2 ? 180.0 : -180.0) / DIRECTIONS / (1 << i / 2);
        march(state, turned(unit(state->best), ov2_direction(degrees)), least);
    }
}

/* A move that parts the hulls, for a start. */
static void leave_hull(escape *state) {
    const way_out_query *query = state->query;
    convex_pair hulls = hulls_of(state->a, state->b, fabs(query->room.margin) / 8);
    hulls.shift = query->shift;
    hulls.gap = query->room.gap;
    parting outside = {query->only_along, .depth = INFINITY};
    for (int sign = -1; sign < 2 && is_locked(query); sign += 2) {
        ov2_vec2 normal = scaled(query->only_along, sign);
        double depth = dot(ov2_clearing_move(&hulls, normal), normal);
        outside = depth < outside.depth ? (parting){normal, .depth = depth} : outside;
    }
    outside = is_locked(query) ? outside : ov2_part(&hulls, -INFINITY);
    state->best_length = greater(outside.depth + query->room.margin, 0);
    state->best = scaled(outside.normal, state->best_length);
}

ov2_vec2 ov2_way_out(const figure *a, const figure *b, const way_out_query *query) {
    escape state = {a, b, .query = query};
    leave_hull(&state);
    double least = search_regions(&state);
    if (!is_locked(query)) {
        sample_directions(&state, least);
    }
    return state.best;
}
