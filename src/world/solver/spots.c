/* Finds the nearest place where a body fits among the others as they are. */
#include "world/solver/spots.h"
#include "base/angle.h"

enum {
    /* Bodies moved since indexing. Each query reads them all, so more call for a new index. */
    MOST_STRAYS = 48,
    /* Cells that a search keeps: a few for each body that may cut one, within a megabyte. */
    LEAST_MOVE_CELLS = 64,
    MOVE_CELLS_FOR_EACH = 4,
    MOST_MOVE_CELLS = 4096,
    /* Overlapping pieces compared for the deepest, which rules out the most moves. */
    BLOCKERS_COMPARED = 3
};

/* Of the radius, from one try on a spiral to the next: about 25 tries to double it. */
static const double SPIRAL_GROWTH = 1.03;

void ov2_start_spots(layout *state) {
    size_t capacity = fewer(LEAST_MOVE_CELLS + MOVE_CELLS_FOR_EACH * state->count, MOST_MOVE_CELLS);
    state->out_of_memory |= !RESERVE(state->allocator, &state->regions, capacity);
    state->regions.count = capacity;
    ov2_index_active(state);
    state->skin = -1;
}

/* Goes through the present bodies that a body might meet at some place. */
typedef struct nearby {
    const layout *state;
    uint32_t slot;
    rect area;
    rect_cursor cursor;
    uint32_t found[RECT_BATCH];
    const index_list *walls;
    size_t left, strays_seen, walls_seen;
} nearby;

static void start_nearby(nearby *search, layout *state, uint32_t slot, ov2_vec2 at, double margin) {
    search->state = state;
    search->slot = slot;
    search->area =
        rect_grown(rect_moved(state->movers.items[slot].box, at), state->gap + fabs(margin));
    search->left = search->strays_seen = search->walls_seen = 0;
    search->walls = ov2_find_walls(state, slot, search->area);
    ov2_rects_in(&state->index, search->area, &search->cursor);
}

/* OV2_NONE at the end. */
static uint32_t next_nearby(nearby *search) {
    const layout *state = search->state;
    if (search->walls_seen < search->walls->count) {
        return search->walls->items[search->walls_seen++];
    }
    for (;;) {
        bool stray = search->strays_seen < state->strays.count;
        if (!stray && search->left == 0 &&
            (search->left = ov2_cursor_next(&search->cursor, search->found)) == 0) {
            return OV2_NONE;
        }
        uint32_t slot = stray ? state->strays.items[search->strays_seen++]
                              : state->members.items[search->found[--search->left]];
        const mover *other = &state->movers.items[slot];
        if (rects_meet(search->area, rect_moved(other->box, state->at.items[slot])) &&
            slot != search->slot && other->present && (stray || other->indexed) &&
            layers_meet(other, &state->movers.items[search->slot])) {
            return slot;
        }
    }
}

typedef struct spot_search {
    layout *state;
    uint32_t slot;
    spot_query query;
    clearance room;
} spot_search;

/* Returns -1 if nothing blocks the move; else as ov2_enclose, for the deepest overlap. */
static int enclose_move(const spot_search *search, ov2_vec2 move, half_plane sides[MOST_SIDES]) {
    layout *state = search->state;
    const mover *self = &state->movers.items[search->slot];
    ov2_vec2 at = plus(search->query.near, move);
    blocker found = {.deepest.depth = least_depth(search->room)};
    rect boxed = EMPTY_RECT;
    nearby others;
    start_nearby(&others, state, search->slot, at, search->room.margin);
    for (uint32_t slot; (slot = next_nearby(&others)) != OV2_NONE;) {
        const mover *other = &state->movers.items[slot];
        ov2_vec2 offset = minus(at, state->at.items[slot]);
        double before = found.deepest.depth;
        if (other->weight < search->query.least_weight) {
            continue;
        }
        if (self->is_upright && other->is_upright) {
            neighbours pair = ov2_pair_of(state, search->slot, slot);
            ov2_vec2 middle = minus(pair.middle, offset);
            double depth = lesser(pair.half.x - fabs(middle.x), pair.half.y - fabs(middle.y));
            boxed = depth > before
                        ? rect_moved((rect){opposite(pair.half), pair.half}, plus(middle, move))
                        : boxed;
            found.deepest.depth = greater(depth, before);
        } else {
            state->spot_work += ov2_find_blocker(&state->solids.items[search->slot].shape,
                                                 &state->solids.items[slot].shape, offset,
                                                 search->room, BLOCKERS_COMPARED, &found);
            boxed = found.deepest.depth > before ? EMPTY_RECT : boxed;
        }
    }
    state->spot_work++;
    if (is_empty_rect(boxed)) {
        return found.deepest.depth > least_depth(search->room)
                   ? ov2_enclose(&found, search->room.margin, move, sides)
                   : -1;
    }
    boxed = rect_grown(boxed, search->room.margin);
    sides[0] = (half_plane){{1, 0}, boxed.high.x};
    sides[1] = (half_plane){{0, 1}, boxed.high.y};
    sides[2] = (half_plane){{-1, 0}, -boxed.low.x};
    sides[3] = (half_plane){{0, -1}, -boxed.low.y};
    return 4;
}

/* Returns the next body that is in the way of one which has been put at a place. */
static uint32_t next_in_the_way(nearby *others, double least_weight) {
    for (uint32_t slot; (slot = next_nearby(others)) != OV2_NONE;) {
        neighbours pair = ov2_pair_of(others->state, others->slot, slot);
        if (others->state->movers.items[slot].weight >= least_weight &&
            !ov2_is_clear(others->state, &pair)) {
            return slot;
        }
    }
    return OV2_NONE;
}

static bool fits(layout *state, uint32_t slot, ov2_vec2 spot, double least_weight) {
    ov2_vec2 was = state->at.items[slot];
    state->at.items[slot] = spot;
    nearby others;
    start_nearby(&others, state, slot, spot, state->movers.items[slot].grid);
    bool clear = next_in_the_way(&others, least_weight) == OV2_NONE;
    state->at.items[slot] = was;
    return clear;
}

move_cell_queue ov2_start_search(layout *state, uint32_t slot, spot_query query) {
    move_cell_queue queue = {state->regions.items, .capacity = state->regions.count};
    const motion *going = &state->motions.items[slot];
    rect moves = rect_moved(going->range, opposite(query.near));
    double farthest = length_of(clamped((ov2_vec2){0, 0}, moves)) + going->extent;
    /* Searches start at home, so the reach limits their length. */
    farthest = lesser(farthest, state->movers.items[slot].reach +
                                    length_of(minus(query.near, going->anchor)) +
                                    state->movers.items[slot].grid);
    ov2_start_move_cells(&queue, moves, lesser(query.limit, farthest));
    return queue;
}

static bool search_queue(const spot_search *search, move_cell_queue *queue, ov2_vec2 *spot) {
    layout *state = search->state;
    spot_query query = search->query;
    move_cell next;
    for (size_t end = state->spot_work + query.effort;
         state->spot_work < end && ov2_take_move_cell(queue, &next);) {
        half_plane sides[MOST_SIDES];
        int count = enclose_move(search, next.nearest, sides);
        if (count >= 0) {
            ov2_cut_move_cell(queue, &next, sides, count);
            continue;
        }
        ov2_vec2 at = ov2_tidy(state, search->slot, plus(query.near, next.nearest));
        if (fits(state, search->slot, at, query.least_weight)) {
            *spot = at;
            return true;
        }
    }
    return false;
}

static bool search_spot(const spot_search *search, ov2_vec2 *spot) {
    move_cell_queue queue = ov2_start_search(search->state, search->slot, search->query);
    return search_queue(search, &queue, spot);
}

bool ov2_search_further(layout *state, uint32_t slot, spot_query query, move_cell_queue *queue,
                        ov2_vec2 *spot) {
    if (state->strays.count > MOST_STRAYS) {
        ov2_index_active(state);
    }
    spot_search search = {
        state, slot, query, {state->gap, GRID_CLEARANCE * state->movers.items[slot].grid}};
    queue->items = state->regions.items;
    return !state->out_of_memory && search_queue(&search, queue, spot);
}

bool ov2_find_spot(layout *state, uint32_t slot, spot_query query, ov2_vec2 *spot) {
    if (state->strays.count > MOST_STRAYS) {
        ov2_index_active(state);
    }
    if (state->out_of_memory || is_empty_rect(state->motions.items[slot].range)) {
        return false;
    }
    *spot = ov2_tidy(state, slot, query.near);
    if (length_of(minus(*spot, query.near)) < query.limit &&
        fits(state, slot, *spot, query.least_weight)) {
        return true;
    }
    /* The second search finds slots that fit exactly, which only whole numbers and the like have.
     */
    const mover *self = &state->movers.items[slot];
    bool may_fit_exactly = state->on_grid && self->is_upright && is_short(self->box.low.x) &&
                           is_short(self->box.low.y) && query.limit == INFINITY;
    return search_spot(
               &(spot_search){state, slot, query, {state->gap, GRID_CLEARANCE * self->grid}},
               spot) ||
           (may_fit_exactly &&
            search_spot(&(spot_search){state, slot, query, {state->gap, -4 * self->tiny}}, spot));
}

bool ov2_find_any_spot(layout *state, uint32_t slot, ov2_vec2 *spot) {
    const motion *going = &state->motions.items[slot];
    const mover *self = &state->movers.items[slot];
    ov2_vec2 start = clamped(going->home, going->range);
    double distance = self->size,
           farthest = 64 * (going->extent + (double)state->count * self->grid);
    bool endless = !is_finite_point(minus(going->range.high, going->range.low));
    for (int i = 0;
         endless && !is_empty_rect(going->range) && distance < farthest && !state->out_of_memory;
         i++) {
        ov2_vec2 away = scaled(ov2_direction(GOLDEN_ANGLE * (i + (double)slot)), distance);
        *spot = ov2_tidy(state, slot, plus(start, away));
        if (fits(state, slot, *spot, 0)) {
            return true;
        }
        distance *= SPIRAL_GROWTH;
    }
    return false;
}

void ov2_take_spot(layout *state, uint32_t slot, ov2_vec2 spot) {
    state->at.items[slot] = spot;
    nearby others;
    start_nearby(&others, state, slot, spot, state->movers.items[slot].grid);
    for (uint32_t other; (other = next_in_the_way(&others, 0)) != OV2_NONE;) {
        ov2_set_present(state, other, false);
        ADD(state, waiting, other);
    }
    ov2_set_present(state, slot, true);
    ADD(state, strays, slot);
}
