/* The rules of one push, and where they let a body be. */
#include "world/solver/layout.h"

void ov2_free_layout(layout *state) {
    void *blocks[] = {
        state->movers.items,  state->solids.items,           state->at.items,
        state->motions.items, state->members.items,          state->rects.items,
        state->keys.items,    state->held_constraints.items, state->groups.items,
        state->near.items,    state->constraints.items,      state->old_constraints.items,
        state->soft.items,    state->soft_bodies.items,      state->frames.items,
        state->strays.items,  state->waiting.items,          state->refused.items,
        state->regions.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(state->allocator, blocks[i]);
    }
    ov2_rects_free(state->allocator, &state->index);
    ov2_block_pool_free(&state->store);
}

static double power_of_ten_below(double value) {
    double power = 1;
    while (power * 10 <= value) {
        power *= 10;
    }
    double divisor = 1;
    while (power / divisor > value) {
        divisor *= 10;
    }
    return power / divisor;
}

/* A body ends no farther out than if it had to pass all the others in a row, which take `room`. */
static void set_scale(layout *state, uint32_t slot, double room, size_t others,
                      double finest_grid) {
    mover *one = &state->movers.items[slot];
    motion *going = &state->motions.items[slot];
    ov2_vec2 start = going->home;
    if (is_free(state, slot)) {
        start = clamped(start, state->bounds);
        room += (double)others * (rect_magnitude(one->box) + state->gap);
        /* Sums with a home that is very far outside would round the body's place away. */
        going->home = clamped(going->home, rect_grown((rect){start, start}, 1000 * room));
    }
    going->extent = 4 * room;
    /* A power of two, so that it seldom changes, and bodies at a wall stay still. */
    int power;
    frexp(4 * largest_part(start) + going->extent, &power);
    one->tiny = ldexp(1, power - 49);
    one->grid = 1000 * one->tiny > finest_grid
                    ? greater(power_of_ten_below(1000 * one->tiny), finest_grid)
                    : finest_grid;
}

void ov2_start_layout(layout *state, const ov2_push_options *options, bool on_grid) {
    state->gap = options->gap;
    state->bounds = (rect){options->low, options->high};
    state->bounded = isfinite(options->low.x) || isfinite(options->low.y) ||
                     isfinite(options->high.x) || isfinite(options->high.y);
    state->free_axes = (ov2_vec2){options->axes != OV2_Y_ONLY, options->axes != OV2_X_ONLY};
    state->on_grid = on_grid;
    state->fans_out = state->out_of_memory = false;
    state->skin = -1;
    double room = 0, least = FARTHEST;
    size_t solid_count = 0;
    for (size_t slot = 0; slot < state->count; slot++) {
        mover *one = &state->movers.items[slot];
        one->present = one->solid;
        state->motions.items[slot].vigour = 1;
        if (one->solid) {
            room += rect_magnitude(one->box) + state->gap;
            least = lesser(least, one->size);
            solid_count++;
        }
    }
    double finest = power_of_ten_below(1e-5 * least);
    for (uint32_t slot = 0; slot < state->count; slot++) {
        set_scale(state, slot, room, solid_count, finest);
        rect range = state->motions.items[slot].range = ov2_range_of(state, slot);
        state->movers.items[slot].present &= !is_free(state, slot) || !is_empty_rect(range);
    }
}

/* The least position at which a side that is `side` from it is not below the wall. */
static double above_wall(double margin, double wall, double side, double origin) {
    double least = wall - side;
    if (isfinite(wall) && !(is_short(wall) && is_short(side))) {
        least += margin;
    }
    return origin < least && origin + side >= wall ? origin : least;
}

static void limit_range(double margin, ov2_vec2 walls, ov2_vec2 sides, double origin, double *low,
                        double *high) {
    *low = above_wall(margin, walls.x, sides.x, origin);
    *high = -above_wall(margin, -walls.y, -sides.y, -origin);
    double middle = ((walls.x - sides.x) + (walls.y - sides.y)) / 2;
    if (*low > *high && middle + sides.x >= walls.x && middle + sides.y <= walls.y) {
        *low = *high = middle;
    }
}

rect ov2_range_of(const layout *state, uint32_t slot) {
    rect range = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    const motion *going = &state->motions.items[slot];
    if (state->bounded) {
        const mover *one = &state->movers.items[slot];
        rect box = one->box, walls = state->bounds;
        /* The bounds that ov2_shape_bounds gives for a turned shape have slack of their own. */
        double margin = state->on_grid || !one->is_box ? one->grid : one->tiny;
        limit_range(margin, (ov2_vec2){walls.low.x, walls.high.x},
                    (ov2_vec2){box.low.x, box.high.x}, going->origin.x, &range.low.x,
                    &range.high.x);
        limit_range(margin, (ov2_vec2){walls.low.y, walls.high.y},
                    (ov2_vec2){box.low.y, box.high.y}, going->origin.y, &range.low.y,
                    &range.high.y);
    }
    ov2_vec2 play = {state->free_axes.x > 0 ? INFINITY : 0, state->free_axes.y > 0 ? INFINITY : 0};
    return rect_common(range, (rect){minus(going->home, play), plus(going->home, play)});
}

void ov2_set_present(layout *state, uint32_t slot, bool present) {
    state->movers.items[slot].present = present;
    state->movers.items[slot].indexed = false;
    state->skin = -1;
}

static double tidy_number(const layout *state, double grid, double value, double home) {
    if (fabs(value - home) < grid / 2) {
        return home;
    }
    if (!state->on_grid) {
        return value;
    }
    /* Dividing by a whole power of ten gives the double nearest to the decimal. */
    double steps = floor(value / grid + 0.5);
    return grid >= 1 ? steps * grid : steps / floor(1 / grid + 0.5);
}

ov2_vec2 ov2_tidy(const layout *state, uint32_t slot, ov2_vec2 at) {
    ov2_vec2 home = state->motions.items[slot].home;
    rect range = state->motions.items[slot].range;
    double grid = state->movers.items[slot].grid;
    at = clamped(at, range);
    ov2_vec2 tidy = {tidy_number(state, grid, at.x, home.x),
                     tidy_number(state, grid, at.y, home.y)};
    return clamped(tidy, range);
}
