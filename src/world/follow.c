/* Keeps a layout of targets that never overlap, and leaves the bodies to glide to them. A target is
 * carried along by its home, drawn back towards it, and may hop to a free spot that is nearer. */
#include "world/world.h"

enum {
    PROJECTIONS = 4,
    RELAXATIONS = 8,
    EFFORT = 6000,

    PATIENCE = 200 /* calls with nothing changed */
};

/* As shares of a body's size. */
static const double MARGIN = 0.002, LEAST_GAIN = 0.15, STRIDE = 0.08;

/* These trade nearness to home against the overlap that shows while bodies hop. */
static const double SLIP = 0.7, TOLL = 2.5;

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
        ov2_vec2 offset =
            last->state == BODY_PLACED ? minus(last->target, last->home) : (ov2_vec2){0, 0};
        solver->at.items[slot] = clamped(plus(going->home, offset), going->range);
        ov2_set_present(solver, slot, last->state != BODY_UNPLACED);
        free_count++;
        new_count += last->state == BODY_NEW;
    }
    return 2 * new_count <= free_count;
}

/* A body that holds others from their homes has more reason to hop. */
static void measure_relief(layout *solver) {
    motion *motions = solver->motions.items;
    for (size_t slot = 0; slot < solver->count; slot++) {
        motions[slot].relief = 0;
    }
    for (size_t i = 0; i < 2 * solver->links.count; i++) {
        const link *one = &solver->links.items[i / 2];
        uint32_t held = i % 2 ? one->a : one->b, holder = i % 2 ? one->b : one->a;
        double away = dot(minus(solver->at.items[held], motions[held].home), one->normal);
        motions[holder].relief += 0.5 * one->force * greater(i % 2 ? away : -away, 0) /
                                  solver->movers.items[holder].weight;
    }
}

/* Sets the forces aside, or takes them back: they are a good start for the next call. */
static void hold_forces(layout *solver, bool aside) {
    link_list links = solver->links;
    solver->links = solver->held_links;
    solver->held_links = links;
    for (size_t slot = 0; slot < solver->count; slot++) {
        motion *going = &solver->motions.items[slot];
        *(aside ? &going->kept : &going->pressure) = aside ? going->pressure : going->kept;
    }
}

void ov2_plan_follow(ov2_world *world) {
    layout *solver = &world->solver;
    size_t hops = 0;
    if (carry_targets(world)) {
        /* Once nothing changes, ever shorter strides make sure that the targets come to rest. */
        world->stride = world->changed ? STRIDE : 0.85 * world->stride;
        ov2_project(solver, (projection){PROJECTIONS, world->stride, 1, MARGIN, SLIP});
        measure_relief(solver);
        hold_forces(solver, true);
        ov2_evict(solver, RELAXATIONS, MARGIN);
        ov2_readmit(solver, EFFORT);
        hops = ov2_hop(solver, &world->next_hop, (hopping){LEAST_GAIN, TOLL, EFFORT});
        hold_forces(solver, false);
    } else {
        ov2_solve(solver);
        ov2_forget_forces(solver);
        world->stride = STRIDE;
    }
    if (solver->out_of_memory) {
        return;
    }
    bool still = !world->changed;
    for (size_t slot = 0; slot < solver->count; slot++) {
        const mover *one = &solver->movers.items[slot];
        plan *last = &world->bodies.items[slot].last;
        ov2_vec2 home = solver->motions.items[slot].home,
                 target = one->present ? solver->at.items[slot] : home;
        still &= !one->solid || largest_part(minus(target, last->target)) <= MARGIN * one->size;
        *last =
            (plan){one->solid && !one->present ? BODY_UNPLACED : BODY_PLACED, target, .home = home};
    }
    world->calm_calls = world->changed ? 0 : world->calm_calls + 1;
    world->last_hop = world->changed || hops ? world->next_hop : world->last_hop;
    world->resting = (still && world->next_hop - world->last_hop >= solver->count) ||
                     world->calm_calls >= PATIENCE;
}
