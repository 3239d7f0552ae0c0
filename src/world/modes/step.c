/* One call's worth of pushing, from where the bodies are. Where overlap stops shrinking, a body is
 * sent to the nearest free spot, through whatever is in the way; if there is none, it is unplaced.
 */
#include "base/union_find.h"
#include "world/solver/solve.h"
#include "world/world.h"

enum {
    SWEEPS = 12,
    PATIENCE = 16, /* calls between reviews of progress */
    MOST_TIMES_STUCK = 3,
    EFFORT = 20000
};

/* As a share of a body's size. A crowd would never quite settle without the second. */
static const double MARGIN = 1e-4, CROWD_MARGIN = 0.01;

static double step_of(const ov2_world *world, uint32_t slot) {
    return world->options.max_step * world->bodies.items[slot].settings.pace;
}

static bool is_heading(const record *one) {
    return one->last.state == BODY_HEADING && !same_point(one->last.target, one->settings.position);
}

/* Those on their way count as there already. Returns whether all can reach the bounds. */
static bool load_plans(ov2_world *world) {
    layout *solver = &world->solver;
    bool inside = true;
    for (uint32_t slot = 0; slot < solver->count; slot++) {
        record *one = &world->bodies.items[slot];
        motion *going = &solver->motions.items[slot];
        ov2_vec2 *at = &solver->at.items[slot], allowed = clamped(*at, going->range);
        /* So far a target was for bounds that are gone. */
        if (is_heading(one) && largest_part(minus(one->last.target, allowed)) > going->extent) {
            one->last.state = BODY_PLACED;
        }
        if (is_free(solver, slot) && one->last.state == BODY_UNPLACED) {
            ov2_set_present(solver, slot, false);
        } else if (is_free(solver, slot) && is_heading(one)) {
            *at = clamped(one->last.target, going->range);
        } else if (is_free(solver, slot)) {
            *at = ov2_stride(one, allowed, world->options.max_step);
            inside &= same_point(*at, allowed);
            going->range = rect_with(going->range, *at);
        }
        going->mobility = 1 / solver->movers.items[slot].weight;
    }
    return inside;
}

static void count_crowding(layout *solver) {
    for (size_t slot = 0; slot < solver->count; slot++) {
        solver->motions.items[slot].crowding = 0;
    }
    for (size_t i = 0; i < solver->near.count; i++) {
        const neighbours *pair = &solver->near.items[i];
        ov2_vec2 offset = minus(offset_of(solver, pair->a, pair->b), pair->middle);
        bool overlap = fabs(offset.x) < pair->half.x && fabs(offset.y) < pair->half.y;
        solver->motions.items[pair->a].crowding += overlap;
        solver->motions.items[pair->b].crowding += overlap;
    }
}

/* A constraint asks for no more than its bodies can do in one call, so that they share it by
 * weight. */
static void limit_constraints(ov2_world *world) {
    layout *solver = &world->solver;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        constraint *one = &solver->constraints.items[i];
        double a = solver->motions.items[one->a].mobility,
               b = solver->motions.items[one->b].mobility;
        double force = lesser(a > 0 ? step_of(world, one->a) / a : INFINITY,
                              b > 0 ? step_of(world, one->b) / b : INFINITY);
        double now = dot(one->normal, offset_of(solver, one->a, one->b));
        bool lasting = world->bodies.items[a > 0 ? one->a : one->b].last.group_overlap > 0;
        double crowded = one->unclear && lasting ? CROWD_MARGIN * one->size : 0;
        one->reach = lesser(one->reach + crowded, now + force * (a + b));
    }
}

static void measure_group_overlap(layout *solver) {
    solver->out_of_memory |= !RESERVE(solver->allocator, &solver->groups, solver->count);
    uint32_t *groups = solver->groups.items;
    motion *motions = solver->motions.items;
    if (solver->out_of_memory) {
        return;
    }
    for (uint32_t slot = 0; slot < solver->count; slot++) {
        groups[slot] = slot;
        motions[slot].group_overlap = 0;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < solver->constraints.count; i++) {
            const constraint *one = &solver->constraints.items[i];
            uint32_t a = is_free(solver, one->a) ? one->a : one->b,
                     b = is_free(solver, one->b) ? one->b : one->a;
            double depth = one->reach - dot(one->normal, offset_of(solver, one->a, one->b));
            if (pass == 0) {
                sets_join(groups, a, b);
            } else if (one->unclear) {
                motions[sets_root(groups, a)].group_overlap += greater(depth, 0);
            }
        }
    }
    for (uint32_t slot = 0; slot < solver->count; slot++) {
        motions[slot].group_overlap = motions[sets_root(groups, slot)].group_overlap;
    }
}

/* Counts the bodies that this review gave up. Returns whether one of them is stuck yet again. */
static bool jam_recurs(ov2_world *world) {
    const layout *solver = &world->solver;
    bool recurs = false;
    for (size_t i = 0; i < solver->members.count; i++) {
        uint32_t slot = solver->members.items[i];
        if (!solver->movers.items[slot].present) {
            recurs |= ++world->bodies.items[slot].last.times_stuck > MOST_TIMES_STUCK;
        }
    }
    return recurs;
}

/* Gives up the worst of the bodies whose groups have gained little since the last review. */
static void review_progress(ov2_world *world) {
    layout *solver = &world->solver;
    measure_group_overlap(solver);
    for (size_t i = 0; i < solver->constraints.count; i++) {
        constraint *one = &solver->constraints.items[i];
        uint32_t slot = is_free(solver, one->a) ? one->a : one->b;
        double before = world->bodies.items[slot].last.group_overlap,
               now = solver->motions.items[slot].group_overlap;
        one->unclear &= before > 0 && before - now < lesser(0.05 * before, step_of(world, slot));
    }
    for (size_t slot = 0; slot < solver->count; slot++) {
        world->bodies.items[slot].last.group_overlap = solver->motions.items[slot].group_overlap;
    }
    ov2_evict_some(solver, true);
    /* The rest of a jam can push a body back into it for ever, unless they go at the same time. */
    if (jam_recurs(world)) {
        ov2_evict_some(solver, false);
    }
}

static size_t constraint_overlaps(layout *solver) {
    ov2_refresh_neighbours(solver, 0.05, 0);
    count_crowding(solver);
    ov2_forget_forces(solver);
    return ov2_make_constraints(solver, 0.1, MARGIN);
}

/* Returns whether every body gets where it was pushed. */
static bool keep_within_steps(ov2_world *world) {
    layout *solver = &world->solver;
    bool all = true;
    for (uint32_t slot = 0; slot < solver->count; slot++) {
        const record *one = &world->bodies.items[slot];
        motion *going = &solver->motions.items[slot];
        if (is_free(solver, slot) && !is_heading(one)) {
            ov2_vec2 pushed = solver->at.items[slot];
            solver->at.items[slot] = ov2_stride(one, pushed, world->options.max_step);
            all &= same_point(pushed, solver->at.items[slot]);
        }
        going->range = ov2_range_of(solver, slot);
        going->kept = solver->at.items[slot];
        going->kept_present = solver->movers.items[slot].present;
    }
    return all;
}

static void store_plans(ov2_world *world) {
    const layout *solver = &world->solver;
    for (uint32_t slot = 0; slot < solver->count; slot++) {
        record *one = &world->bodies.items[slot];
        const mover *own = &solver->movers.items[slot];
        const motion *going = &solver->motions.items[slot];
        bool sent = !going->kept_present || !same_point(going->kept, solver->at.items[slot]) ||
                    is_heading(one);
        one->last.state = !own->present ? (own->solid ? BODY_UNPLACED : BODY_PLACED)
                          : sent        ? BODY_HEADING
                                        : BODY_PLACED;
        one->last.target = own->present ? solver->at.items[slot] : one->settings.position;
        one->last.group_overlap *= !world->resting;
        one->last.times_stuck *= !world->resting;
    }
}

/* The last resort for bodies that found no spot: everything may move. */
static void start_afresh(ov2_world *world) {
    layout *solver = &world->solver;
    double lost = ov2_lost_weight(solver);
    ov2_solve(solver);
    if (ov2_lost_weight(solver) < lost && !solver->out_of_memory) {
        for (size_t slot = 0; slot < solver->count; slot++) {
            solver->motions.items[slot].kept_present = false;
        }
        store_plans(world);
    }
}

void ov2_plan_step(ov2_world *world) {
    layout *solver = &world->solver;
    bool inside = load_plans(world);
    solver->fans_out = true;
    size_t unclear = constraint_overlaps(solver);
    /* Reviews give up few bodies at a time, and the rest would mill about meanwhile. */
    bool overfull = unclear > 0 && ov2_hold_back_lightest(solver);
    unclear = overfull ? constraint_overlaps(solver) : unclear;
    bool review = unclear > 0 && world->options.max_step > 0 && !solver->thinned &&
                  ++world->calls % PATIENCE == 0;
    if (review) {
        review_progress(world);
    } else if (unclear > 0) {
        limit_constraints(world);
        ov2_sweep_constraints(solver, SWEEPS);
    }
    bool arrived = keep_within_steps(world);
    if (review || overfull || world->changed || unclear == 0) {
        ov2_readmit(solver, EFFORT);
    }
    bool resting = inside && (unclear == 0 || (arrived && constraint_overlaps(solver) == 0));
    if (solver->out_of_memory) {
        return;
    }
    /* That is too slow for every frame, so it waits for a call before which nothing changed. */
    bool short_of_room = resting && ov2_lost_weight(solver) > 0;
    world->resting = resting && !(short_of_room && world->changed);
    store_plans(world);
    if (short_of_room && world->resting) {
        solver->fans_out = false;
        start_afresh(world);
    }
}
