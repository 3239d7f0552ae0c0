/* The world's broad phase. It takes in changes only when something asks where bodies are. */
#include "world/bodies/outlines.h"

rect ov2_proxy_box(const ov2_world *world, uint32_t slot) {
    rect own = world->solver.movers.items[slot].box;
    rect box = rect_moved(own, world->bodies.items[slot].settings.position);
    bool is_exact = world->changes.proxies.items[slot].form <= FORM_SMALL;
    return rect_grown(box,
                      rounding_slack(rect_magnitude(box) + (is_exact ? 0 : rect_magnitude(own))));
}

bool ov2_refresh_forest(ov2_world *world, change_reader forest) {
    const index_list *slots = &world->changes.slots[forest];
    if (!RESERVE(&world->allocator, &world->outlines, world->bodies.count) ||
        !RESERVE(&world->allocator, &world->entries, world->bodies.count)) {
        return false;
    }
    for (size_t i = 0; i < slots->count; i++) {
        uint32_t slot = slots->items[i];
        prefetch_body(world, slots->items[fewer(i + BODIES_AHEAD, slots->count - 1)]);
        proxy *own = &world->changes.proxies.items[slot];
        own->tracing = NOT_TRACED;
        bool belongs = own->generation % 2 && own->forest == forest;
        world->entries.items[i] = (tree_entry){
            ov2_proxy_box(world, slot), slot, belongs ? world->solver.movers.items[slot].layer : 0};
    }
    if (!ov2_forest_update(&world->allocator, &world->forests[forest], world->bodies.count,
                           world->entries.items, slots->count)) {
        return false;
    }
    mark_as_read(&world->changes, forest);
    return true;
}

void ov2_trace_outline(ov2_world *world, uint32_t slot) {
    figure placed = figure_in(world, slot);
    world->changes.proxies.items[slot].tracing =
        ov2_quad_of(&placed, &world->outlines.items[slot]) ? TRACED : UNTRACEABLE;
}

bool ov2_bodies_in(ov2_world *world, rect box, index_list *slots) {
    slots->count = 0;
    if (!refresh_forests(world) || !RESERVE(&world->allocator, slots, world->bodies.count)) {
        return false;
    }
    for (int i = 0; i < FORESTS; i++) {
        ov2_forest_find(&world->forests[i], box, UINT32_MAX, slots);
    }
    sort_found_slots(world, slots);
    return true;
}
