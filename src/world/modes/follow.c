/* Keeps a layout of targets that never overlap, and leaves the bodies to glide to them. A target is
 * carried along by its home, drawn back towards it, and may hop to a free spot that is nearer. */
#include "world/solver/solve.h"
#include "world/world.h"

enum {
    PROJECTIONS = 4,
    RELAXATIONS = 8,
    EFFORT = 6000,

    PATIENCE = 200 /* calls with nothing changed */
};

/* As shares of a body's size. */
static const double MARGIN = 0.002, LEAST_GAIN = 0.15, STRIDE = 0.08;

static const double FADE = 0.85, LEAST_VIGOUR = 0.01;

/* These trade nearness to home against the overlap that shows while bodies hop. */
static const double SLIP = 0.7, TOLL = 2.5;

/* A home that moves outside the bounds carries its target only along them. */
static ov2_vec2 carried_target(const plan *last, const motion *going) {
    ov2_vec2 from = clamped(last->home, going->range), to = clamped(going->home, going->range);
    double away = largest_part(minus(last->target, from));
    bool displaced = last->state == BODY_PLACED && away > 0 && away < going->extent;
    return displaced ? clamped(plus(last->target, minus(to, from)), going->range) : to;
}

/* False if so many bodies are new that it is better to start again. */
static bool carry_targets(ov2_world *world) {
    layout *solver = &world->solver;
    size_t free_count = 0, new_count = 0;
    for (uint32_t slot = 0; slot < solver->count; slot++) {
        const plan *last = &world->bodies.items[slot].last;
        const motion *going = &solver->motions.items[slot];
        if (!is_free(solver, slot)) {
            continue;
        }
        solver->at.items[slot] = carried_target(last, going);
        ov2_set_present(solver, slot, last->state != BODY_UNPLACED);
        free_count++;
        new_count += last->state == BODY_NEW;
    }
    return 2 * new_count <= free_count;
}

static bool has_moved_home(const ov2_world *world, size_t slot) {
    const motion *going = &world->solver.motions.items[slot];
    return !same_point(going->origin, world->bodies.items[slot].last.home);
}

/* A disturbance wakes a body and those that it presses on, and then fades. So a crowd comes to
 * rest, whatever goes on elsewhere. */
static void spread_vigour(ov2_world *world) {
    layout *solver = &world->solver;
    motion *motions = solver->motions.items;
    for (size_t slot = 0; slot < solver->count; slot++) {
        motions[slot].vigour =
            has_moved_home(world, slot) ? 1 : 1 - world->bodies.items[slot].last.calm;
    }
    for (size_t i = 0; i < 2 * solver->constraints.count; i++) {
        const constraint *one = &solver->constraints.items[i / 2];
        uint32_t from = i % 2 ? one->a : one->b, to = i % 2 ? one->b : one->a;
        if (is_free(solver, to) && (one->force > 0 || motions[from].vigour == 1)) {
            motions[to].vigour = greater(motions[to].vigour, FADE * motions[from].vigour);
        }
    }
}

/* A body that holds others from their homes has more reason to hop. */
static void measure_relief(layout *solver) {
    motion *motions = solver->motions.items;
    for (size_t slot = 0; slot < solver->count; slot++) {
        motions[slot].relief = 0;
    }
    for (size_t i = 0; i < 2 * solver->constraints.count; i++) {
        const constraint *one = &solver->constraints.items[i / 2];
        uint32_t held = i % 2 ? one->a : one->b, holder = i % 2 ? one->b : one->a;
        double away = dot(minus(solver->at.items[held], motions[held].home), one->normal);
        /* Among still homes, hops must lessen the true cost, or they might never end. */
        motions[holder].relief += 0.5 * drift_of(solver, one) * one->force *
                                  greater(i % 2 ? away : -away, 0) /
                                  solver->movers.items[holder].weight;
    }
}

/* Sets the forces aside, or takes them back: they are a good start for the next call. */
static void swap_held_forces(layout *solver) {
    constraint_list constraints = solver->constraints;
    solver->constraints = solver->held_constraints;
    solver->held_constraints = constraints;
    for (size_t slot = 0; slot < solver->count; slot++) {
        motion *going = &solver->motions.items[slot];
        ov2_vec2 pressure = going->pressure;
        going->pressure = going->held_pressure;
        going->held_pressure = pressure;
    }
}

/* Returns whether every body is asleep. */
static bool store_plans(ov2_world *world) {
    const layout *solver = &world->solver;
    bool still = true;
    for (size_t slot = 0; slot < solver->count; slot++) {
        const mover *one = &solver->movers.items[slot];
        plan *last = &world->bodies.items[slot].last;
        ov2_vec2 home = solver->motions.items[slot].origin,
                 target = one->present ? solver->at.items[slot] : home;
        double vigour = FADE * solver->motions.items[slot].vigour;
        still &= !one->solid || vigour < LEAST_VIGOUR;
        *last = (plan){one->solid && !one->present ? BODY_UNPLACED : BODY_PLACED, target, home,
                       .calm = vigour < LEAST_VIGOUR ? 1 : 1 - vigour};
    }
    return still;
}

static bool are_all_home(const layout *solver) {
    bool all = true;
    for (size_t slot = 0; slot < solver->count && all; slot++) {
        const mover *one = &solver->movers.items[slot];
        all = !one->solid || (one->present && same_point(solver->at.items[slot],
                                                         solver->motions.items[slot].origin));
    }
    return all;
}

/* The last resort for bodies that found no spot: everything may move. */
static void start_afresh(ov2_world *world) {
    layout *solver = &world->solver;
    double lost = ov2_lost_weight(solver);
    ov2_solve(solver);
    ov2_forget_forces(solver);
    if (ov2_lost_weight(solver) < lost && !solver->out_of_memory) {
        for (size_t slot = 0; slot < solver->count; slot++) {
            solver->motions.items[slot].vigour = 0;
        }
        ov2_start_spots(solver);
        ov2_send_home(solver, LEAST_VIGOUR);
        store_plans(world);
    }
}

void ov2_plan_follow(ov2_world *world) {
    layout *solver = &world->solver;
    size_t hops = 0;
    if (carry_targets(world)) {
        spread_vigour(world);
        ov2_project(solver, (projection){PROJECTIONS, STRIDE, 1, MARGIN, SLIP});
        measure_relief(solver);
        swap_held_forces(solver);
        ov2_evict(solver, RELAXATIONS, MARGIN);
        ov2_readmit(solver, EFFORT);
        hops = ov2_hop(solver, &world->next_hop, (hopping){LEAST_GAIN, TOLL, EFFORT});
        /* A body can fall asleep, or be nudged in its sleep, too near home to hop there. */
        ov2_send_home(solver, LEAST_VIGOUR / FADE);
        swap_held_forces(solver);
    } else {
        ov2_solve(solver);
        ov2_forget_forces(solver);
    }
    if (solver->out_of_memory) {
        return;
    }
    bool still = store_plans(world);
    world->calm_calls = world->changed ? 0 : world->calm_calls + 1;
    world->last_hop = world->changed || hops ? world->next_hop : world->last_hop;
    world->resting = are_all_home(solver) ||
                     (still && world->next_hop - world->last_hop >= solver->count) ||
                     world->calm_calls >= PATIENCE;
    if (world->resting && ov2_is_nearly_placed(solver)) {
        start_afresh(world);
    }
}
