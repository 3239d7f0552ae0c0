/* What the program moves between steps. A short move is taken as motion, which has a direction: it
 * says on which side of a wall a body belongs, and which way a crowd should part. */
#include "world/modes/step/step.h"

enum {
    DRIVER_PASSES = 6 /* over the constraints; each follows a row of bodies at least one further */
};

/* In lengths of the body plus thicknesses of the wall. A longer move is a jump, from no side. */
static const double LONGEST_DRAG = 2;

/* The cosine beyond which the shortest way out of a dragged wall is its far side. */
static const double FAR_SIDE = -0.5;

/* The cosine within which a contact faces the way of a drag, and so pushes a body along. */
static const double HEAD_ON = 0.5;

/* In a body's lengths. If it has farther to go to let a dragged one by, that one is a moving wall,
 * which should push it along. */
static const double FARTHEST_ASIDE = 3;

/* How far a body moves aside, for each unit that it is pushed along: at most, and when it has no
 * step to spare. */
static const double MOST_SLIP = 2, LEAST_SLIP = 0.75;

/* A body that moves aside counts as this much heavier, or its neighbours would hold it in line. */
static const double SLIP_WEIGHT = 8;

static bool is_as_it_was(const step_body *own, const mover *now) {
    return own->pinned == is_pinned(now) && same_point(own->box.low, now->box.low) &&
           same_point(own->box.high, now->box.high) && own->layer == now->layer &&
           own->mask == now->mask;
}

void ov2_notice_change(ov2_world *world, uint32_t slot) {
    const mover *now = &world->solver.movers.items[slot];
    step_body *own = step_body_of(world, slot);
    ov2_vec2 position = position_in(world, slot);
    if (!own->known || !world->step.started || !now->solid || own->pinned != is_pinned(now)) {
        *own = (step_body){.goal = position, .position = position};
    }
    own->is_fresh = !own->known || !is_as_it_was(own, now);
    own->drag = minus(position, own->position);
    own->known = now->solid;
    own->pinned = is_pinned(now);
    own->box = now->box;
    own->layer = now->layer;
    own->mask = now->mask;
    if (own->pinned) {
        own->goal = position;
    }
}

bool ov2_calm_walls(ov2_world *world) {
    index_list *walls = &world->step.changed_walls;
    for (; walls->count > 0; walls->count--) {
        step_body *own = step_body_of(world, walls->items[walls->count - 1]);
        own->is_fresh = false;
        own->drag = (ov2_vec2){0, 0};
        own->driver = OV2_NONE;
    }
    return RESERVE(&world->allocator, walls, world->solver.count);
}

void ov2_notice_fixed(ov2_world *world, uint32_t slot) {
    step_body *own = step_body_of(world, slot);
    ov2_notice_change(world, slot);
    own->position = own->goal;
    own->driver = own->known && is_dragged(own) ? slot : OV2_NONE;
    if (own->known && (own->is_fresh || is_dragged(own))) {
        world->step.changed_walls.items[world->step.changed_walls.count++] = slot;
    }
}

static bool is_motion(const ov2_world *world, uint32_t slot, uint32_t wall, ov2_vec2 move) {
    const layout *solver = &world->solver;
    double thickness =
        solver->solids.items[wall].area / longest_side_of(&solver->movers.items[wall]);
    return length_of(move) <=
           LONGEST_DRAG * (longest_side_of(&solver->movers.items[slot]) + thickness);
}

static void escape_to(step_body *own, ov2_vec2 goal) {
    own->status = STEP_ESCAPING;
    own->goal = goal;
}

static bool is_clear_of_walls(ov2_world *world, uint32_t slot, ov2_vec2 at) {
    const index_list *walls = ov2_walls_along(world, slot, (rect){at, at});
    for (size_t k = 0; k < walls->count; k++) {
        uint32_t wall = walls->items[k];
        if (ov2_is_in_wall(world, slot, at, wall)) {
            return false;
        }
    }
    return true;
}

/* A body that was moved into a wall belongs where it would have slid to. */
static void heed_own_move(ov2_world *world, uint32_t slot) {
    step_body *own = step_body_of(world, slot);
    ov2_vec2 to = position_in(world, slot);
    ov2_vec2 from = own->status == STEP_ESCAPING ? own->goal : own->position;
    /* The last step may have got it clear. */
    own->was_clear = own->was_clear || is_clear_of_walls(world, slot, own->position);
    bool has_side = own->was_clear || own->status == STEP_ESCAPING, slides = false;
    own->status = STEP_PUSHED;
    own->goal = to;
    own->jam_depth = 0;
    own->times_stuck = 0;
    const index_list *walls = ov2_walls_along(world, slot, (rect){to, to});
    for (size_t k = 0; !slides && k < walls->count; k++) {
        uint32_t wall = walls->items[k];
        slides = has_side && is_motion(world, slot, wall, own->drag) &&
                 ov2_is_in_wall(world, slot, to, wall);
    }
    own->was_clear &= slides;
    if (slides) {
        ov2_vec2 axes = world->solver.free_axes;
        from = (ov2_vec2){axes.x > 0 ? from.x : to.x, axes.y > 0 ? from.y : to.y};
        ov2_vec2 goal = ov2_slide(world, (passage){slot, from, to, true, OV2_NONE});
        if (!same_point(goal, to)) {
            escape_to(own, goal);
        }
    }
}

static void update_clearness(ov2_world *world, uint32_t slot, bool walls_changed) {
    step_body *own = step_body_of(world, slot);
    if (own->was_clear && !own->is_fresh && !walls_changed) {
        return;
    }
    ov2_vec2 at = position_in(world, slot);
    bool has_side = own->was_clear && (!own->is_fresh || own->status == STEP_ESCAPING);
    own->was_clear = true;
    const index_list *walls = ov2_walls_along(world, slot, (rect){at, at});
    for (size_t k = 0; own->was_clear && k < walls->count; k++) {
        uint32_t wall = walls->items[k];
        const step_body *other = step_body_of(world, wall);
        own->was_clear =
            (has_side && !other->is_fresh && is_motion(world, slot, wall, other->drag)) ||
            !ov2_is_in_wall(world, slot, at, wall);
    }
}

/* A thin wall can get past a body's middle in one move. If the body is quick enough to keep ahead,
 * it is put back in front. */
static void carry_ahead(ov2_world *world, uint32_t slot, uint32_t wall) {
    step_body *own = step_body_of(world, slot);
    ov2_vec2 drag = step_body_of(world, wall)->drag, at = own->goal;
    if (!is_motion(world, slot, wall, drag)) {
        return;
    }
    impact hit =
        ov2_cast_at_wall(world, (passage){slot, plus(at, drag), at, false, OV2_NONE}, wall);
    double depth = dot(hit.normal, drag) - hit.clearance;
    if (hit.wall == OV2_NONE) {
        return;
    }
    const layout *solver = &world->solver;
    convex_pair hulls = hulls_of(&solver->solids.items[slot].shape,
                                 &solver->solids.items[wall].shape, grid_of(solver, slot, wall));
    hulls.shift = minus(at, position_in(world, wall));
    if (depth <= step_length_of(world, slot) &&
        dot(ov2_separation(&hulls, -INFINITY).normal, hit.normal) < FAR_SIDE) {
        ov2_vec2 ahead = confined(solver, slot, plus(at, scaled(hit.normal, depth)));
        ahead = ov2_slide(world, (passage){slot, at, ahead, false, wall});
        if (!ov2_is_in_wall(world, slot, ahead, wall)) {
            escape_to(own, ahead);
        }
    }
}

static void keep_ahead_of_walls(ov2_world *world, uint32_t slot, double within) {
    ov2_vec2 goal = step_body_of(world, slot)->goal;
    const index_list *walls = ov2_walls_along(world, slot, rect_grown((rect){goal, goal}, within));
    index_list *pushers = &world->step.pushers;
    pushers->count = 0;
    for (size_t i = 0; i < walls->count; i++) {
        if (is_dragged(step_body_of(world, walls->items[i]))) {
            world->solver.out_of_memory |= !PUSH(&world->allocator, pushers, walls->items[i]);
        }
    }
    for (size_t i = 0; i < pushers->count; i++) {
        carry_ahead(world, slot, pushers->items[i]);
    }
}

void ov2_heed_drags(ov2_world *world) {
    const index_list *changed = &world->step.changed_walls;
    double longest = 0;
    for (size_t i = 0; i < changed->count; i++) {
        longest = greater(longest, largest_part(step_body_of(world, changed->items[i])->drag));
    }
    FOR_EACH_ACTIVE (slot, &world->solver) {
        step_body *own = step_body_of(world, slot);
        if (is_dragged(own)) {
            heed_own_move(world, slot);
        }
        update_clearness(world, slot, changed->count > 0);
        if (longest > 0 && own->was_clear && own->status == STEP_PUSHED) {
            keep_ahead_of_walls(world, slot, lesser(longest, step_length_of(world, slot)));
        }
    }
}

/* The least move along a unit vector that takes a body out of a dragged one's path. */
static double way_aside(const layout *solver, uint32_t slot, uint32_t driver, ov2_vec2 side) {
    convex_pair hulls =
        hulls_of(&solver->solids.items[slot].shape, &solver->solids.items[driver].shape, 0);
    hulls.shift = offset_of(solver, slot, driver);
    hulls.gap = solver->gap;
    return dot(ov2_clearing_move(&hulls, side), side);
}

static bool pass_on_drive(ov2_world *world, uint32_t from, uint32_t to, ov2_vec2 normal) {
    uint32_t driver = step_body_of(world, from)->driver;
    step_body *own = step_body_of(world, to);
    /* A body that the program steers, such as a player on a lift, is left to it. */
    if (driver == OV2_NONE || own->driver != OV2_NONE || own->pinned || is_dragged(own) ||
        dot(normal, unit(step_body_of(world, driver)->drag)) < HEAD_ON) {
        return false;
    }
    own->driver = driver;
    return true;
}

static bool find_driven(ov2_world *world) {
    const layout *solver = &world->solver;
    bool more = world->step.changed_walls.count > 0, any = false;
    FOR_EACH_ACTIVE (slot, solver) {
        step_body_of(world, slot)->driver = OV2_NONE;
    }
    for (int pass = 0; pass < DRIVER_PASSES && more; pass++) {
        more = false;
        for (size_t i = 0; i < solver->constraints.count; i++) {
            const constraint *one = &solver->constraints.items[i];
            more |= one->force > 0 && (pass_on_drive(world, one->b, one->a, one->normal) ||
                                       pass_on_drive(world, one->a, one->b, opposite(one->normal)));
        }
        any |= more;
    }
    return any;
}

/* Whether the bounds and the walls let a body move so far. */
static bool has_room_aside(ov2_world *world, uint32_t slot, ov2_vec2 move) {
    ov2_vec2 from = step_body_of(world, slot)->start, to = plus(from, move);
    passage aside = {slot, from, to, false, step_body_of(world, slot)->driver};
    return same_point(to, confined(&world->solver, slot, to)) &&
           ov2_first_impact(world, aside).wall == OV2_NONE;
}

static ov2_vec2 slip_of(ov2_world *world, uint32_t slot) {
    const layout *solver = &world->solver;
    const step_body *own = step_body_of(world, slot);
    ov2_vec2 drag = step_body_of(world, own->driver)->drag, side = perpendicular(unit(drag));
    double way = way_aside(solver, slot, own->driver, side),
           other_way = way_aside(solver, slot, own->driver, opposite(side));
    double farthest = FARTHEST_ASIDE * longest_side_of(&solver->movers.items[slot]);
    if (lesser(way, other_way) <= 0 || way + other_way > 2 * farthest) {
        return (ov2_vec2){0, 0};
    }
    way = has_room_aside(world, slot, scaled(side, way)) ? way : INFINITY;
    if (other_way < way && has_room_aside(world, slot, scaled(side, -other_way))) {
        way = other_way;
        side = opposite(side);
    }
    double step = step_length_of(world, slot);
    double along = lesser(length_of(minus(solver->at.items[slot], own->start)), length_of(drag));
    double spare = sqrt(greater(step * step - along * along, 0));
    double slip = lesser(greater(spare, LEAST_SLIP * along), MOST_SLIP * along);
    return scaled(side, way < INFINITY ? lesser(slip, way) : 0);
}

bool ov2_part_crowd(ov2_world *world) {
    layout *solver = &world->solver;
    if (is_locked(solver) || !find_driven(world)) {
        return false;
    }
    FOR_EACH_ACTIVE (slot, solver) {
        const step_body *own = step_body_of(world, slot);
        if (own->driver != OV2_NONE && own->status != STEP_ESCAPING) {
            ov2_vec2 slip = slip_of(world, slot);
            solver->at.items[slot] = plus(solver->at.items[slot], slip);
            solver->motions.items[slot].mobility /= largest_part(slip) > 0 ? SLIP_WEIGHT : 1;
        }
    }
    return true;
}
