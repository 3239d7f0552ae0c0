/* Finds spots for the bodies that are out of the layout, one at a time and heaviest first. A spot
 * counts only if there is a route to it. A search that outlasts a step's work goes on in the next.
 */
#include "base/angle.h"
#include "world/modes/step/step.h"

/* In units of work. */
enum {
    MOST_SEARCH_WORK = 2000, /* one search; it looks a few dozen bodies deep */
    PROBE_WORK = 2,
    BURIAL_WORK = 100 /* for the way out of the walls alone */
};

/* Probes wind outwards by the golden angle, in degrees, each this much farther than the last. */
static const double PROBE_TURN = 137.5, PROBE_GROWTH = 1.02;

/* In extents of the body's: the farthest probe, which is well outside any crowd. */
static const double PROBED_EXTENTS = 4;

/* Heavy first, but before them those that have only now lost their place. */
static void queue_seekers(ov2_world *world, bool on_trial) {
    layout *solver = &world->solver;
    solver->keys.count = 0;
    FOR_EACH_ACTIVE (slot, solver) {
        const mover *one = &solver->movers.items[slot];
        const step_body *own = step_body_of(world, slot);
        if (!one->present && !own->sought) {
            uint32_t lightness = ~(uint32_t)(bits_of(one->weight) >> 32) & INT32_MAX;
            uint32_t has_waited = on_trial || own->status == STEP_UNPLACED;
            ADD(solver, keys, make_key(has_waited << 31 | lightness, slot));
        }
    }
    solver->out_of_memory |= !ov2_sort_keys(&solver->scratch, &solver->keys);
}

void ov2_restart_searches(ov2_world *world) {
    FOR_EACH_ACTIVE (slot, &world->solver) {
        step_body_of(world, slot)->sought = false;
    }
    world->step.search.active = world->step.searches_stale = false;
    world->step.misfit = OV2_NONE;
}

/* A body that could hold one that fits nowhere does not fit either. */
static bool is_larger_than_misfit(const ov2_world *world, uint32_t slot) {
    if (world->step.misfit == OV2_NONE) {
        return false;
    }
    const mover *self = &world->solver.movers.items[slot];
    const mover *other = &world->solver.movers.items[world->step.misfit];
    return could_hold(self, other) && self->weight <= other->weight &&
           self->layer == other->layer && self->mask == other->mask;
}

/* Narrows the range to what lies between the bodies in the same lane with homes either side. */
static void keep_between_neighbours(layout *solver, uint32_t slot) {
    motion *going = &solver->motions.items[slot];
    int axis = solver->free_axes.y > 0;
    double *low = axis ? &going->range.low.y : &going->range.low.x;
    double *high = axis ? &going->range.high.y : &going->range.high.x;
    FOR_EACH_ACTIVE (other, solver) {
        neighbours pair = ov2_pair_of(solver, slot, other);
        ov2_vec2 level = plus(solver->at.items[other], pair.middle);
        double order = coordinate(minus(going->anchor, solver->motions.items[other].anchor), axis);
        if (is_free(solver, other) &&
            layers_meet(&solver->movers.items[slot], &solver->movers.items[other]) &&
            fabs(coordinate(minus(going->anchor, level), !axis)) < coordinate(pair.half, !axis)) {
            *low = order > 0 ? greater(*low, coordinate(level, axis)) : *low;
            *high = order < 0 ? lesser(*high, coordinate(level, axis)) : *high;
        }
    }
    solver->spot_work += active_count(solver) / 16;
}

static void open_search(ov2_world *world, uint32_t slot, double least_weight) {
    layout *solver = &world->solver;
    spot_query query = {position_in(world, slot), INFINITY, .least_weight = least_weight};
    world->step.search =
        (step_search){true, slot, query, .queue = ov2_start_search(solver, slot, query)};
}

static bool is_reachable(ov2_world *world, uint32_t slot, ov2_vec2 spot) {
    route way;
    return ov2_find_route(world, slot, spot, &way);
}

static void occupy(ov2_world *world, uint32_t slot, ov2_vec2 spot, bool on_trial) {
    layout *solver = &world->solver;
    solver->waiting.count = 0;
    ov2_take_spot(solver, slot, spot);
    if (!on_trial) {
        step_body_of(world, slot)->status = STEP_SENT;
    }
    for (size_t i = 0; i < solver->waiting.count; i++) {
        step_body_of(world, solver->waiting.items[i])->sought = false;
    }
    /* The lighter bodies that made way may leave room for others. */
    world->step.searches_stale |= solver->waiting.count > 0;
}

/* Puts a body among others, for pushing to sort out. */
static void put_among_others(ov2_world *world, uint32_t slot, ov2_vec2 spot, step_status status) {
    layout *solver = &world->solver;
    solver->at.items[slot] = spot;
    ov2_set_present(solver, slot, true);
    ADD(solver, strays, slot);
    step_body_of(world, slot)->status = status;
    step_body_of(world, slot)->times_stuck++;
    world->step.intruded = true;
}

/* A body in a wall, or outside its range, may have a way to a place among others though it has none
 * to a free spot. While the program changes things, the wall may yet move off it. */
static bool should_intrude(const ov2_world *world, uint32_t slot) {
    const step_body *own = step_body_of(world, slot);
    ov2_vec2 at = position_in(world, slot);
    bool outside = !same_point(at, confined(&world->solver, slot, at));
    return own->times_stuck <= MOST_TIMES_STUCK && !world->changed &&
           (!own->was_clear || (outside && world->step.search.saw_spots));
}

/* Walls that touch are one. A body that was dropped deep among them, as into a floor of several
 * rows of tiles, leaves by the shortest way. */
static bool dig_out(ov2_world *world, uint32_t slot) {
    layout *solver = &world->solver;
    step_body *own = step_body_of(world, slot);
    ov2_vec2 from = position_in(world, slot), spot;
    spot_query query = {from, INFINITY, INFINITY, .effort = BURIAL_WORK};
    if (own->was_clear || own->times_stuck > MOST_TIMES_STUCK ||
        !ov2_find_spot(solver, slot, query, &spot)) {
        return false;
    }
    uint32_t next = ov2_first_impact(world, (passage){slot, from, spot, false, OV2_NONE}).wall;
    const index_list *walls = ov2_walls_along(world, slot, (rect){from, from});
    for (size_t k = 0; next != OV2_NONE && k < walls->count; k++) {
        uint32_t wall = walls->items[k];
        neighbours pair = ov2_pair_of(solver, wall, next);
        ov2_vec2 offset = minus(offset_of(solver, wall, next), pair.middle);
        double slack = greater(fabs(offset.x) - pair.half.x, fabs(offset.y) - pair.half.y);
        if (slack <= grid_of(solver, wall, next) && ov2_is_in_wall(world, slot, from, wall)) {
            put_among_others(world, slot, spot, STEP_ESCAPING);
            return true;
        }
    }
    return false;
}

static bool search_nearest(ov2_world *world, ov2_vec2 *spot) {
    layout *solver = &world->solver;
    step_search *search = &world->step.search;
    size_t before = work_done(solver);
    search->query.effort = fewer(world->step.work_limit - before, MOST_SEARCH_WORK - search->spent);
    bool found = ov2_search_further(solver, search->slot, search->query, &search->queue, spot);
    search->active = found || work_done(solver) - before >= search->query.effort;
    /* It tries only the nearest point of each free region, and a route may lead to another. */
    if (!search->active && search->saw_spots && search->query.least_weight == INFINITY) {
        search->active = true;
        search->spent = MOST_SEARCH_WORK;
    }
    return found;
}

/* From deep in a crowd the nearest spot costs too much to find, and any will do. */
static bool probe_farther(ov2_world *world, ov2_vec2 *spot) {
    layout *solver = &world->solver;
    step_search *search = &world->step.search;
    const motion *going = &solver->motions.items[search->slot];
    spot_query query = search->query;
    search->distance =
        greater(PROBE_GROWTH * search->distance, solver->movers.items[search->slot].size);
    ov2_vec2 away = ov2_direction(PROBE_TURN * (++search->probes + (double)search->slot));
    query.near = plus(clamped(query.near, going->range), scaled(away, search->distance));
    query.effort = 0;
    double widest = length_of(minus(going->range.high, going->range.low));
    search->active = search->distance < lesser(widest, PROBED_EXTENTS * going->extent);
    solver->spot_work += PROBE_WORK;
    return ov2_find_spot(solver, search->slot, query, spot);
}

/* Goes on with the search until it finds a spot, ends, or the step's work does. */
static bool search_on(ov2_world *world, ov2_vec2 *spot) {
    step_search *search = &world->step.search;
    while (search->active && has_work_left(world)) {
        size_t before = work_done(&world->solver);
        bool found = search->spent < MOST_SEARCH_WORK ? search_nearest(world, spot)
                                                      : probe_farther(world, spot);
        search->saw_spots |= found;
        if (found && is_reachable(world, search->slot, *spot)) {
            search->active = false;
            return true;
        }
        search->spent += work_done(&world->solver) - before;
    }
    return false;
}

/* Returns whether the body's turn is over. */
static bool seek_for(ov2_world *world, uint32_t slot, double lightest, bool on_trial) {
    layout *solver = &world->solver;
    step_search *search = &world->step.search;
    const mover *self = &solver->movers.items[slot];
    if (solver->keep_order) {
        keep_between_neighbours(solver, slot);
    }
    if (is_empty_rect(solver->motions.items[slot].range) || is_larger_than_misfit(world, slot)) {
        search->active = false;
        return true;
    }
    if (!search->active) {
        open_search(world, slot, 0);
    }
    ov2_vec2 spot;
    bool found = search_on(world, &spot);
    if (!found && !search->active && search->query.least_weight == 0) {
        if (!on_trial && dig_out(world, slot)) {
            return true;
        }
        bool intrudes = !on_trial && should_intrude(world, slot);
        if (intrudes || self->weight > lightest) {
            open_search(world, slot, intrudes ? INFINITY : self->weight);
            found = search_on(world, &spot);
        }
    }
    if (found && search->query.least_weight == INFINITY) {
        put_among_others(world, slot, spot, STEP_SENT);
    } else if (found) {
        occupy(world, slot, spot, on_trial);
    } else if (!search->active && !search->saw_spots && search->spent < MOST_SEARCH_WORK &&
               !is_locked(solver) && self->reach == INFINITY) {
        world->step.misfit = slot;
    }
    return !search->active;
}

static void take_turn(ov2_world *world, uint32_t slot, double lightest, bool on_trial) {
    step_body *own = step_body_of(world, slot);
    if (seek_for(world, slot, lightest, on_trial) && !world->solver.movers.items[slot].present) {
        own->sought = true;
        own->status = on_trial ? own->status : STEP_UNPLACED;
    }
}

bool ov2_seek_spots(ov2_world *world, bool on_trial) {
    layout *solver = &world->solver;
    step_search *search = &world->step.search;
    queue_seekers(world, on_trial);
    if (solver->keys.count == 0 && world->step.searches_stale && !on_trial) {
        ov2_restart_searches(world);
        queue_seekers(world, on_trial);
    }
    if (solver->keys.count == 0) {
        search->active = false;
        return true;
    }
    double lightest = INFINITY;
    FOR_EACH_ACTIVE (slot, solver) {
        const mover *one = &solver->movers.items[slot];
        lightest = one->present ? lesser(lightest, one->weight) : lightest;
    }
    ov2_start_spots(solver);
    search->active = search->active && is_movable(solver, search->slot) &&
                     !solver->movers.items[search->slot].present &&
                     same_point(search->query.near, position_in(world, search->slot));
    if (search->active) {
        take_turn(world, search->slot, lightest, on_trial);
    }
    for (size_t i = 0; i < solver->keys.count && has_work_left(world); i++) {
        uint32_t slot = key_member(solver->keys.items[i]);
        if (!solver->movers.items[slot].present && !step_body_of(world, slot)->sought) {
            take_turn(world, slot, lightest, on_trial);
        }
    }
    bool all = true, any = false;
    FOR_EACH_ACTIVE (slot, solver) {
        bool absent = !solver->movers.items[slot].present;
        all &= !absent || step_body_of(world, slot)->sought;
        any |= absent;
    }
    return all && (on_trial || !any || !world->step.searches_stale);
}
