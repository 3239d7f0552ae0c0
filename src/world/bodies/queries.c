/* Finding bodies by where they are. */
#include "measures/cast.h"
#include "world/world.h"

bool ov2_index_bodies(ov2_world *world) {
    const ov2_allocator *allocator = &world->allocator;
    if (world->indexed) {
        return true;
    }
    if (!RESERVE(allocator, &world->slots, world->bodies.count) ||
        !RESERVE(allocator, &world->boxes, world->bodies.count)) {
        return false;
    }
    size_t count = 0;
    world->extent = EMPTY_RECT;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const mover *one = &world->solver.movers.items[slot];
        if (is_in_use(&world->bodies.items[slot])) {
            rect box = rect_moved(one->box, world->bodies.items[slot].settings.position);
            double slack = rounding_slack(rect_magnitude(box) + rect_magnitude(one->box));
            world->extent = rect_union(world->extent, box);
            world->slots.items[count] = slot;
            world->boxes.items[count++] = one->is_box ? box : rect_grown(box, slack);
        }
    }
    world->slots.count = world->boxes.count = count;
    return world->indexed = ov2_rects_set(allocator, &world->index, world->boxes.items, count);
}

bool ov2_bodies_in(ov2_world *world, rect box, index_list *slots) {
    slots->count = 0;
    if (!ov2_index_bodies(world) || !RESERVE(&world->allocator, slots, world->slots.count)) {
        return false;
    }
    rect_cursor cursor;
    ov2_rects_in(&world->index, box, &cursor);
    uint32_t places[RECT_BATCH];
    for (size_t batch; (batch = ov2_cursor_next(&cursor, places)) > 0;) {
        for (size_t i = 0; i < batch; i++) {
            slots->items[slots->count++] = world->slots.items[places[i]];
        }
    }
    return true;
}

ov2_status ov2_world_query(ov2_world *world, const ov2_shape *shape, uint32_t mask,
                           const ov2_body **bodies, size_t *count) {
    figure probe;
    ov2_status status =
        world && bodies && count ? ov2_figure(shape, &probe, NULL) : OV2_ERROR_ARGUMENT;
    if (status != OV2_OK) {
        return status;
    }
    if (!ov2_index_bodies(world) ||
        !RESERVE(&world->allocator, &world->found, world->slots.count)) {
        return OV2_ERROR_MEMORY;
    }
    rect_cursor cursor;
    ov2_rects_in(&world->index, probe.box, &cursor);
    uint32_t places[RECT_BATCH];
    *bodies = world->found.items;
    *count = 0;
    for (size_t batch; (batch = ov2_cursor_next(&cursor, places)) > 0;) {
        for (size_t i = 0; i < batch; i++) {
            uint32_t slot = world->slots.items[places[i]];
            figure placed = figure_in(world, slot);
            if ((world->solver.movers.items[slot].layer & mask) &&
                ov2_figure_answer(&placed, &probe, ASK_INTERSECTS)) {
                world->found.items[(*count)++] = handle_of(world, slot);
            }
        }
    }
    return OV2_OK;
}

/* Of hits at one distance, the lowest slot's is kept. */
static void cast_at(const ov2_world *world, uint32_t slot, const ray *path, double limit,
                    ov2_body *body, ov2_hit *best) {
    figure placed = figure_in(world, slot);
    ov2_hit hit = ov2_cast(&placed, path);
    if (hit.found && hit.distance <= limit &&
        (!best->found || hit.distance < best->distance ||
         (hit.distance == best->distance && slot < key_member(*body)))) {
        *best = hit;
        *body = handle_of(world, slot);
    }
}

ov2_status ov2_world_cast(ov2_world *world, ov2_vec2 from, ov2_vec2 direction, double max_distance,
                          uint32_t mask, ov2_body *body, ov2_hit *hit) {
    if (!is_finite_point(from) || !is_finite_point(direction)) {
        return OV2_ERROR_NOT_FINITE;
    }
    if (!world || !body || !hit || largest_part(direction) == 0 || !(max_distance >= 0)) {
        return OV2_ERROR_ARGUMENT;
    }
    if (largest_part(from) > FARTHEST) {
        return OV2_ERROR_LIMIT;
    }
    if (!ov2_index_bodies(world)) {
        return OV2_ERROR_MEMORY;
    }
    *body = 0;
    *hit = (ov2_hit){0};
    rect all = rect_with(world->extent, from);
    double length = lesser(max_distance, length_of(minus(all.high, all.low))) +
                    rounding_slack(rect_magnitude(all));
    rect_cursor cursor;
    ov2_rects_along(&world->index, from, plus(from, scaled(unit(direction), length)), &cursor);
    ray path = {from, {{0, 0}, direction}, true};
    uint32_t places[RECT_BATCH];
    for (size_t batch; (batch = ov2_cursor_next(&cursor, places)) > 0;) {
        for (size_t i = 0; i < batch; i++) {
            uint32_t slot = world->slots.items[places[i]];
            double least = length_of(minus(clamped(from, world->boxes.items[places[i]]), from));
            if ((world->solver.movers.items[slot].layer & mask) &&
                (!hit->found || least <= 1.001 * hit->distance)) {
                cast_at(world, slot, &path, max_distance, body, hit);
            }
        }
    }
    return OV2_OK;
}
