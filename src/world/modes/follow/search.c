/* Finds the nearest place to its goal where a body fits among the others as they are. One search is
 * open at a time, and goes on in the next call when the credit runs out. The others may have moved
 * by then, so it may miss a spot; but one that it finds is free. */
#include "world/modes/follow/follow.h"

enum {
    /* Ticks for which a body stays put after a hop, and hidden after losing its place, while homes
     * move. Sooner would read as flicker. */
    HOP_REST = 60,
    HIDDEN_REST = 30,
    /* Ticks after which a body whose search has not had its turn is reported as unplaced. */
    LONGEST_WAIT = 20,
    /* Followers put down since the index was made, which every query goes through. */
    MOST_PUT_DOWN = 24,
    HOP_SAMPLES = 5,
    QUEUED_CELLS = 2048,
    /* Work units. */
    CELL_WORK = 45,
    SIDE_WORK = 10,
    BLOCKER_WORK = 90
};

/* A hop must save this share of a body's distance from home, but no less and no more than so many
 * sizes. Smaller gains would keep a crowd shuffling. A fresh layout takes the least. */
static const double HOP_SHARE = 0.4, LEAST_HOP_GAIN = 0.15, MOST_HOP_GAIN = 0.85;

/* A hop must save this much squared distance for each unit of the overlap that shows on the way. */
static const double HOP_TOLL = 6.5;

/* A body is deep in a crowd if it bears a load that would hold it so many sizes from home. Its
 * going relieves many, and counts as a saving of this much for each unit of load beyond that and of
 * its thickness, which soon outweighs the toll. */
static const double CROWDED = 8, RELIEF = 40;

/* Among moving homes a hop may overlap each neighbour by this share of the thinner one's thickness,
 * and push it aside. Near a half, bodies would squeeze in anywhere, and the crowd would boil. */
static const double SQUEEZE = 0.22;

/* While homes move, a hidden body comes back only within this share of its reach. */
static const double RETURN_REACH = 0.75;

/* The share of a call's allowance that hops leave unspent while homes move. */
static const double HOP_RESERVE = 0.5;

static bool have_homes_stopped(const following *state) {
    return state->unchanged >= STOPPED || state->hurry > 0;
}

/* A spot must be nearer the goal than this to be worth a hop. */
static double hop_limit(const following *state, const follower *one) {
    double away = length_of(minus(one->at, one->goal));
    double gain = state->hurry > 0 ? 0 : lesser(HOP_SHARE * away, MOST_HOP_GAIN * one->size);
    return away - greater(gain, LEAST_HOP_GAIN * one->size);
}

/* Goes through the placed followers that one might meet at some place. */
typedef struct around {
    const following *state;
    const follower *self;
    rect area;
    rect_cursor cursor;
    uint32_t found[RECT_BATCH];
    size_t left, strays_seen;
} around;

static void index_if_strays_abound(following *state) {
    if (state->strays.count > MOST_PUT_DOWN) {
        ov2_index_followers(state, FOLLOW_SKIN);
    }
}

static void look_around(around *look, following *state, const follower *self, ov2_vec2 at,
                        double margin) {
    look->state = state;
    look->self = self;
    look->area = rect_grown(rect_moved(self->box, at),
                            state->solver->gap + margin + mover_of(state, self)->grid);
    look->left = look->strays_seen = 0;
    size_t first = state->all.count;
    ov2_enrol_walls(state, self, look->area);
    ov2_order_arrivals(state, first);
    for (size_t i = first; i < state->all.count; i++) {
        APPEND(state, strays, (uint32_t)i);
    }
    index_if_strays_abound(state);
    ov2_rects_in(&state->index, look->area, &look->cursor);
}

/* NULL at the end. It may give one twice. */
static follower *next_around(around *look) {
    const following *state = look->state;
    for (;;) {
        bool stray = look->strays_seen < state->strays.count;
        if (!stray && look->left == 0 &&
            (look->left = ov2_cursor_next(&look->cursor, look->found)) == 0) {
            return NULL;
        }
        follower *other =
            &state->all.items[stray ? state->strays.items[look->strays_seen++]
                                    : state->indexed.items[look->found[--look->left]]];
        if (rects_meet(look->area, rect_moved(other->box, other->at)) && other != look->self &&
            other->standing == HAS_PLACE &&
            layers_meet(mover_of(state, other), mover_of(state, look->self))) {
            return other;
        }
    }
}

static bool is_goal_free(following *state, const follower *one) {
    around look;
    look_around(&look, state, one, one->goal, 0);
    state->credit -= CELL_WORK / 2.0;
    for (const follower *other; (other = next_around(&look));) {
        if (!ov2_followers_clear(state, one, one->goal, other)) {
            return false;
        }
    }
    return true;
}

static void put_down(following *state, follower *one, ov2_vec2 at) {
    one->displaced = largest_part(minus(at, one->at)) > DEAD_BAND * one->size;
    one->at = at;
    set_standing(one, HAS_PLACE);
    state->reviewed = false;
    state->refused = OV2_NONE;
    APPEND(state, strays, (uint32_t)(one - state->all.items));
    index_if_strays_abound(state);
}

static double thickness_of(const follower *one) {
    return lesser(one->box.high.x - one->box.low.x, one->box.high.y - one->box.low.y);
}

/* Returns -1 if nothing blocks the move from the goal; else as ov2_enclose, for the deepest. */
static int enclose_blocked(following *state, ov2_vec2 move, half_plane sides[MOST_SIDES]) {
    const spot_hunt *search = &state->search;
    const follower *self = &state->all.items[search->who];
    ov2_vec2 at = plus(self->goal, move);
    /* A margin that is asked for goes into the gap, which leaves the search its precision. */
    double fine = greater(3 * mover_of(state, self)->grid, FOLLOW_MARGIN * self->size / 4);
    clearance room = {state->solver->gap + search->margin, fine};
    blocker found = {.deepest.depth = least_depth(room)};
    rect boxed = EMPTY_RECT;
    around look;
    look_around(&look, state, self, at, search->margin + fine);
    for (const follower *other; (other = next_around(&look));) {
        double before = found.deepest.depth;
        if (search->kind == SEARCH_USURP && other->weight < self->weight) {
            continue;
        }
        if (self->is_upright && other->is_upright) {
            double margin = search->squeezes && !other->pinned
                                ? -SQUEEZE * lesser(thickness_of(self), thickness_of(other))
                                : search->margin;
            rect moves = rect_moved(rect_grown(blocked_offsets(state, self, other), margin),
                                    minus(other->at, self->goal));
            ov2_vec2 low = minus(move, moves.low), high = minus(moves.high, move);
            double depth = lesser(lesser(low.x, low.y), lesser(high.x, high.y));
            boxed = depth > before ? moves : boxed;
            found.deepest.depth = greater(depth, before);
        } else {
            size_t tried =
                ov2_find_blocker(&solid_of(state, self)->shape, &solid_of(state, other)->shape,
                                 minus(at, other->at), room, 3, &found);
            state->credit -= BLOCKER_WORK * (double)(1 + tried);
            boxed = found.deepest.depth > before ? EMPTY_RECT : boxed;
        }
    }
    if (is_empty_rect(boxed)) {
        return found.deepest.depth > least_depth(room) ? ov2_enclose(&found, fine, move, sides)
                                                       : -1;
    }
    boxed = rect_grown(boxed, fine);
    sides[0] = (half_plane){{1, 0}, boxed.high.x};
    sides[1] = (half_plane){{0, 1}, boxed.high.y};
    sides[2] = (half_plane){{-1, 0}, -boxed.low.x};
    sides[3] = (half_plane){{0, -1}, -boxed.low.y};
    return 4;
}

/* Around all placed bodies, as moves from the goal that keep this one clear of them. */
static rect moves_into_crowd(following *state, const follower *self) {
    rect crowd = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < state->all.count; i++) {
        const follower *other = &state->all.items[i];
        if (other->standing == HAS_PLACE) {
            rect moves =
                rect_moved(blocked_offsets(state, self, other), minus(other->at, self->goal));
            crowd = rect_union(crowd, rect_grown(moves, 4 * mover_of(state, other)->grid));
        }
    }
    const layout *solver = state->solver;
    for (size_t slot = 0; slot < solver->count && solver->skips_fixed; slot++) {
        const mover *wall = &solver->movers.items[slot];
        if (wall->solid && is_pinned(wall)) {
            rect moves = rect_moved(
                (rect){minus(wall->box.low, self->box.high), minus(wall->box.high, self->box.low)},
                minus(solver->at.items[slot], self->goal));
            crowd = rect_union(crowd, rect_grown(moves, solver->gap + 4 * wall->grid));
        }
    }
    state->credit -= (double)bodies_in_play(state);
    return rect_grown(crowd, 2 * DEAD_BAND * self->size);
}

/* The moves from its goal that a body may make: in range, and in its place in the order. */
static rect moves_open_to(following *state, const follower *self, search_kind kind) {
    rect moves = rect_moved(self->range, opposite(self->goal));
    for (size_t i = 0; i < state->all.count && state->solver->keep_order; i++) {
        const follower *other = &state->all.items[i];
        rect blocked =
            rect_moved(blocked_offsets(state, self, other), minus(other->at, self->goal));
        int axis = stacking_axis(state);
        if (other->standing != HAS_PLACE ||
            (kind == SEARCH_USURP && other->weight < self->weight) ||
            coordinate(blocked.low, !axis) >= 0 || coordinate(blocked.high, !axis) <= 0 ||
            !layers_meet(mover_of(state, self), mover_of(state, other))) {
            continue;
        }
        double level = coordinate(rect_center(blocked), axis);
        ov2_vec2 *end = self->rank > other->rank ? &moves.low : &moves.high;
        double *bound = axis ? &end->y : &end->x;
        *bound = self->rank > other->rank ? greater(*bound, level) : lesser(*bound, level);
        state->credit--;
    }
    return moves;
}

static void open_search_for(following *state, uint32_t number, search_kind kind) {
    const follower *one = &state->all.items[number];
    bool stopped = have_homes_stopped(state), returning = one->standing == HAS_NO_PLACE && !stopped;
    bool squeezes = !stopped && !returning && state->since_jam >= STOPPED && !state->full;
    double limit, margin = returning ? DEAD_BAND * one->size / 2 : 0;
    if (kind == SEARCH_HOP) {
        limit = hop_limit(state, one);
    } else {
        /* No body needs to go farther than past all the others in a row. */
        int power;
        frexp(state->solver->motions.items[one->slot].extent, &power);
        double reach = mover_of(state, one)->reach * (returning ? RETURN_REACH : 1);
        limit = lesser(ldexp(1, power), reach + length_of(minus(one->goal, one->home)));
    }
    state->search = (spot_hunt){
        kind,
        number,
        margin,
        squeezes,
        kind == SEARCH_HOP ? 300 : 200 + (one->is_upright ? 16 : 60) * bodies_in_play(state),
        {state->cells.items, .capacity = state->cells.count}};
    ov2_start_move_cells(&state->search.queue, moves_open_to(state, one, kind), greater(limit, 0));
}

/* Where its range has an open side, a place that is not the nearest but is certain. */
static bool go_past_crowd(following *state, follower *one) {
    if (is_finite_point(minus(one->range.high, one->range.low)) || state->solver->keep_order) {
        return false;
    }
    rect crowd = moves_into_crowd(state, one);
    const ov2_vec2 moves[] = {
        {0, crowd.high.y}, {0, crowd.low.y}, {crowd.high.x, 0}, {crowd.low.x, 0}};
    const ov2_vec2 *best = NULL;
    for (const ov2_vec2 *move = moves; move < moves + 4; move++) {
        ov2_vec2 at = plus(one->goal, *move);
        if (same_point(within_range(state, one, at), at) &&
            (!best || largest_part(*move) < largest_part(*best))) {
            best = move;
        }
    }
    if (best) {
        put_down(state, one, plus(one->goal, *best));
        wake(one);
    }
    return best;
}

static bool is_any_lighter(following *state, const follower *self) {
    state->credit -= (double)state->all.count / 4;
    for (size_t i = 0; i < state->all.count; i++) {
        if (state->all.items[i].standing == HAS_PLACE &&
            state->all.items[i].weight < self->weight) {
            return true;
        }
    }
    return false;
}

static void lose_search(following *state) {
    spot_hunt search = state->search;
    follower *one = &state->all.items[search.who];
    state->search.kind = SEARCH_NONE;
    if (search.kind == SEARCH_HOP || go_past_crowd(state, one)) {
        return;
    }
    if (search.kind == SEARCH_ROOM && is_any_lighter(state, one)) {
        open_search_for(state, search.who, SEARCH_USURP);
        return;
    }
    bool asked_again = one->wants_spot;
    set_standing(one, HAS_NO_PLACE);
    one->wants_spot = asked_again;
    state->refused = search.cells_left > 0 && search.margin == 0 ? search.who : state->refused;
}

static void win_search(following *state, follower *one, ov2_vec2 at) {
    around look;
    look_around(&look, state, one, at, 0);
    for (follower *other; state->search.kind == SEARCH_USURP && (other = next_around(&look));) {
        if (other->weight < one->weight && !ov2_followers_clear(state, one, at, other)) {
            set_standing(other, SEEKS_PLACE);
        }
    }
    state->search.kind = SEARCH_NONE;
    put_down(state, one, at);
    wake(one);
}

/* The area that its box shares with others, summed over the way in strides of its own size. */
static double overlap_on_hop(following *state, const follower *one, ov2_vec2 to) {
    double total = 0;
    for (int sample = 0; sample < HOP_SAMPLES; sample++) {
        ov2_vec2 at = between(one->at, to, (sample + 0.5) / HOP_SAMPLES);
        around look;
        look_around(&look, state, one, at, 0);
        for (const follower *other; (other = next_around(&look));) {
            rect both = rect_common(rect_moved(one->box, at), rect_moved(other->box, other->at));
            total +=
                is_empty_rect(both) ? 0 : (both.high.x - both.low.x) * (both.high.y - both.low.y);
        }
    }
    state->credit -= HOP_SAMPLES * CELL_WORK / 2.0;
    return total / HOP_SAMPLES * length_of(minus(to, one->at)) / one->size;
}

static bool is_worth_hopping(following *state, const follower *one, ov2_vec2 to) {
    ov2_vec2 away = minus(one->at, one->goal), nearer = minus(to, one->goal);
    double relief =
        RELIEF * greater(one->load / one->weight - CROWDED * one->size, 0) * thickness_of(one);
    return length_of(nearer) < hop_limit(state, one) &&
           (state->hurry > 0 || dot(away, away) - dot(nearer, nearer) + relief >
                                    HOP_TOLL * overlap_on_hop(state, one, to));
}

static void try_next_cell(following *state) {
    spot_hunt *search = &state->search;
    follower *one = &state->all.items[search->who];
    move_cell next;
    if (one->pinned || !mover_of(state, one)->present ||
        (search->kind == SEARCH_HOP) != (one->standing == HAS_PLACE)) {
        search->kind = SEARCH_NONE;
        return;
    }
    if (search->cells_left == 0 || !ov2_take_move_cell(&search->queue, &next)) {
        lose_search(state);
        return;
    }
    search->cells_left--;
    half_plane sides[MOST_SIDES];
    int count = enclose_blocked(state, next.nearest, sides);
    state->credit -= CELL_WORK + (count > 4 ? SIDE_WORK * 4 * count : 0);
    if (count >= 0) {
        ov2_cut_move_cell(&search->queue, &next, sides, count);
        return;
    }
    ov2_vec2 spot = plus(one->goal, next.nearest), at = within_range(state, one, spot);
    if (largest_part(minus(at, spot)) <= mover_of(state, one)->grid &&
        (search->kind != SEARCH_HOP || is_worth_hopping(state, one, at))) {
        win_search(state, one, at);
    }
}

/* A body that could hold another, and is no heavier, fits nowhere if that one did not. */
static bool fits_no_better(const following *state, const follower *one) {
    if (state->refused == OV2_NONE || is_locked(state->solver)) {
        return false;
    }
    const follower *other = &state->all.items[state->refused];
    const mover *own = mover_of(state, one), *others = mover_of(state, other);
    return could_hold(own, others) && one->weight <= other->weight && others->reach == INFINITY &&
           own->layer == others->layer && own->mask == others->mask;
}

/* Bodies that are still shown come first, then the heaviest, then the longest hidden. */
static bool seeks_before(const follower *a, const follower *b) {
    return a->standing != b->standing                             ? a->standing == SEEKS_PLACE
           : a->weight != b->weight && a->standing == SEEKS_PLACE ? a->weight > b->weight
                                                                  : a->tenure > b->tenure;
}

/* Returns false if no body is due. */
static bool start_seeking(following *state) {
    bool stopped = have_homes_stopped(state);
    follower *best = NULL;
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        if (one->standing == HAS_PLACE || !one->wants_spot) {
            continue;
        }
        if (fits_no_better(state, one)) {
            set_standing(one, HAS_NO_PLACE);
        } else if ((one->standing == SEEKS_PLACE || stopped || one->tenure >= HIDDEN_REST) &&
                   (!best || (stopped && one->weight != best->weight ? one->weight > best->weight
                                                                     : seeks_before(one, best)))) {
            best = one;
        }
    }
    state->credit -= (double)state->all.count / 4;
    if (best) {
        best->wants_spot = false;
        open_search_for(state, (uint32_t)(best - state->all.items), SEARCH_ROOM);
    }
    return best;
}

static bool start_hopping(following *state) {
    for (size_t seen = 0; seen < state->all.count; seen++) {
        uint32_t number = (uint32_t)(state->next_hopper++ % state->all.count);
        follower *one = &state->all.items[number];
        if (!is_pushable(one) || !one->wants_spot) {
            continue;
        }
        one->wants_spot = false;
        if ((one->tenure >= HOP_REST || state->hurry > 0) && state->unchanged < FOLLOW_PATIENCE &&
            !state->solver->keep_order && hop_limit(state, one) > 0) {
            open_search_for(state, number, SEARCH_HOP);
            return true;
        }
    }
    return false;
}

static bool is_idle(following *state) {
    bool idle = state->search.kind == SEARCH_NONE;
    state->full = false;
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        if (one->standing == SEEKS_PLACE && one->tenure > LONGEST_WAIT &&
            is_finite_point(minus(one->range.high, one->range.low))) {
            one->standing = HAS_NO_PLACE;
        }
        state->full |= one->standing == HAS_NO_PLACE && mover_of(state, one)->present &&
                       mover_of(state, one)->reach == INFINITY;
        idle &= one->pinned || !one->wants_spot;
    }
    return idle;
}

bool ov2_search_spots(following *state) {
    size_t capacity = fewer(64 + 8 * bodies_in_play(state), QUEUED_CELLS);
    if (state->search.kind == SEARCH_NONE && MAKE_ROOM(state, cells, capacity)) {
        state->cells.count = capacity;
    }
    if (is_idle(state)) {
        return true;
    }
    double reserve =
        have_homes_stopped(state) ? 0 : HOP_RESERVE * state->allowance * lesser(state->effort, 1);
    /* However costly the rest of the tick, a search gets on. */
    double floor = lesser(state->credit - state->allowance * lesser(state->effort, 1) / 8, 0);
    bool any_seeker = true;
    if (state->search.kind == SEARCH_HOP && state->since_jam == 0) {
        state->search.kind = SEARCH_NONE;
    }
    while (state->credit > floor && !state->solver->out_of_memory) {
        bool may_hop = state->credit > floor + reserve || floor < 0;
        if (state->search.kind == SEARCH_NONE) {
            any_seeker = any_seeker && start_seeking(state);
            if (!any_seeker && !(may_hop && start_hopping(state))) {
                break;
            }
        }
        if (state->search.kind == SEARCH_HOP && !may_hop) {
            break;
        }
        try_next_cell(state);
    }
    return false;
}

bool ov2_review_goals(following *state) {
    if (state->reviewed) {
        return true;
    }
    state->reviewed = true;
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        bool away = one->standing != HAS_PLACE || !same_point(one->at, one->goal);
        if (away && !one->pinned && mover_of(state, one)->present && is_goal_free(state, one) &&
            rects_meet(moves_open_to(state, one, SEARCH_ROOM), (rect){{0, 0}, {0, 0}})) {
            put_down(state, one, one->goal);
        }
    }
    return state->reviewed;
}
