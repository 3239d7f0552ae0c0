/* One call's worth of pushing, from where the bodies are: a few sweeps over the constraints, and a
 * slide along the walls. Where overlap stops shrinking, a body is sent to the nearest free spot
 * that it can get to; if there is none, it is unplaced. */
#include "world/modes/step/step.h"

enum {
    STEP_SWEEPS = 12,
    REVIEW_INTERVAL = 16, /* calls */
    LEAST_FRAME_WORK = 8  /* what a call costs with no bodies */
};

/* In ordinary frames: the work of a step's searches, routes and replanning, at an effort of 1. */
static const double SPARE_FRAMES = 1.5;

/* As a share of a body's size. A crowd would never quite settle without this margin. */
static const double CROWD_MARGIN = 0.01;

/* In order, a body moves at most this share of its length, so that none can leap another. */
static const double LONGEST_ORDERED_MOVE = 0.45;

void ov2_free_step_state(const ov2_allocator *allocator, step_state *state) {
    ov2_release(allocator, state->changed_walls.items);
    ov2_release(allocator, state->pushers.items);
}

/* Reach, order and one-way axes go by the body's home. A lock holds it where it is. */
static void anchor_at_homes(ov2_world *world) {
    layout *solver = &world->solver;
    FOR_EACH_ACTIVE (slot, solver) {
        const record *one = &world->bodies.items[slot];
        motion *going = &solver->motions.items[slot];
        bool matters = one->settings.reach < INFINITY || solver->keep_order ||
                       world->options.axes >= OV2_PLUS_X;
        if (matters) {
            going->anchor.x = solver->free_axes.x > 0 ? one->home.x : going->anchor.x;
            going->anchor.y = solver->free_axes.y > 0 ? one->home.y : going->anchor.y;
            going->range = ov2_range_of(solver, slot);
            ov2_set_present(solver, slot, !is_empty_rect(going->range));
        }
    }
}

static void set_frame_work(ov2_world *world) {
    const layout *solver = &world->solver;
    world->step.frame_work = LEAST_FRAME_WORK;
    FOR_EACH_ACTIVE (slot, solver) {
        world->step.frame_work += ov2_price_of(solver, slot);
    }
}

static void grant_work(ov2_world *world) {
    double work = world->options.effort * SPARE_FRAMES * world->step.frame_work;
    world->step.work_limit = work_done(&world->solver) + 1 + (size_t)lesser(work, 0x1p30);
}

static void take_in_changes(ov2_world *world) {
    step_state *state = &world->step;
    FOR_EACH_ACTIVE (slot, &world->solver) {
        ov2_notice_change(world, slot);
    }
    if (!state->started) {
        state->allowance = 1;
        state->dispersion = 0;
        ov2_restart_searches(world);
    }
    if (world->changed) {
        /* A replan uses the marks of the searches. */
        if (ov2_is_replanning(world)) {
            ov2_restart_searches(world);
        }
        state->replan.stage = REPLAN_DUE;
        state->searches_stale = true;
        state->misfit = OV2_NONE;
        set_frame_work(world);
    }
    state->started = true;
    ov2_heed_drags(world);
}

static ov2_vec2 slide_within_range(ov2_world *world, uint32_t slot, ov2_vec2 from, ov2_vec2 to) {
    return ov2_slide(world, (passage){slot, from, to, false, OV2_NONE});
}

/* A body outside its range heads for it. Returns false if it is in a wall or one is in the way: it
 * should then seek a spot, before the bounds wedge it. */
static bool approach_range(ov2_world *world, uint32_t slot, bool *inside) {
    layout *solver = &world->solver;
    ov2_vec2 from = position_in(world, slot), allowed = confined(solver, slot, from);
    if (same_point(from, allowed)) {
        return true;
    }
    if (!step_body_of(world, slot)->was_clear) {
        return false;
    }
    ov2_vec2 to = ov2_stride(&world->bodies.items[slot], allowed, world->options.max_step);
    solver->at.items[slot] = to;
    if (!same_point(to, allowed)) {
        *inside = false;
        solver->motions.items[slot].mobility *= solver->movers.items[slot].reach == INFINITY;
        solver->motions.items[slot].range = rect_with(solver->motions.items[slot].range, to);
    }
    return ov2_first_impact(world, (passage){slot, from, to, false, OV2_NONE}).wall == OV2_NONE;
}

/* Bodies on a journey count as there already. Returns whether all can get within their ranges. */
static bool load_goals(ov2_world *world) {
    layout *solver = &world->solver;
    bool inside = true;
    FOR_EACH_ACTIVE (slot, solver) {
        step_body *own = step_body_of(world, slot);
        motion *going = &solver->motions.items[slot];
        ov2_vec2 position = position_in(world, slot);
        going->mobility = 1 / solver->movers.items[slot].weight;
        if (!is_free(solver, slot)) {
            own->status = STEP_UNPLACED;
            continue;
        }
        bool present = own->status < STEP_SEEKING;
        /* Such a goal was set under other rules. */
        if (present &&
            (!same_point(own->goal, confined(solver, slot, own->goal)) ||
             largest_part(minus(own->goal, clamped(position, going->range))) > going->extent)) {
            own->status = STEP_PUSHED;
        }
        own->start = solver->at.items[slot] =
            present && own->status != STEP_PUSHED ? own->goal : position;
        if (own->status == STEP_PUSHED) {
            present = approach_range(world, slot, &inside);
        } else if (own->status == STEP_ESCAPING &&
                   length_of(minus(own->goal, position)) > step_length_of(world, slot)) {
            going->mobility = 0;
        }
        ov2_set_present(solver, slot, present);
    }
    return inside;
}

/* Reviews take out few bodies at a time, and the rest would mill about meanwhile. */
static bool give_up_excess(ov2_world *world) {
    layout *solver = &world->solver;
    FOR_EACH_ACTIVE (slot, solver) {
        solver->motions.items[slot].kept_present = solver->movers.items[slot].present;
    }
    if (!ov2_hold_back_lightest(solver)) {
        return false;
    }
    FOR_EACH_ACTIVE (slot, solver) {
        if (solver->motions.items[slot].kept_present && !solver->movers.items[slot].present) {
            step_body_of(world, slot)->status = STEP_UNPLACED;
        }
    }
    return true;
}

/* A constraint asks for no more than its bodies can do in one call, so that they share it by
 * weight. */
static void limit_constraints(ov2_world *world) {
    layout *solver = &world->solver;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        constraint *one = &solver->constraints.items[i];
        double a = solver->motions.items[one->a].mobility,
               b = solver->motions.items[one->b].mobility;
        double force = lesser(a > 0 ? step_length_of(world, one->a) / a : INFINITY,
                              b > 0 ? step_length_of(world, one->b) / b : INFINITY);
        double now = dot(one->normal, offset_of(solver, one->a, one->b));
        bool lasting = step_body_of(world, a > 0 ? one->a : one->b)->jam_depth > 0;
        double crowded = one->unclear && lasting ? CROWD_MARGIN * one->size : 0;
        one->reach = lesser(one->reach + crowded, a + b > 0 ? now + force * (a + b) : now);
    }
}

static void push_goals(ov2_world *world) {
    layout *solver = &world->solver;
    limit_constraints(world);
    ov2_sweep_constraints(solver, STEP_SWEEPS);
    if (ov2_part_crowd(world)) {
        for (size_t i = 0; i < solver->constraints.count; i++) {
            solver->constraints.items[i].force = 0;
        }
        FOR_EACH_ACTIVE (slot, solver) {
            solver->motions.items[slot].pressure = (ov2_vec2){0, 0};
        }
        ov2_sweep_constraints(solver, STEP_SWEEPS);
    }
}

static ov2_vec2 keep_from_leaping(const layout *solver, uint32_t slot, ov2_vec2 from, ov2_vec2 to) {
    rect box = solver->movers.items[slot].box;
    ov2_vec2 most = scaled(minus(box.high, box.low), LONGEST_ORDERED_MOVE);
    return clamped(to, (rect){minus(from, most), plus(from, most)});
}

/* Cuts each push down to the body's step and the walls. Returns whether none had to be cut. */
static bool limit_pushes(ov2_world *world) {
    layout *solver = &world->solver;
    bool all = true;
    FOR_EACH_ACTIVE (slot, solver) {
        const record *one = &world->bodies.items[slot];
        const step_body *own = &one->step;
        ov2_vec2 pushed = solver->at.items[slot], to = pushed;
        if (is_free(solver, slot) && !same_point(pushed, own->start)) {
            to = solver->keep_order ? keep_from_leaping(solver, slot, own->start, to) : to;
            to = own->status == STEP_PUSHED ? ov2_stride(one, to, world->options.max_step) : to;
            to = slide_within_range(world, slot, own->start, to);
            /* Rounding may have made the slide longer. */
            to = own->status == STEP_PUSHED ? ov2_stride(one, to, world->options.max_step) : to;
            solver->at.items[slot] = to;
            all &= same_point(to, pushed);
        }
    }
    return all;
}

/* Whether the sweeps have met the constraints, but for their margins. */
static bool may_be_clear(const layout *solver) {
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const constraint *one = &solver->constraints.items[i];
        if (shortfall_in(solver, one) > 2 * CROWD_MARGIN * one->size) {
            return false;
        }
    }
    return true;
}

/* Bodies that have left the layout start to seek, and ranges that were stretched shrink again. */
static void note_absences(ov2_world *world, bool ranges_stretched) {
    layout *solver = &world->solver;
    FOR_EACH_ACTIVE (slot, solver) {
        step_body *own = step_body_of(world, slot);
        if (!is_free(solver, slot) && own->status < STEP_SEEKING) {
            own->status = STEP_SEEKING;
        }
        own->sought &= own->status == STEP_UNPLACED;
        if (ranges_stretched) {
            solver->motions.items[slot].range = ov2_range_of(solver, slot);
        }
    }
}

/* Returns whether the goals are final. */
static bool push_and_seek(ov2_world *world) {
    layout *solver = &world->solver;
    step_state *state = &world->step;
    bool inside = load_goals(world);
    solver->fans_out = true;
    size_t unclear = ov2_constrain_step(world);
    if (unclear > 0 && (give_up_excess(world) || ov2_lift_wedged(world))) {
        unclear = ov2_constrain_step(world);
        state->searches_stale = true;
    }
    bool pushing = unclear > 0 && world->options.max_step > 0;
    if (pushing) {
        state->searches_stale = true;
        state->calls++;
        ov2_note_stirring(world);
        push_goals(world);
    }
    bool whole = limit_pushes(world), review = pushing && state->calls % REVIEW_INTERVAL == 0;
    if (review || (pushing && whole && state->thinning == 1 && may_be_clear(solver))) {
        unclear = ov2_constrain_step(world);
    }
    if (review) {
        ov2_review_jams(world);
    }
    bool clear = unclear == 0;
    note_absences(world, !inside);
    grant_work(world);
    state->intruded = false;
    bool sought = ov2_seek_spots(world, false);
    note_absences(world, false);
    FOR_EACH_ACTIVE (slot, solver) {
        step_body *own = step_body_of(world, slot);
        own->goal = is_free(solver, slot) ? solver->at.items[slot] : position_in(world, slot);
    }
    return inside && clear && sought && !state->intruded;
}

/* Sets where each body ends this step. Returns whether all are then at their goals. */
static bool advance_bodies(ov2_world *world) {
    bool all = true;
    grant_work(world);
    FOR_EACH_ACTIVE (slot, &world->solver) {
        record *one = &world->bodies.items[slot];
        step_body *own = &one->step;
        own->position = own->status == STEP_PUSHED ? own->goal
                        : own->status == STEP_ESCAPING
                            ? ov2_stride(one, own->goal, world->options.max_step)
                            : ov2_travel(world, slot);
        if (own->status < STEP_SEEKING && same_point(own->position, own->goal)) {
            own->status = STEP_PUSHED;
        }
        all &= own->status == STEP_PUSHED || own->status == STEP_UNPLACED;
        one->last.state = own->status == STEP_UNPLACED ? BODY_UNPLACED : BODY_PLACED;
        one->last.target = own->goal;
    }
    return all;
}

void ov2_plan_step(ov2_world *world) {
    layout *solver = &world->solver;
    /* Only their differences matter, and they must not wrap round. */
    solver->spot_work = solver->constraint_work = 0;
    anchor_at_homes(world);
    take_in_changes(world);
    bool final = false;
    if (ov2_is_replanning(world)) {
        grant_work(world);
        ov2_continue_replan(world);
    } else if (!solver->out_of_memory) {
        final = push_and_seek(world);
    }
    if (solver->out_of_memory) {
        world->step.started = false;
        return;
    }
    final &= advance_bodies(world);
    FOR_EACH_ACTIVE (slot, solver) {
        step_body *own = step_body_of(world, slot);
        own->jam_depth = final ? 0 : own->jam_depth;
        own->times_stuck = final ? 0 : own->times_stuck;
    }
    world->resting = final && !ov2_begin_replan(world);
}
