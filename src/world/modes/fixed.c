/* Lets a push go through only the bodies that it can move. The fixed ones, such as walls and empty
 * slots, are read when they change, and otherwise stay in the layout as they are. */
#include "world/world.h"

enum {
    /* Follow takes in all the walls unless they outnumber the other bodies by more than this. With
     * fewer, searching for them would cost more than it saves. */
    FEW_WALLS = 64
};

/* Follow ranks every body along a locked axis, however far apart they are. */
static bool may_skip_fixed(const ov2_world *world) {
    const layout *solver = &world->solver;
    return world->mode == PUSH_STEP ||
           (world->mode == PUSH_FOLLOW && world->options.axes == OV2_BOTH_AXES &&
            solver->walls.count > solver->count - solver->walls.count + FEW_WALLS);
}

/* Follow takes sensors home. */
static bool is_fixed(const ov2_world *world, uint32_t slot) {
    const mover *one = &world->solver.movers.items[slot];
    return is_pinned(one) ||
           !(one->solid || (world->mode == PUSH_FOLLOW && is_in_use(&world->bodies.items[slot])));
}

static void read_fixed_body(ov2_world *world, uint32_t slot) {
    record *one = &world->bodies.items[slot];
    ov2_fix_body(&world->solver, slot, one->settings.position);
    one->last = (plan){BODY_PLACED, one->settings.position};
    one->pushed_home = one->home;
    if (world->mode == PUSH_STEP) {
        ov2_notice_fixed(world, slot);
    }
}

static bool take_in_bodies(ov2_world *world, bool afresh) {
    layout *solver = &world->solver;
    index_list *movable = &solver->movable;
    change_log *changes = &world->changes;
    if (!RESERVE(solver->allocator, movable, solver->count) ||
        !RESERVE(solver->allocator, &solver->walls.near, solver->count) ||
        (world->mode == PUSH_STEP && !ov2_calm_walls(world)) ||
        !ov2_refresh_forest(world, FOR_WALL_FOREST)) {
        return false;
    }
    for (uint32_t slot = 0; afresh && slot < solver->count; slot++) {
        note_for(changes, FOR_PUSHING, slot);
    }
    const index_list *changed = &changes->slots[FOR_PUSHING];
    if (changed->count == 0) {
        return true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < movable->count; i++) {
        movable->items[kept] = movable->items[i];
        kept += !is_unread(changes, FOR_PUSHING, movable->items[i]);
    }
    movable->count = kept;
    for (size_t i = 0; i < changed->count; i++) {
        if (!is_fixed(world, changed->items[i])) {
            movable->items[movable->count++] = changed->items[i];
        } else {
            read_fixed_body(world, changed->items[i]);
        }
    }
    ov2_forest_sort(solver->walls.forest, movable);
    mark_as_read(changes, FOR_PUSHING);
    ov2_recount_walls(solver);
    return true;
}

bool ov2_sort_out_bodies(ov2_world *world, bool afresh) {
    bool skips = may_skip_fixed(world);
    bool fine = !skips || take_in_bodies(world, afresh || !world->solver.skips_fixed);
    world->solver.skips_fixed = skips && fine;
    return fine;
}
