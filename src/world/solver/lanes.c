/* Sweeps across the lanes, to find which bodies can meet and how far apart they must be. */
#include "world/solver/constraints.h"
#include "world/solver/rank_set.h"
#include "world/solver/stack.h"

/* Empty rows that are kept between two homes. A far home must not make the rows countless. */
static const double MOST_EMPTY_ROWS = 32;

/* Convex pieces to climb past, before a pair settles for clear boxes. */
static const int MOST_CLIMBS = 200;

void ov2_sort_lane_ends(stacking *work) {
    layout *state = work->state;
    for (uint32_t rank = 0; rank < work->count; rank++) {
        uint32_t slot = work->bodies[rank].slot;
        const mover *one = &state->movers.items[slot];
        rect box = rect_moved(one->box, state->motions.items[slot].home);
        double start = coordinate(box.low, !work->axis);
        double end = coordinate(box.high, !work->axis) + greater(state->gap - one->tiny / 2, 0);
        /* Lanes that only touch do not meet, so ends sort first; but never a body's own. */
        work->lane_ends[2 * (size_t)rank] = (sort_entry){start, 1, rank};
        work->lane_ends[2 * (size_t)rank + 1] = (sort_entry){end, end > start ? 0 : 2, rank};
    }
    ov2_sort_entries(state, work->lane_ends, 2 * work->count);
}

static const mover *mover_ranked(const stacking *work, size_t rank) {
    return &work->state->movers.items[work->bodies[rank].slot];
}

/* Stops at a body like itself, whose own spacings keep the rest away. */
static void list_lane_mates(stacking *work, const rank_set *open, uint32_t rank, bool upward) {
    const mover *self = mover_ranked(work, rank);
    for (size_t next = rank; (next = next_rank(open, next, upward)) != SIZE_MAX;) {
        const mover *other = mover_ranked(work, next);
        if (layers_meet(self, other) && !(is_pinned(self) && is_pinned(other))) {
            uint64_t key = upward ? make_key((uint32_t)next, rank) : make_key(rank, (uint32_t)next);
            work->state->out_of_memory |= !PUSH(&work->state->scratch, &work->pairs, key);
            if (!is_pinned(other) && other->layer == self->layer && other->mask == self->mask) {
                return;
            }
        }
    }
}

static neighbours neighbours_of(const stacking *work, const spacing *pair) {
    return ov2_pair_of(work->state, work->bodies[pair->upper].slot, work->bodies[pair->lower].slot);
}

double ov2_box_spacing(const stacking *work, const spacing *pair) {
    neighbours near = neighbours_of(work, pair);
    return coordinate(plus(near.middle, near.half), work->axis);
}

static ov2_vec2 offset_at_home(const layout *state, const neighbours *near) {
    return minus(state->motions.items[near->a].home, state->motions.items[near->b].home);
}

/* Leaves one overlap of convex pieces after another. */
static double climb_clear(const stacking *work, const neighbours *near, double from, double most) {
    layout *state = work->state;
    clearance room = {state->gap, grid_of(state, near->a, near->b)};
    ov2_vec2 offset = offset_at_home(state, near);
    for (int climb = 0; climb < MOST_CLIMBS && from < most; climb++) {
        *(work->axis ? &offset.y : &offset.x) = from;
        blocker found = {.deepest.depth = least_depth(room)};
        state->constraint_work +=
            ov2_find_blocker(&state->solids.items[near->a].shape,
                             &state->solids.items[near->b].shape, offset, room, 1, &found);
        if (found.deepest.depth <= least_depth(room)) {
            return from;
        }
        half_plane sides[MOST_SIDES];
        double rise = INFINITY;
        for (int i = ov2_enclose(&found, room.margin, (ov2_vec2){0, 0}, sides); i-- > 0;) {
            double slope = coordinate(sides[i].normal, work->axis);
            rise = slope > 0 ? lesser(rise, sides[i].height / slope) : rise;
        }
        /* Where they only graze, no polygon may enclose the move. */
        double least_rise = room.margin * (1 + climb * climb);
        from += rise < INFINITY ? greater(rise, least_rise) : least_rise;
    }
    return most;
}

double ov2_clear_spacing(const stacking *work, const spacing *pair, double from) {
    const layout *state = work->state;
    neighbours near = neighbours_of(work, pair);
    double most = ov2_box_spacing(work, pair), corner = corner_of_pair(state, near.a, near.b);
    if (!are_upright(state, near.a, near.b)) {
        return climb_clear(work, &near, from, most + grid_of(state, near.a, near.b));
    }
    /* Corner to corner, the clearance is measured on the slant. */
    double aside = fabs(coordinate(minus(offset_at_home(state, &near), near.middle), !work->axis)) -
                   (coordinate(near.half, !work->axis) - corner);
    return aside > 0 && aside < corner ? most - corner + sqrt(corner * corner - aside * aside)
                                       : most;
}

static bool is_clear_at_home(layout *state, const neighbours *near) {
    ov2_vec2 *at = state->at.items, a = at[near->a], b = at[near->b];
    at[near->a] = state->motions.items[near->a].home;
    at[near->b] = state->motions.items[near->b].home;
    bool clear = ov2_is_clear(state, near);
    at[near->a] = a;
    at[near->b] = b;
    return clear;
}

/* The middles of their boxes keep their order. A pair that touches at home may stay there. */
static spacing new_spacing(const stacking *work, uint64_t key) {
    spacing made = {key_member(key), key_group(key), 0};
    neighbours near = neighbours_of(work, &made);
    made.least = ov2_clear_spacing(work, &made, coordinate(near.middle, work->axis));
    double at_home = coordinate(offset_at_home(work->state, &near), work->axis);
    if (at_home < made.least && at_home > made.least - 4 * grid_of(work->state, near.a, near.b) &&
        is_clear_at_home(work->state, &near)) {
        made.least = at_home;
    }
    return made;
}

/* A spacing that is known is kept, since it may have been costly to find, or raised since. */
static void merge_spacings(stacking *work) {
    layout *state = work->state;
    spacing_list old = work->spacings, merged = {0};
    state->out_of_memory |= !ov2_sort_keys(&state->scratch, &work->pairs) ||
                            !RESERVE(&state->scratch, &merged, old.count + work->pairs.count);
    for (size_t i = 0, k = 0; !state->out_of_memory && (i < old.count || k < work->pairs.count);) {
        uint64_t known =
            i < old.count ? make_key(old.items[i].upper, old.items[i].lower) : UINT64_MAX;
        uint64_t listed = k < work->pairs.count ? work->pairs.items[k] : UINT64_MAX;
        spacing next = known <= listed ? old.items[i++] : new_spacing(work, listed);
        k += listed <= known;
        if (mover_ranked(work, next.lower)->present && mover_ranked(work, next.upper)->present) {
            merged.items[merged.count++] = next;
        }
    }
    ov2_release(&state->scratch, old.items);
    work->spacings = merged;
    work->pairs.count = 0;
}

void ov2_link_lanes(stacking *work) {
    rank_set open = new_rank_set(work->state, work->count);
    for (size_t i = 0; i < 2 * work->count && !work->state->out_of_memory; i++) {
        uint32_t rank = work->lane_ends[i].number;
        if (mover_ranked(work, rank)->present) {
            toggle_rank(&open, rank);
            for (int upward = 0; upward < 2 && work->lane_ends[i].minor == 1; upward++) {
                list_lane_mates(work, &open, rank, upward);
            }
        }
    }
    ov2_release(&work->state->scratch, open.words);
    merge_spacings(work);
}

/* Puts each body's row at home in `lowest`, with room for all on either side. Returns the last. */
static size_t number_home_rows(stacking *work) {
    const layout *state = work->state;
    double pitch = 0, row = (double)work->count, before = 0;
    for (size_t rank = 0; rank < work->count; rank++) {
        rect box = mover_ranked(work, rank)->box;
        pitch +=
            (coordinate(minus(box.high, box.low), work->axis) + state->gap) / (double)work->count;
    }
    for (size_t rank = 0; rank < work->count; rank++) {
        uint32_t slot = work->bodies[rank].slot;
        double home = middle_along(state, slot, state->motions.items[slot].home, work->axis);
        row += rank ? lesser((home - before) / pitch, MOST_EMPTY_ROWS) : 0;
        work->bodies[rank].lowest = floor(row + 0.5);
        before = home;
    }
    return (size_t)row + 1 + work->count;
}

/* First fit, as in colouring an interval graph. The bodies must be ranked by their homes. */
void ov2_assign_rows(stacking *work) {
    const layout *state = work->state;
    size_t last = number_home_rows(work);
    bool may_rise = coordinate(state->moves.high, work->axis) > 0;
    bool may_sink = coordinate(state->moves.low, work->axis) < 0;
    rank_set free_rows = new_rank_set(work->state, last);
    for (size_t row = 0; row <= last && !state->out_of_memory; row++) {
        toggle_rank(&free_rows, row);
    }
    for (size_t i = 0; i < 2 * work->count && !state->out_of_memory; i++) {
        stacked *body = &work->bodies[work->lane_ends[i].number];
        if (work->lane_ends[i].minor == 1) {
            size_t home = (size_t)body->lowest, above = next_rank(&free_rows, home - 1, true),
                   below = next_rank(&free_rows, home + 1, false);
            body->at =
                (double)(may_rise && (!may_sink || above - home <= home - below) ? above : below);
        }
        toggle_rank(&free_rows, (size_t)body->at);
    }
    ov2_release(&work->state->scratch, free_rows.words);
}
