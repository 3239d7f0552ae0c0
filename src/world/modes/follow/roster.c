/* Keeps the followers in step with the world's bodies. */
#include "base/sort.h"
#include "world/modes/follow/follow.h"

/* In sizes a call. A home that moves farther than this, and not with others, has jumped: what its
 * body had to avoid is no longer there. */
static const double JUMP = 1.5;

/* Work units that a call may spend for each body. An ordinary tick takes about a fifth of them. */
static const double BOX_ALLOWANCE = 260, CONVEX_ALLOWANCE = 1200, CONCAVE_ALLOWANCE = 3000;

/* So that a few bodies are laid out in one call, which takes some tens of microseconds. */
static const double LEAST_ALLOWANCE = 3000;

/* Ticks for which a skipped wall stays enrolled, so that one at the edge of reach does not come and
 * go at every call. */
static const int WALL_TENURE = 8;

static bool is_current(const ov2_world *world, const follower *one) {
    const mover *own = &world->solver.movers.items[one->slot];
    return own->solid && world->bodies.items[one->slot].generation == one->generation &&
           !(world->solver.skips_fixed && one->pinned && is_pinned(own) &&
             one->tenure > WALL_TENURE);
}

static follower *follower_in(const following *state, uint32_t slot) {
    uint32_t number = state->world->bodies.items[slot].follower;
    return number < state->all.count && state->all.items[number].slot == slot
               ? &state->all.items[number]
               : NULL;
}

static void drop_departed(ov2_world *world) {
    following *state = &world->follow;
    uint32_t *numbers = state->numbers.items, count = 0;
    for (size_t i = 0; i < state->all.count; i++) {
        numbers[i] = is_current(world, &state->all.items[i]) ? count++ : OV2_NONE;
    }
    if (count == state->all.count) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < state->pairs.count; i++) {
        near_pair pair = state->pairs.items[i];
        if (numbers[pair.a] != OV2_NONE && numbers[pair.b] != OV2_NONE) {
            pair.a = numbers[pair.a];
            pair.b = numbers[pair.b];
            state->pairs.items[kept++] = pair;
        } else if (pair.loaded) {
            wake(&state->all.items[pair.a]);
            wake(&state->all.items[pair.b]);
        }
    }
    for (size_t i = 0; i < state->all.count; i++) {
        if (numbers[i] != OV2_NONE) {
            world->bodies.items[state->all.items[i].slot].follower = numbers[i];
            state->all.items[numbers[i]] = state->all.items[i];
        }
    }
    state->pairs.count = kept;
    state->all.count = count;
    if (state->search.kind != SEARCH_NONE) {
        state->search.who = numbers[state->search.who];
        state->search.kind = state->search.who == OV2_NONE ? SEARCH_NONE : state->search.kind;
    }
}

static void read_body(following *state, follower *one) {
    const mover *own = mover_of(state, one);
    const motion *going = &state->solver->motions.items[one->slot];
    one->box = own->box;
    one->size = own->size + state->solver->gap;
    one->weight = own->weight;
    one->is_upright = own->is_upright;
    one->pinned = is_pinned(own);
    one->home = going->origin;
    one->range = going->range;
    one->goal = one->pinned || !own->present ? one->home : within_range(state, one, one->home);
}

static int compare_newcomers(const void *first, const void *second) {
    const follower *a = first, *b = second;
    const double keys[][2] = {{a->home.y, b->home.y},           {a->home.x, b->home.x},
                              {b->weight, a->weight},           {b->size, a->size},
                              {a->box.low.x, b->box.low.x},     {a->box.low.y, b->box.low.y},
                              {a->box.high.x, b->box.high.x},   {a->box.high.y, b->box.high.y},
                              {a->range.low.x, b->range.low.x}, {a->range.low.y, b->range.low.y}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return (a->slot > b->slot) - (a->slot < b->slot);
}

static void start_at_goal(follower *one) {
    one->at = one->goal;
    one->is_new = one->displaced = true;
    set_standing(one, HAS_PLACE);
    one->tenure = LONG_AGO;
    wake(one);
}

static follower *enrol(following *state, uint32_t slot) {
    record *own = &state->world->bodies.items[slot];
    assert(state->all.count < state->all.capacity);
    own->follower = (uint32_t)state->all.count++;
    follower *one = &state->all.items[own->follower];
    *one = (follower){.slot = slot, .generation = own->generation};
    read_body(state, one);
    start_at_goal(one);
    return one;
}

void ov2_order_arrivals(following *state, size_t first) {
    follower *all = state->all.items;
    if (state->all.count > first + 1) {
        ov2_sort(all + first, state->all.count - first, sizeof *all, compare_newcomers,
                 &(meter){0});
    }
    for (size_t i = first; i < state->all.count; i++) {
        state->world->bodies.items[all[i].slot].follower = (uint32_t)i;
    }
}

void ov2_enrol_walls(following *state, const follower *one, rect area) {
    const index_list *walls = ov2_find_walls(state->solver, one->slot, area);
    for (size_t i = 0; i < walls->count; i++) {
        follower *wall = follower_in(state, walls->items[i]);
        if (!wall) {
            wall = enrol(state, walls->items[i]);
            wall->kept = wall->at;
            wall->still = LONG_AGO;
        }
        wall->tenure = 0;
    }
}

static void add_newcomers(following *state) {
    size_t first = state->all.count;
    FOR_EACH_ACTIVE (slot, state->solver) {
        if (state->solver->movers.items[slot].solid && !follower_in(state, slot)) {
            enrol(state, slot);
        }
    }
    ov2_order_arrivals(state, first);
}

/* How far the edge that presses on a body has moved against its goal, along one axis. */
static double edge_move(const follower *was, const follower *now, int axis) {
    double pressure = coordinate(was->pressure, axis);
    double from = coordinate(pressure > 0 ? was->range.low : was->range.high, axis),
           to = coordinate(pressure > 0 ? now->range.low : now->range.high, axis);
    return pressure == 0 || !isfinite(from)
               ? 0
               : (to - coordinate(now->goal, axis)) - (from - coordinate(was->goal, axis));
}

static void carry_target(following *state, const follower *was, follower *one) {
    ov2_vec2 carried =
        same_point(was->goal, one->goal) ? one->at : plus(one->goal, minus(one->at, was->goal));
    one->at = within_range(state, one, carried);
    ov2_vec2 drift = {edge_move(was, one, 0), edge_move(was, one, 1)};
    one->edge_drift = plus(one->edge_drift,
                           same_point(drift, (ov2_vec2){0, 0}) ? minus(one->at, carried) : drift);
    if (!(largest_part(one->edge_drift) < DEAD_BAND * one->size)) {
        one->edge_drift = (ov2_vec2){0, 0};
        wake(one);
    }
}

static bool are_alike(ov2_vec2 a, ov2_vec2 b, const follower *one) {
    return largest_part(minus(a, b)) <= JUMP * one->size;
}

/* Leaves each goal's move in `before`. Two others stand for the crowd, which a camera may move. */
static bool has_jumped(const following *state, size_t number) {
    const follower *all = state->all.items, *one = &all[number];
    size_t count = state->all.count;
    return !are_alike(one->before, (ov2_vec2){0, 0}, one) &&
           (count == 1 || (!are_alike(one->before, all[(number + 1) % count].before, one) &&
                           !are_alike(one->before, all[(number + count - 1) % count].before, one)));
}

static void update_follower(ov2_world *world, follower *one) {
    following *state = &world->follow;
    follower was = *one;
    read_body(state, one);
    ov2_vec2 move = minus(one->goal, was.goal);
    one->still = same_point(one->goal, was.goal) ? one->still : 0;
    if (world->bodies.items[one->slot].reshaped) {
        one->reshaped = true;
        wake(one);
    }
    if (one->pinned) {
        one->at = one->goal;
        one->standing = HAS_PLACE;
    } else if (mover_of(state, one)->present) {
        carry_target(state, &was, one);
    }
    one->wants_spot |= one->standing == HAS_NO_PLACE;
    one->before = move;
}

static double allowance_of(const following *state, const follower *one) {
    if (one->is_upright) {
        return BOX_ALLOWANCE;
    }
    return ov2_piece_count(&solid_of(state, one)->shape) > 1 ? CONCAVE_ALLOWANCE : CONVEX_ALLOWANCE;
}

bool ov2_update_roster(ov2_world *world) {
    following *state = &world->follow;
    if (!MAKE_ROOM(state, all, world->bodies.count + 1) ||
        !MAKE_ROOM(state, numbers, world->bodies.count + 1)) {
        return false;
    }
    drop_departed(world);
    size_t old_count = state->all.count, free_count = 0, new_count = 0;
    for (size_t i = 0; i < old_count; i++) {
        update_follower(world, &state->all.items[i]);
    }
    for (size_t i = 0; i < old_count; i++) {
        follower *one = &state->all.items[i];
        if (!one->pinned && one->standing != HAS_NO_PLACE && has_jumped(state, i)) {
            start_at_goal(one);
            new_count++;
        }
    }
    add_newcomers(state);
    state->allowance = BOX_ALLOWANCE * (double)(bodies_in_play(state) - state->all.count);
    for (size_t i = 0; i < state->all.count; i++) {
        follower *one = &state->all.items[i];
        world->bodies.items[one->slot].reshaped = false;
        state->allowance += allowance_of(state, one);
        free_count += !one->pinned;
        new_count += !one->pinned && i >= old_count;
        if (!mover_of(state, one)->present) {
            set_standing(one, HAS_NO_PLACE);
        }
    }
    state->allowance = greater(state->allowance, LEAST_ALLOWANCE);
    return 2 * new_count > free_count;
}
