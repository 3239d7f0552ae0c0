/* The last resort for bodies that found no spot: everything may move. It runs the stages of a solve
 * on a trial layout, a few rounds in each step, while the bodies stand still. Any change ends it.
 */
#include "world/modes/step/step.h"

enum {
    WORTH_RETRYING = 3,  /* with more than this, another attempt will not place them all */
    MOST_REPLANS = 12,   /* attempts for one unplaced body, and fewer for more or in a tiny world */
    ADMITTED_ANYWAY = 8, /* unplaced bodies tried at once, and one for so many placed ones */
    PROJECT_ROUNDS = 30,
    RELAX_ROUNDS = 40,  /* before the first body is given up */
    EVICT_INTERVAL = 6, /* rounds */
    CAREFUL_ROUNDS = 100,
    RELAX_SWEEPS = 12,
    SPREAD_PAIRS_A_UNIT = 12 /* of work */
};

/* As shares of a body's size. The values are those of a solve. */
static const double FIRST_NUDGE = 0.005, NUDGE_GROWTH = 0.25;
static const double FIRST_STRIDE = 0.1, STRIDE_FADE = 0.89;
static const double FIRST_RELAX_MARGIN = 1e-4, LAST_RELAX_MARGIN = 0.005, RELAX_WIDENING = 1.5;
static const double RELAX_SKIN = 0.15, RELAX_LOOKAHEAD = 0.1;

bool ov2_is_replanning(const ov2_world *world) {
    const step_replan *replan = &world->step.replan;
    return replan->stage != REPLAN_DUE && replan->stage != REPLAN_DONE &&
           replan->slot_count == world->solver.count;
}

/* Leaves out bodies that the bounds have no place for, even alone. */
static size_t count_lost(const layout *solver, double *weight) {
    size_t count = 0;
    *weight = 0;
    FOR_EACH_ACTIVE (slot, solver) {
        const mover *one = &solver->movers.items[slot];
        if (!one->present && !is_empty_rect(solver->motions.items[slot].range)) {
            count++;
            *weight += one->weight;
        }
    }
    return count;
}

bool ov2_begin_replan(ov2_world *world) {
    step_replan *replan = &world->step.replan;
    if (replan->stage == REPLAN_DONE || world->solver.keep_order) {
        return false;
    }
    *replan = (step_replan){.slot_count = world->solver.count};
    replan->fewest_lost = count_lost(&world->solver, &replan->least_lost);
    replan->stage = replan->fewest_lost > 0 ? REPLAN_START : REPLAN_DUE;
    return replan->fewest_lost > 0;
}

static void enter_stage(step_replan *replan, replan_stage stage) {
    replan->stage = stage;
    replan->round = 0;
}

/* Only the heaviest unplaced bodies are let in, since they may all lie in one heap. */
static void start_attempt(ov2_world *world) {
    layout *solver = &world->solver;
    step_replan *replan = &world->step.replan;
    size_t placed = solver->keys.count = 0;
    for (uint32_t slot = 0; slot < solver->count; slot++) {
        const mover *one = &solver->movers.items[slot];
        bool has_place = one->solid && step_body_of(world, slot)->status != STEP_UNPLACED;
        solver->at.items[slot] = position_in(world, slot);
        ov2_set_present(solver, slot, has_place);
        placed += has_place;
        if (one->solid && !has_place && !is_empty_rect(solver->motions.items[slot].range)) {
            ADD(solver, keys, make_key(~(uint32_t)(bits_of(one->weight) >> 31), slot));
        }
    }
    solver->out_of_memory |= !ov2_sort_keys(&solver->scratch, &solver->keys);
    size_t admitted = fewer(solver->keys.count, ADMITTED_ANYWAY + placed / ADMITTED_ANYWAY);
    for (size_t i = 0; i < admitted; i++) {
        uint32_t slot = key_member(solver->keys.items[i]);
        solver->at.items[slot] = confined(solver, slot, solver->at.items[slot]);
        ov2_set_present(solver, slot, true);
    }
    ov2_hold_back_lightest(solver);
    replan->spread = ov2_start_spreading(solver, (uint64_t)replan->attempt,
                                         FIRST_NUDGE + NUDGE_GROWTH * replan->attempt);
    replan->stride = FIRST_STRIDE;
    replan->margin = FIRST_RELAX_MARGIN;
    enter_stage(replan, REPLAN_SPREAD);
}

static void project_once(layout *solver, step_replan *replan) {
    if (replan->round == 0) {
        ov2_forget_forces(solver);
    }
    ov2_project(solver, (projection){.rounds = 1, .stride = replan->stride});
    replan->stride *= STRIDE_FADE;
    if (++replan->round == PROJECT_ROUNDS) {
        ov2_forget_forces(solver);
        enter_stage(replan, REPLAN_RELAX);
    }
}

static void relax_once(layout *solver, step_replan *replan) {
    for (uint32_t slot = 0; slot < solver->count; slot++) {
        if (is_free(solver, slot)) {
            solver->at.items[slot] = ov2_tidy(solver, slot, solver->at.items[slot]);
        }
        solver->motions.items[slot].mobility = 1 / solver->movers.items[slot].weight;
    }
    ov2_refresh_neighbours(solver, RELAX_SKIN, 0);
    if (ov2_make_constraints(solver, RELAX_LOOKAHEAD, replan->margin) == 0) {
        enter_stage(replan, REPLAN_ROUTE);
    } else if (++replan->round >= RELAX_ROUNDS && replan->round % EVICT_INTERVAL == 0) {
        ov2_evict_some(solver, replan->round < CAREFUL_ROUNDS);
        ov2_forget_forces(solver);
    } else {
        ov2_sweep_constraints(solver, RELAX_SWEEPS);
        replan->margin = lesser(RELAX_WIDENING * replan->margin, LAST_RELAX_MARGIN);
    }
}

/* Spreading lets bodies through walls, so some may have places that they cannot get to. */
static void check_next_route(ov2_world *world) {
    layout *solver = &world->solver;
    uint32_t slot = (uint32_t)world->step.replan.round++;
    route way;
    if (slot == solver->count) {
        ov2_restart_searches(world);
        enter_stage(&world->step.replan, REPLAN_READMIT);
    } else if (is_free(solver, slot) &&
               !ov2_find_route(world, slot, solver->at.items[slot], &way)) {
        ov2_set_present(solver, slot, false);
    }
}

static void end_attempt(ov2_world *world) {
    const layout *solver = &world->solver;
    step_replan *replan = &world->step.replan;
    double weight;
    size_t lost = count_lost(solver, &weight);
    if (weight < replan->least_lost) {
        replan->least_lost = weight;
        replan->fewest_lost = lost;
        replan->improved = true;
        FOR_EACH_ACTIVE (slot, solver) {
            step_body_of(world, slot)->best = solver->at.items[slot];
            step_body_of(world, slot)->in_best = solver->movers.items[slot].present;
        }
    }
    bool again = replan->fewest_lost > 0 && replan->fewest_lost <= WORTH_RETRYING &&
                 (size_t)++replan->attempt < fewer(MOST_REPLANS / replan->fewest_lost,
                                                   1 + solver->members.count + solver->walls.count);
    enter_stage(replan, again ? REPLAN_START : REPLAN_DONE);
}

/* The work of a round of constraints that its pairs of pieces do not account for. */
static void charge_round(layout *solver) {
    solver->constraint_work += (solver->count + solver->near.count) / 2;
}

static void advance_replan(ov2_world *world) {
    layout *solver = &world->solver;
    step_replan *replan = &world->step.replan;
    switch (replan->stage) {
    case REPLAN_START:
        start_attempt(world);
        charge_round(solver);
        break;
    case REPLAN_SPREAD:
        if (!ov2_spread_further(solver, &replan->spread)) {
            enter_stage(replan, REPLAN_PROJECT);
        }
        solver->constraint_work += 1 + (solver->count + solver->near.count) / SPREAD_PAIRS_A_UNIT;
        break;
    case REPLAN_PROJECT:
        project_once(solver, replan);
        charge_round(solver);
        break;
    case REPLAN_RELAX:
        relax_once(solver, replan);
        charge_round(solver);
        break;
    case REPLAN_ROUTE:
        check_next_route(world);
        break;
    case REPLAN_READMIT:
        if (ov2_seek_spots(world, true)) {
            end_attempt(world);
        }
        charge_round(solver);
        break;
    case REPLAN_DUE:
    case REPLAN_DONE:
        break;
    }
}

static void adopt_best(ov2_world *world) {
    FOR_EACH_ACTIVE (slot, &world->solver) {
        step_body *own = step_body_of(world, slot);
        own->sought = true;
        if (world->step.replan.improved) {
            own->status = own->in_best ? STEP_SENT : STEP_UNPLACED;
            own->goal = own->in_best ? own->best : position_in(world, slot);
        }
    }
    world->step.searches_stale = false;
}

void ov2_continue_replan(ov2_world *world) {
    layout *solver = &world->solver;
    /* The layout does not last: setting a body, even to what it was, resets its part. */
    FOR_EACH_ACTIVE (slot, solver) {
        const step_body *own = step_body_of(world, slot);
        solver->at.items[slot] = own->trial;
        solver->movers.items[slot].present = own->in_trial;
    }
    solver->way_out_limit = solver->constraint_work + (world->step.work_limit - work_done(solver));
    while (ov2_is_replanning(world) && has_work_left(world)) {
        advance_replan(world);
    }
    FOR_EACH_ACTIVE (slot, solver) {
        step_body_of(world, slot)->trial = solver->at.items[slot];
        step_body_of(world, slot)->in_trial = solver->movers.items[slot].present;
    }
    if (world->step.replan.stage == REPLAN_DONE) {
        adopt_best(world);
    }
}
