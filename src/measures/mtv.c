#include "measures/mtv.h"

#include "base/angle.h"
#include "measures/move_cells.h"

enum {
    MOST_MOVE_CELLS = 96,
    PAIRS_COMPARED = 6,
    DIRECTIONS = 64
};

/* Moves are from the query's shift. */
typedef struct mtv_search {
    const figure *a, *b;
    const mtv_query *query;
    size_t tried;
    blocker found;
    ov2_vec2 best;
    double best_length;
} mtv_search;

static bool is_blocked(mtv_search *state, ov2_vec2 move, int wanted) {
    clearance room = state->query->room;
    state->found.deepest.depth = least_depth(room);
    state->tried += 1 + ov2_find_blocker(state->a, state->b, plus(state->query->shift, move), room,
                                         wanted, &state->found);
    return state->found.deepest.depth > least_depth(room);
}

static bool is_locked(const mtv_query *query) {
    return query->only_along.x != 0 || query->only_along.y != 0;
}

/* Returns a length that no working move is shorter than. */
static double search_move_cells(mtv_search *state) {
    const mtv_query *query = state->query;
    double margin = query->room.margin;
    move_cell pool[MOST_MOVE_CELLS], next;
    move_cell_queue queue = {pool, .capacity = MOST_MOVE_CELLS};
    ov2_vec2 far =
        scaled(is_locked(query) ? query->only_along : (ov2_vec2){1, 1}, state->best_length);
    ov2_start_move_cells(&queue, (rect){opposite(far), far}, state->best_length - fabs(margin));
    while (ov2_take_move_cell(&queue, &next)) {
        /* Where a corner is at a circle's center, all moves tie, and the search would never prove
         * one the shortest. */
        bool nearly_done = next.distance > state->best_length * (1 - 0x1p-14);
        if (state->tried > (nearly_done ? query->effort / 16 : query->effort)) {
            return lesser(next.distance, queue.dropped);
        }
        ov2_vec2 move = next.nearest;
        if (is_blocked(state, move, PAIRS_COMPARED)) {
            half_plane sides[MOST_SIDES];
            separation blocked = state->found.deepest;
            ov2_cut_move_cell(&queue, &next, sides,
                              ov2_enclose(&state->found, margin, move, sides));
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
static void march(mtv_search *state, ov2_vec2 direction, double from) {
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

/* Tries directions all round, and then ever closer to the best one. */
static void sample_directions(mtv_search *state, double least) {
    least = greater(least, fabs(state->query->room.margin));
    for (int i = 0; i < DIRECTIONS && least < 0.99 * state->best_length; i++) {
        march(state, ov2_direction(i * 25 * 360.0 / DIRECTIONS), least);
    }
    for (int i = 0; i < 10 && least < 0.99 * state->best_length; i++) {
        double degrees = (i % 2 ? 180.0 : -180.0) / DIRECTIONS / (1 << i / 2);
        march(state, turned(unit(state->best), ov2_direction(degrees)), least);
    }
}

/* Starts the search with a move that parts the convex hulls, which always works. */
static void leave_hull(mtv_search *state) {
    const mtv_query *query = state->query;
    convex_pair hulls = hulls_of(state->a, state->b, fabs(query->room.margin) / 8);
    hulls.shift = query->shift;
    hulls.gap = query->room.gap;
    separation outside = {query->only_along, .depth = INFINITY};
    for (int sign = -1; sign < 2 && is_locked(query); sign += 2) {
        ov2_vec2 normal = scaled(query->only_along, sign);
        double depth = dot(ov2_clearing_move(&hulls, normal), normal);
        outside = depth < outside.depth ? (separation){normal, .depth = depth} : outside;
    }
    outside = is_locked(query) ? outside : ov2_separation(&hulls, -INFINITY);
    state->best_length = greater(outside.depth + query->room.margin, 0);
    state->best = scaled(outside.normal, state->best_length);
}

ov2_vec2 ov2_minimum_translation(const figure *a, const figure *b, const mtv_query *query) {
    assert(ov2_piece_count(a) > 0 && ov2_piece_count(b) > 0);
    assert(query->only_along.x == 0 || query->only_along.y == 0);
    mtv_search state = {a, b, .query = query};
    leave_hull(&state);
    double least = search_move_cells(&state);
    if (!is_locked(query)) {
        sample_directions(&state, least);
    }
    return state.best;
}
