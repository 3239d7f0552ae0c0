/* What a push knows of the walls without going through them. */
#include "world/solver/layout.h"

void ov2_count_wall(layout *state, uint32_t slot, bool arrives) {
    const mover *one = &state->movers.items[slot];
    wall_set *walls = &state->walls;
    if (!one->solid || !is_pinned(one)) {
        return;
    }
    double room = coarsened(rect_magnitude(one->box));
    walls->count = arrives ? walls->count + 1 : walls->count - 1;
    walls->room += arrives ? room : -room;
    walls->most_room = greater(walls->most_room, walls->room);
    walls->least = lesser(walls->least, one->size);
}

void ov2_recount_walls(layout *state) {
    wall_set *walls = &state->walls;
    if (walls->room >= walls->most_room / 2) {
        return;
    }
    walls->count = 0;
    walls->room = walls->most_room = 0;
    walls->least = FARTHEST;
    for (uint32_t slot = 0; slot < state->count; slot++) {
        ov2_count_wall(state, slot, true);
    }
}

const index_list *ov2_find_walls(layout *state, uint32_t slot, rect area) {
    const mover *movers = state->movers.items;
    index_list *near = &state->walls.near;
    near->count = 0;
    if (!state->skips_fixed || state->walls.count == 0) {
        return near;
    }
    ov2_forest_find(state->walls.forest, rect_grown(area, movers[slot].tiny), movers[slot].mask,
                    near);
    size_t count = near->count;
    near->count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t wall = near->items[near->count] = near->items[i];
        near->count += layers_meet(&movers[wall], &movers[slot]);
    }
    ov2_forest_sort(state->walls.forest, near);
    return near;
}
