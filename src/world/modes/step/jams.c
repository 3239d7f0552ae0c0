/* Finds overlap that pushing will not end, and takes bodies out of it to seek spots. */
#include "base/union_find.h"
#include "world/modes/step/step.h"

enum {
    STALLS_IN_ORDER = 3 /* in a row; one may only mean that two islands have met */
};

/* The share of its overlap that an island must lose between reviews. Bodies that keep their order
 * have nowhere else to go, and a long row of them is slow to stretch. */
static const double LEAST_PROGRESS = 0.05, LEAST_PROGRESS_IN_ORDER = 0.001;

/* In steps: how far a heap must spread between reviews, for each overlap in its sample. */
static const double LEAST_SPREADING = 0.01;

/* As a share of a body's size. Where the program keeps pushing, shallower overlap is no jam. */
static const double STIRRED_DEPTH = 0.1;

/* The cosine beyond which two walls push a body against each other. */
static const double WEDGING = -0.9;

/* Whether the body's range ends before the way out of a wall does. */
static bool leads_out_of_range(const layout *solver, const wall_contact *seen, double depth) {
    rect moves =
        rect_moved(solver->motions.items[seen->body].range, opposite(solver->at.items[seen->body]));
    ov2_vec2 normal = seen->normal;
    ov2_vec2 farthest = {normal.x > 0   ? moves.high.x
                         : normal.x < 0 ? moves.low.x
                                        : 0,
                         normal.y > 0   ? moves.high.y
                         : normal.y < 0 ? moves.low.y
                                        : 0};
    return dot(farthest, normal) < depth;
}

bool ov2_lift_wedged(ov2_world *world) {
    layout *solver = &world->solver;
    bool any = false;
    FOR_EACH_ACTIVE (slot, solver) {
        solver->motions.items[slot].load = (ov2_vec2){0, 0};
    }
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const constraint *one = &solver->constraints.items[i];
        wall_contact seen;
        if (one->unclear && is_wall_contact(solver, one, &seen) && shortfall_in(solver, one) > 0 &&
            !step_body_of(world, seen.body)->was_clear &&
            step_body_of(world, seen.body)->status == STEP_PUSHED) {
            ov2_vec2 *last = &solver->motions.items[seen.body].load;
            if (dot(*last, seen.normal) < WEDGING ||
                leads_out_of_range(solver, &seen, shortfall_in(solver, one))) {
                ov2_set_present(solver, seen.body, false);
                any = true;
            }
            *last = seen.normal;
        }
    }
    return any;
}

void ov2_note_stirring(ov2_world *world) {
    const layout *solver = &world->solver;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const constraint *one = &solver->constraints.items[i];
        step_body *a = step_body_of(world, one->a), *b = step_body_of(world, one->b);
        if (one->unclear && (is_dragged(a) || is_dragged(b))) {
            a->stirred = b->stirred = true;
        }
    }
}

static uint32_t free_slot_of(const layout *solver, const constraint *one) {
    return is_free(solver, one->a) ? one->a : one->b;
}

/* An island is a set of free bodies that constraints join. Each body gets its island's root. */
static void join_jam_islands(ov2_world *world) {
    layout *solver = &world->solver;
    uint32_t *islands = solver->groups.items;
    FOR_EACH_ACTIVE (slot, solver) {
        islands[slot] = slot;
    }
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const constraint *one = &solver->constraints.items[i];
        if (is_free(solver, one->a) && is_free(solver, one->b)) {
            sets_join(islands, one->a, one->b);
        }
    }
    FOR_EACH_ACTIVE (slot, solver) {
        islands[slot] = sets_root(islands, slot);
        step_body_of(world, islands[slot])->stirred |= step_body_of(world, slot)->stirred;
    }
}

/* Gives each island's root the sum of its depths. */
static void measure_islands(ov2_world *world) {
    layout *solver = &world->solver;
    FOR_EACH_ACTIVE (slot, solver) {
        solver->motions.items[slot].group_overlap = 0;
    }
    for (size_t i = 0; i < solver->constraints.count; i++) {
        constraint *one = &solver->constraints.items[i];
        uint32_t root = solver->groups.items[free_slot_of(solver, one)];
        double depth = greater(shortfall_in(solver, one), 0);
        one->unclear &= !step_body_of(world, root)->stirred || depth > STIRRED_DEPTH * one->size;
        solver->motions.items[root].group_overlap += one->unclear ? depth : 0;
    }
}

/* Counts the bodies that this review took out. Returns whether one of them is stuck yet again. */
static bool jam_recurs(ov2_world *world) {
    const layout *solver = &world->solver;
    bool recurs = false;
    for (size_t i = 0; i < solver->members.count; i++) {
        uint32_t slot = solver->members.items[i];
        if (!solver->movers.items[slot].present) {
            recurs |= ++step_body_of(world, slot)->times_stuck > MOST_TIMES_STUCK;
        }
    }
    return recurs;
}

static void review_islands(ov2_world *world) {
    layout *solver = &world->solver;
    solver->out_of_memory |= !RESERVE(solver->allocator, &solver->groups, solver->count);
    if (solver->out_of_memory) {
        return;
    }
    join_jam_islands(world);
    measure_islands(world);
    const uint32_t *roots = solver->groups.items;
    double least = solver->keep_order ? LEAST_PROGRESS_IN_ORDER : LEAST_PROGRESS;
    FOR_EACH_ACTIVE (slot, solver) {
        step_body *own = step_body_of(world, slot);
        double before = own->jam_depth, now = solver->motions.items[roots[slot]].group_overlap;
        bool stalled =
            before > 0 && before - now < lesser(least * before, step_length_of(world, slot));
        own->stalls = stalled ? own->stalls + 1 : 0;
        own->jam_depth = now;
        own->stirred = false;
    }
    for (size_t i = 0; i < solver->constraints.count; i++) {
        constraint *one = &solver->constraints.items[i];
        one->unclear &= step_body_of(world, free_slot_of(solver, one))->stalls >=
                        (solver->keep_order ? STALLS_IN_ORDER : 1);
    }
    ov2_evict_some(solver, true);
    /* The rest of a jam can push a body back into it for ever, unless they go at the same time. */
    if (jam_recurs(world)) {
        ov2_evict_some(solver, false);
    }
}

/* The sum of the free bodies' distances from their mean. */
static double dispersion_of(const layout *solver) {
    ov2_vec2 mean = {0, 0};
    double total = 0, share = 1 / (double)(solver->members.count + !solver->members.count);
    for (size_t i = 0; i < solver->members.count; i++) {
        mean = plus(mean, scaled(solver->at.items[solver->members.items[i]], share));
    }
    for (size_t i = 0; i < solver->members.count; i++) {
        total += length_of(minus(solver->at.items[solver->members.items[i]], mean));
    }
    return total;
}

/* A sample of a heap's pairs says little about its depth, so a heap is judged by its size. */
static void review_heap(ov2_world *world) {
    layout *solver = &world->solver;
    double before = world->step.dispersion, wanted = 0;
    world->step.dispersion = dispersion_of(solver);
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const constraint *one = &solver->constraints.items[i];
        wanted += one->unclear ? lesser(step_length_of(world, one->a), one->size) : 0;
    }
    if (before > 0 && world->step.dispersion - before < LEAST_SPREADING * wanted) {
        ov2_evict_some(solver, false);
        world->step.dispersion = 0;
    }
}

void ov2_review_jams(ov2_world *world) {
    if (world->step.thinning > 1) {
        review_heap(world);
    } else {
        world->step.dispersion = 0;
        review_islands(world);
    }
}
