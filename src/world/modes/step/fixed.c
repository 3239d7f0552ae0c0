/* A step goes through the movable bodies only. The fixed ones (walls, sensors and empty slots) are
 * read when they change, and otherwise stay in the layout as they are. */
#include "world/modes/step/step.h"

static void read_fixed_body(ov2_world *world, uint32_t slot) {
    record *one = &world->bodies.items[slot];
    step_body *own = &one->step;
    ov2_fix_body(&world->solver, slot, one->settings.position);
    ov2_notice_change(world, slot);
    own->position = own->goal;
    own->driver = own->known && is_dragged(own) ? slot : OV2_NONE;
    one->last = (plan){BODY_PLACED, one->settings.position};
    one->pushed_home = one->home;
    if (own->known && (own->is_fresh || is_dragged(own))) {
        world->step.changed_walls.items[world->step.changed_walls.count++] = slot;
    }
}

static void calm_changed_walls(ov2_world *world) {
    index_list *walls = &world->step.changed_walls;
    for (; walls->count > 0; walls->count--) {
        step_body *own = step_body_of(world, walls->items[walls->count - 1]);
        own->is_fresh = false;
        own->drag = (ov2_vec2){0, 0};
        own->driver = OV2_NONE;
    }
}

bool ov2_sort_out_bodies(ov2_world *world) {
    layout *solver = &world->solver;
    index_list *movable = &solver->movable;
    change_log *changes = &world->changes;
    if (!RESERVE(solver->allocator, movable, solver->count) ||
        !RESERVE(solver->allocator, &solver->walls.near, solver->count) ||
        !RESERVE(solver->allocator, &world->step.changed_walls, solver->count) ||
        !ov2_refresh_forest(world, FOR_WALL_FOREST)) {
        return false;
    }
    calm_changed_walls(world);
    for (uint32_t slot = 0; !world->step.started && slot < solver->count; slot++) {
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
        if (is_movable(solver, changed->items[i])) {
            movable->items[movable->count++] = changed->items[i];
        } else {
            read_fixed_body(world, changed->items[i]);
        }
    }
    ov2_forest_sort(solver->walls.forest, movable->items, movable->count);
    mark_as_read(changes, FOR_PUSHING);
    ov2_recount_walls(solver);
    return true;
}
