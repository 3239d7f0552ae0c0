/* Making a world, and adding, changing and removing its bodies. */
#include "base/error.h"
#include "base/sized.h"
#include "world/world.h"

ov2_status ov2_world_create(const ov2_allocator *allocator, ov2_world **world) {
    if (!world) {
        return OV2_ERROR_ARGUMENT;
    }
    ov2_allocator chosen = allocator ? *allocator : (ov2_allocator){0};
    *world = ALLOCATE(&chosen, ov2_world, 1);
    if (!*world) {
        return OV2_ERROR_MEMORY;
    }
    **world = (ov2_world){chosen, .first_free = OV2_NONE, .solver.allocator = &(*world)->allocator};
    layout *solver = &(*world)->solver;
    (*world)->follow.world = *world;
    (*world)->follow.solver = solver;
    solver->walls = (wall_set){&(*world)->forests[FOR_WALL_FOREST], .least = FARTHEST};
    solver->store.source = solver->allocator;
    solver->scratch = ov2_pool_allocator(&solver->store);
    return OV2_OK;
}

void ov2_world_free(ov2_world *world) {
    if (!world) {
        return;
    }
    ov2_allocator allocator = world->allocator;
    ov2_free_following(&world->follow);
    ov2_free_layout(&world->solver);
    ov2_free_step_state(&allocator, &world->step);
    ov2_rects_free(&allocator, &world->index);
    for (int i = 0; i < FORESTS; i++) {
        ov2_forest_free(&allocator, &world->forests[i]);
    }
    for (int i = 0; i < CHANGE_READERS; i++) {
        ov2_release(&allocator, world->changes.slots[i].items);
    }
    void *blocks[] = {world->changes.proxies.items, world->entries.items,
                      world->outlines.items,        world->bodies.items,
                      world->slots.items,           world->boxes.items,
                      world->pairs.items,           world->contacts.items,
                      world->old_contacts.items,    world->found.items,
                      world->unplaced.items,        world->obstacles.items,
                      world->touches.items,         world};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(&allocator, blocks[i]);
    }
}

void ov2_body_defaults(ov2_body_settings *settings, size_t size) {
    ov2_body_settings defaults = {size,       .scale = {1, 1},    .weight = 1,      .pace = 1,
                                  .layer = 1, .mask = UINT32_MAX, .reach = INFINITY};
    if (settings) {
        memcpy(settings, &defaults, fewer(size, sizeof defaults));
    }
}

static ov2_status find_body(const ov2_world *world, ov2_body handle, record **found) {
    ov2_status status = check_handle(world, handle);
    if (status == OV2_OK) {
        *found = &world->bodies.items[key_member(handle)];
    }
    return status;
}

static ov2_status check_position(ov2_vec2 position) {
    return !is_finite_point(position)          ? OV2_ERROR_NOT_FINITE
           : largest_part(position) > FARTHEST ? OV2_ERROR_LIMIT
                                               : OV2_OK;
}

static ov2_status check_settings(const ov2_body_settings *given, ov2_body_settings *settings,
                                 solid *shape, ov2_error *error) {
    ov2_body_defaults(settings, sizeof *settings);
    if (!given || !copy_grown(settings, sizeof *settings, offsetof(ov2_body_settings, reach),
                              _Alignof(ov2_body_settings), given)) {
        return FAIL(error, OV2_ERROR_ARGUMENT,
                    "the body's settings must start from ov2_body_defaults");
    }
    ov2_status status = check_position(settings->position);
    if (status != OV2_OK) {
        return FAIL(error, status, "the body's position must be finite, and within 1e30");
    }
    if (!(settings->weight >= 1 / FARTHEST && settings->weight <= FARTHEST)) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the body's weight must be from 1e-30 to 1e30");
    }
    if (!(settings->pace > 0 && settings->pace <= FARTHEST)) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the body's pace must be above 0, and at most 1e30");
    }
    if (!(settings->reach >= 0)) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the body's reach must be 0 or more");
    }
    return ov2_make_solid(settings, shape, error);
}

/* Sensors take no part in pushing, so changes to them must not wake it. */
static void disturb(ov2_world *world, const record *one) {
    world->changed |= !one->settings.sensor;
}

static uint32_t slot_of(const ov2_world *world, const record *one) {
    return (uint32_t)(one - world->bodies.items);
}

static void set_home(ov2_world *world, record *one, ov2_vec2 home) {
    bool matters = world->mode == PUSH_FOLLOW || one->settings.reach < INFINITY ||
                   world->options.axes >= OV2_PLUS_X || world->options.keep_order;
    world->changed |=
        matters && !one->settings.sensor && !one->settings.pinned && !same_point(one->home, home);
    one->home = home;
    note_for(&world->changes, FOR_PUSHING, slot_of(world, one));
}

/* A program may write back, each frame, the position that it has just read. */
static void put_at(ov2_world *world, record *one, ov2_vec2 position) {
    if (!same_point(one->settings.position, position) ||
        (world->mode == PUSH_FOLLOW && !same_point(one->home, position))) {
        one->last = (plan){.state = BODY_NEW};
        disturb(world, one);
        note_change(&world->changes, slot_of(world, one));
    }
    one->settings.position = one->home = one->pushed_home = position;
}

static bool pushes_alike(const ov2_body_settings *a, const ov2_body_settings *b) {
    return a->weight == b->weight && a->layer == b->layer && a->mask == b->mask &&
           a->pinned == b->pinned && a->sensor == b->sensor && a->reach == b->reach;
}

static proxy_form form_of(const solid *shape) {
    if (shape->shape.kind == FIGURE_SMALL) {
        return shape->is_box ? FORM_BOX : FORM_SMALL;
    }
    bool is_about_position = rects_meet(shape->box, (rect){{0, 0}, {0, 0}});
    return shape->shape.kind != FIGURE_POLYGON && is_about_position ? FORM_CURVED : FORM_OTHER;
}

static void store(ov2_world *world, uint32_t slot, const ov2_body_settings *settings,
                  const solid *shape) {
    world->bodies.items[slot].settings = *settings;
    world->solver.solids.items[slot] = *shape;
    world->solver.movers.items[slot] = (mover){shape->box,
                                               shape->size,
                                               settings->pinned ? INFINITY : settings->weight,
                                               .layer = settings->layer,
                                               settings->mask,
                                               shape->is_box,
                                               shape->is_upright,
                                               .solid = !settings->sensor,
                                               .reach = settings->reach,
                                               .rounding = shape->rounding};
    ov2_count_wall(&world->solver, slot, true);
    proxy *own = &world->changes.proxies.items[slot];
    own->generation = world->bodies.items[slot].generation;
    own->form = (uint8_t)form_of(shape);
    own->forest = settings->pinned && !settings->sensor ? FOR_WALL_FOREST : FOR_OTHER_FOREST;
    note_change(&world->changes, slot);
}

static bool add_slot(ov2_world *world) {
    const ov2_allocator *allocator = &world->allocator;
    layout *solver = &world->solver;
    size_t count = world->bodies.count + 1;
    for (int i = 0; i < CHANGE_READERS; i++) {
        if (!RESERVE(allocator, &world->changes.slots[i], count)) {
            return false;
        }
    }
    if (count > MOST_RECTS || !RESERVE(allocator, &world->changes.proxies, count) ||
        !RESERVE(allocator, &solver->movers, count) ||
        !RESERVE(allocator, &solver->solids, count) || !RESERVE(allocator, &solver->at, count) ||
        !RESERVE(allocator, &solver->motions, count) ||
        !PUSH(allocator, &world->bodies, (record){.next_free = OV2_NONE})) {
        return false;
    }
    world->changes.proxies.items[world->changes.proxies.count++] = (proxy){0};
    world->first_free = (uint32_t)solver->count++;
    return true;
}

ov2_status ov2_body_add(ov2_world *world, const ov2_body_settings *settings, ov2_body *body,
                        ov2_error *error) {
    if (!world || !body) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the world, or the pointer for the body, is NULL");
    }
    *body = 0;
    ov2_body_settings checked;
    solid shape;
    ov2_status status = check_settings(settings, &checked, &shape, error);
    if (status != OV2_OK) {
        return status;
    }
    if (world->first_free == OV2_NONE && !add_slot(world)) {
        return fail_for_memory(error);
    }
    uint32_t slot = world->first_free;
    record *one = &world->bodies.items[slot];
    world->first_free = one->next_free;
    *one = (record){.home = checked.position,
                    .pushed_home = checked.position,
                    .generation = one->generation + 1};
    world->solver.motions.items[slot] = (motion){0};
    store(world, slot, &checked, &shape);
    disturb(world, one);
    *body = handle_of(world, slot);
    return OV2_OK;
}

ov2_status ov2_body_remove(ov2_world *world, ov2_body body) {
    record *one;
    ov2_status status = find_body(world, body, &one);
    if (status != OV2_OK) {
        return status;
    }
    /* A slot whose generations have run out is never used again. */
    if (++one->generation != 0) {
        one->next_free = world->first_free;
        world->first_free = key_member(body);
    }
    disturb(world, one);
    ov2_count_wall(&world->solver, key_member(body), false);
    world->solver.movers.items[key_member(body)].solid = false;
    world->changes.proxies.items[key_member(body)].generation = one->generation;
    note_change(&world->changes, key_member(body));
    return OV2_OK;
}

ov2_status ov2_body_get(const ov2_world *world, ov2_body body, ov2_body_settings *settings) {
    record *one;
    size_t size = settings ? settings->size : 0;
    /* The first release's struct ended before `reach`. */
    ov2_status status = size == sizeof *settings || size == offsetof(ov2_body_settings, reach)
                            ? find_body(world, body, &one)
                            : OV2_ERROR_ARGUMENT;
    if (status == OV2_OK) {
        memcpy(settings, &one->settings, size);
        settings->size = size;
    }
    return status;
}

ov2_status ov2_body_set(ov2_world *world, ov2_body body, const ov2_body_settings *settings,
                        ov2_error *error) {
    record *one;
    ov2_status status = find_body(world, body, &one);
    if (status != OV2_OK) {
        return FAIL(error, status, "%s",
                    world ? "the body has been removed, or never was" : "the world is NULL");
    }
    ov2_body_settings checked;
    solid shape;
    status = check_settings(settings, &checked, &shape, error);
    if (status != OV2_OK) {
        return status;
    }
    if (!same_point(checked.position, one->settings.position)) {
        put_at(world, one, checked.position);
    }
    uint32_t slot = key_member(body);
    if (!pushes_alike(&checked, &one->settings) ||
        !ov2_same_solid(&shape, &world->solver.solids.items[slot])) {
        disturb(world, one);
        one->reshaped = true;
        world->changed |= !checked.sensor; /* it may have been one until now */
    }
    /* It may be leaving its forest for the other. */
    note_move(&world->changes, slot);
    ov2_count_wall(&world->solver, slot, false);
    store(world, slot, &checked, &shape);
    return OV2_OK;
}

ov2_status ov2_body_position(const ov2_world *world, ov2_body body, ov2_vec2 *position) {
    record *one;
    ov2_status status = position ? find_body(world, body, &one) : OV2_ERROR_ARGUMENT;
    if (status == OV2_OK) {
        *position = one->settings.position;
    }
    return status;
}

ov2_status ov2_body_move(ov2_world *world, ov2_body body, ov2_vec2 position) {
    record *one;
    ov2_status status = find_body(world, body, &one);
    if (status == OV2_OK && (status = check_position(position)) == OV2_OK) {
        put_at(world, one, position);
    }
    return status;
}

ov2_status ov2_body_set_home(ov2_world *world, ov2_body body, ov2_vec2 home) {
    record *one;
    ov2_status status = find_body(world, body, &one);
    if (status == OV2_OK && (status = check_position(home)) == OV2_OK) {
        set_home(world, one, home);
    }
    return status;
}

ov2_status ov2_body_target(const ov2_world *world, ov2_body body, ov2_vec2 *target) {
    record *one;
    ov2_status status = target ? find_body(world, body, &one) : OV2_ERROR_ARGUMENT;
    if (status == OV2_OK) {
        *target = one->last.state == BODY_NEW ? one->settings.position : one->last.target;
    }
    return status;
}

static ov2_status check_bodies(const ov2_world *world, const ov2_body *bodies,
                               const ov2_vec2 *points, size_t count) {
    ov2_status status = world && (count == 0 || (bodies && points)) ? OV2_OK : OV2_ERROR_ARGUMENT;
    for (size_t i = 0; status == OV2_OK && i < count; i++) {
        record *one;
        status = find_body(world, bodies[i], &one);
    }
    return status;
}

ov2_status ov2_world_set_homes(ov2_world *world, const ov2_body *bodies, const ov2_vec2 *homes,
                               size_t count) {
    ov2_status status = check_bodies(world, bodies, homes, count);
    for (size_t i = 0; status == OV2_OK && i < count; i++) {
        status = check_position(homes[i]);
    }
    for (size_t i = 0; status == OV2_OK && i < count; i++) {
        set_home(world, &world->bodies.items[key_member(bodies[i])], homes[i]);
    }
    return status;
}

ov2_status ov2_world_positions(const ov2_world *world, const ov2_body *bodies, ov2_vec2 *positions,
                               size_t count) {
    ov2_status status = check_bodies(world, bodies, positions, count);
    for (size_t i = 0; status == OV2_OK && i < count; i++) {
        positions[i] = world->bodies.items[key_member(bodies[i])].settings.position;
    }
    return status;
}
