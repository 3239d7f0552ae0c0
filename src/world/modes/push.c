/* What the three ways to push share: options in, and positions and the result out. */
#include "base/error.h"
#include "base/sized.h"
#include "world/solver/solve.h"
#include "world/world.h"

void ov2_push_defaults(ov2_push_options *options, size_t size) {
    ov2_push_options defaults = {size, .low = {-INFINITY, -INFINITY}, .high = {INFINITY, INFINITY},
                                 .max_step = 1, .effort = 1};
    if (options) {
        memcpy(options, &defaults, fewer(size, sizeof defaults));
    }
}

static const char *fault_in(const ov2_push_options *options) {
    if (!(options->gap >= 0 && options->gap <= FARTHEST)) {
        return "gap must be from 0 to 1e30";
    }
    rect bounds = {options->low, options->high};
    if (is_empty_rect(bounds) ||
        !rects_meet(bounds, (rect){{-FARTHEST, -FARTHEST}, {FARTHEST, FARTHEST}})) {
        return "the bounds must have low <= high, and a point within 1e30";
    }
    if ((unsigned)options->axes > OV2_MINUS_Y) {
        return "axes is not an ov2_axes";
    }
    if (!(options->effort > 0)) {
        return "effort must be above 0";
    }
    return options->max_step >= 0 ? NULL : "max_step must be 0 or more";
}

static bool same_rules(const ov2_push_options *a, const ov2_push_options *b) {
    return a->gap == b->gap && same_point(a->low, b->low) && same_point(a->high, b->high) &&
           a->axes == b->axes && a->keep_order == b->keep_order;
}

/* Where a body would be if there were no others. */
static ov2_vec2 wanted_place(const ov2_world *world, const record *one) {
    return world->mode == PUSH_FOLLOW && !one->settings.pinned ? one->home : one->settings.position;
}

static void load_bodies(ov2_world *world) {
    layout *solver = &world->solver;
    FOR_EACH_ACTIVE (slot, solver) {
        motion *going = &solver->motions.items[slot];
        going->origin = going->home = solver->at.items[slot] =
            wanted_place(world, &world->bodies.items[slot]);
    }
    ov2_start_layout(solver, &world->options, world->mode == PUSH_SOLVE);
}

static void plan_solve(ov2_world *world) {
    layout *solver = &world->solver;
    ov2_solve(solver);
    for (size_t slot = 0; slot < solver->count && !solver->out_of_memory; slot++) {
        const mover *one = &solver->movers.items[slot];
        record *own = &world->bodies.items[slot];
        own->last =
            (plan){one->solid && !one->present ? BODY_UNPLACED : BODY_PLACED,
                   .target = one->present ? solver->at.items[slot] : own->settings.position};
    }
    world->resting = true;
}

static ov2_push_result move_to_targets(ov2_world *world, double max_step) {
    ov2_push_result result = {world->unplaced.items, .settled = world->resting};
    FOR_EACH_ACTIVE (slot, &world->solver) {
        record *one = &world->bodies.items[slot];
        if (!is_in_use(one)) {
            continue;
        }
        if (one->last.state == BODY_UNPLACED && !one->settings.sensor) {
            world->unplaced.items[result.unplaced_count++] = handle_of(world, slot);
        }
        ov2_vec2 target = one->settings.sensor ? wanted_place(world, one) : one->last.target;
        ov2_vec2 start = one->settings.position;
        if (world->mode == PUSH_FOLLOW && world->options.ride) {
            one->settings.position = ov2_ride(world, slot);
        }
        one->pushed_home = one->home;
        if (one->settings.sensor) {
            one->last = (plan){BODY_PLACED, target};
        }
        ov2_vec2 position =
            world->mode == PUSH_STEP ? one->step.position : ov2_stride(one, target, max_step);
        if (!same_point(position, start)) {
            result.moved_count++;
            note_move(&world->changes, slot);
        }
        result.settled &= same_point(position, target);
        one->settings.position = position;
    }
    return result;
}

static ov2_status push(ov2_world *world, push_mode mode, const ov2_push_options *given,
                       ov2_push_result *result, ov2_error *error) {
    ov2_push_options options;
    ov2_push_defaults(&options, sizeof options);
    const char *fault =
        given && !copy_grown(&options, sizeof options, offsetof(ov2_push_options, effort),
                             _Alignof(ov2_push_options), given)
            ? "size is wrong; start from ov2_push_defaults"
            : fault_in(&options);
    if (!world) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the world is NULL");
    }
    if (fault) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "options: %s", fault);
    }
    if (!RESERVE(&world->allocator, &world->unplaced, world->bodies.count)) {
        return fail_for_memory(error);
    }
    bool new_mode = mode != world->mode;
    bool new_rules = new_mode || !same_rules(&options, &world->options);
    bool upsets_all = new_mode || (mode == PUSH_FOLLOW && options.gap != world->options.gap);
    for (size_t slot = 0; slot < world->bodies.count && upsets_all; slot++) {
        record *one = &world->bodies.items[slot];
        one->last = (plan){new_mode ? BODY_NEW : one->last.state, .target = one->last.target};
        one->reshaped |= options.gap != world->options.gap;
    }
    if (new_mode || options.axes != world->options.axes ||
        options.keep_order != world->options.keep_order) {
        ov2_forget_following(&world->follow);
    }
    world->changed |= new_rules;
    world->step.started &= !new_mode;
    world->mode = mode;
    world->options = options;
    if (!ov2_sort_out_bodies(world, new_mode || (mode == PUSH_STEP && !world->step.started))) {
        return fail_for_memory(error);
    }
    if (world->changed || !world->resting) {
        load_bodies(world);
        (mode == PUSH_STEP    ? ov2_plan_step
         : mode == PUSH_SOLVE ? plan_solve
                              : ov2_plan_follow)(world);
        world->changed = world->solver.out_of_memory;
        if (world->solver.out_of_memory) {
            ov2_forget_forces(&world->solver);
            return fail_for_memory(error);
        }
    }
    ov2_push_result outcome =
        move_to_targets(world, mode == PUSH_SOLVE ? INFINITY : options.max_step);
    if (result) {
        *result = outcome;
    }
    return OV2_OK;
}

ov2_status ov2_world_step(ov2_world *world, const ov2_push_options *options,
                          ov2_push_result *result, ov2_error *error) {
    return push(world, PUSH_STEP, options, result, error);
}

ov2_status ov2_world_solve(ov2_world *world, const ov2_push_options *options,
                           ov2_push_result *result, ov2_error *error) {
    return push(world, PUSH_SOLVE, options, result, error);
}

ov2_status ov2_world_follow(ov2_world *world, const ov2_push_options *options,
                            ov2_push_result *result, ov2_error *error) {
    return push(world, PUSH_FOLLOW, options, result, error);
}
