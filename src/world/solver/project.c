/* Least squares under the constraints' half-planes, by Hildreth's method ("A Quadratic Programming
 * Procedure", 1957): each constraint in turn adjusts its own force, which may not pull. */
#include "world/solver/constraints.h"

/* As a share of a body's size: more than it moves in a round, so the neighbours last for several.
 */
static const double SKIN = 0.15;
/* Likewise: pairs this far apart are constrained too, since a push may bring them together. */
static const double PROJECTION_LOOKAHEAD = 0.05, RELAXATION_LOOKAHEAD = 0.1;

/* Successive over-relaxation hastens a push along a row of bodies. At 2 it would diverge. */
static const double OVER_RELAXATION = 1.4;
/* From one round to the next: small overlaps go first, and leave small gaps. */
static const double MARGIN_GROWTH = 1.5;

enum {
    /* In each round. Forces carry over, so more would only polish constraints that will change. */
    PROJECTION_SWEEPS = 6,
    RELAXATION_SWEEPS = 12,
    /* One body in this many may leave its skin while projecting. Relaxing mends what that misses.
     */
    BODIES_FOR_EACH_ESCAPE = 200
};

void ov2_forget_forces(layout *state) {
    state->constraints.count = 0;
    FOR_EACH_ACTIVE (slot, state) {
        state->motions.items[slot].pressure = (ov2_vec2){0, 0};
    }
}

ALWAYS_INLINE void apply_force(ov2_vec2 *at, const constraint *one, ov2_vec2 free_axes,
                               double force) {
    ov2_vec2 push = scaled(stretched(one->normal, free_axes), force);
    at[one->a] = plus(at[one->a], scaled(push, one->share_a));
    at[one->b] = minus(at[one->b], scaled(push, one->share_b));
}

/* The bounds push back as a constraint does. */
static void press_on_bounds(layout *state) {
    for (size_t i = 0; i < state->members.count; i++) {
        uint32_t slot = state->members.items[i];
        motion *going = &state->motions.items[slot];
        if (going->mobility > 0) {
            ov2_vec2 unpressed =
                minus(state->at.items[slot], scaled(going->pressure, going->mobility));
            state->at.items[slot] = confined(state, slot, unpressed);
            going->pressure = scaled(minus(state->at.items[slot], unpressed), 1 / going->mobility);
        }
    }
}

static void apply_old_forces(layout *state) {
    ov2_vec2 *at = state->at.items;
    for (size_t i = 0; i < state->constraints.count; i++) {
        constraint *one = &state->constraints.items[i];
        ov2_vec2 along = stretched(one->normal, state->free_axes);
        one->share_a = state->motions.items[one->a].mobility;
        one->share_b = state->motions.items[one->b].mobility;
        double give = (one->share_a + one->share_b) * dot(along, along);
        one->stiffness = dot(along, along) > 1e-12 && give > 0 ? 1 / give : 0;
        apply_force(at, one, state->free_axes, one->force);
    }
    for (size_t i = 0; i < state->members.count && state->bounded; i++) {
        uint32_t slot = state->members.items[i];
        const motion *going = &state->motions.items[slot];
        at[slot] = plus(at[slot], scaled(going->pressure, going->mobility));
    }
}

void ov2_sweep_constraints(layout *state, int sweeps) {
    ov2_vec2 *at = state->at.items, free_axes = state->free_axes;
    apply_old_forces(state);
    for (int sweep = 0; sweep < sweeps; sweep++) {
        /* The first and last are not overdone, which leaves a lone pair exactly right. */
        double rate = sweep > 0 && sweep + 1 < sweeps ? OVER_RELAXATION : 1;
        for (constraint *one = state->constraints.items, *end = one + state->constraints.count;
             one < end; one++) {
            double shortfall = one->reach - dot(one->normal, minus(at[one->a], at[one->b]));
            double change = greater(rate * shortfall * one->stiffness, -one->force);
            one->force += change;
            apply_force(at, one, free_axes, change);
        }
        if (state->bounded) {
            press_on_bounds(state);
        }
    }
}

/* A body that goes only part of the way home is made that much harder to push. So the forces at
 * rest are those of the true problem, whatever the strides. */
static void head_home(layout *state, double sizes) {
    for (size_t i = 0; i < state->members.count; i++) {
        uint32_t slot = state->members.items[i];
        const mover *one = &state->movers.items[slot];
        motion *going = &state->motions.items[slot];
        ov2_vec2 way = minus(going->home, state->at.items[slot]);
        double distance = sqrt(dot(way, way)), stride = sizes * one->size;
        double share = distance > stride ? stride / distance : stride > 0;
        going->mobility = share / one->weight;
        state->at.items[slot] =
            share == 1 ? going->home : plus(state->at.items[slot], scaled(way, share));
    }
}

/* Without a margin, the last of a crowd's overlaps take very long to clear. Bodies that are clear
 * at home are let go there. */
static void widen_constraints(layout *state, double margin) {
    const motion *motions = state->motions.items;
    for (size_t i = 0; i < state->constraints.count; i++) {
        constraint *one = &state->constraints.items[i];
        double wanted = one->reach + margin_along(state, one, margin * one->size);
        double at_home = dot(one->normal, minus(motions[one->a].home, motions[one->b].home));
        one->reach = at_home >= one->reach - tiny_of(state, one->a, one->b)
                         ? lesser(wanted, at_home)
                         : wanted;
    }
}

void ov2_project(layout *state, projection plan) {
    double stride = plan.stride;
    for (int round = 0; round < plan.rounds && !state->out_of_memory; round++) {
        ov2_refresh_neighbours(state, SKIN, state->count / BODIES_FOR_EACH_ESCAPE);
        ov2_make_constraints(state, 2 * stride + PROJECTION_LOOKAHEAD, 0);
        if (plan.margin > 0) {
            widen_constraints(state, plan.margin);
        }
        head_home(state, stride);
        ov2_sweep_constraints(state, PROJECTION_SWEEPS);
        stride *= plan.fade;
    }
}

bool ov2_relax(layout *state, int rounds, double first_margin) {
    double margin = first_margin;
    ov2_forget_forces(state);
    for (int round = 0; !state->out_of_memory; round++) {
        for (uint32_t slot = 0; slot < state->count; slot++) {
            if (is_free(state, slot)) {
                state->at.items[slot] = ov2_tidy(state, slot, state->at.items[slot]);
            }
            state->motions.items[slot].mobility = 1 / state->movers.items[slot].weight;
        }
        ov2_refresh_neighbours(state, SKIN, 0);
        size_t unclear = ov2_make_constraints(state, RELAXATION_LOOKAHEAD, margin);
        if (unclear == 0 || round == rounds) {
            return unclear == 0;
        }
        ov2_sweep_constraints(state, RELAXATION_SWEEPS);
        margin = lesser(MARGIN_GROWTH * margin, LAST_RELAXATION_MARGIN);
    }
    return true;
}
