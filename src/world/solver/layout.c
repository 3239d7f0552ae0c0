/* The rules of one push, and where they let a body be. */
#include "world/solver/layout.h"

void ov2_free_layout(layout *state) {
    void *blocks[] = {state->movers.items,      state->solids.items,          state->at.items,
                      state->motions.items,     state->members.items,         state->rects.items,
                      state->keys.items,        state->groups.items,          state->near.items,
                      state->constraints.items, state->old_constraints.items, state->soft.items,
                      state->soft_bodies.items, state->frames.items,          state->strays.items,
                      state->waiting.items,     state->refused.items,         state->regions.items,
                      state->movable.items,     state->walls.near.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(state->allocator, blocks[i]);
    }
    ov2_rects_free(state->allocator, &state->index);
    ov2_block_pool_free(&state->store);
}

/* As a share of the smallest body's size: too fine to see, and yet few digits to print. */
static const double FINEST_GRID = 1e-5;

/* In a body's `tiny`. A grid must be far coarser than rounding, and is then 100 to 1,000 of them.
 */
static const double COARSEST_ROUNDING = 1000;

/* In rows of all the bodies. From farther outside the bounds, a home pulls in the same direction.
 */
static const double FARTHEST_HOME = 1000;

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
        going->home = clamped(going->home, rect_grown((rect){start, start}, FARTHEST_HOME * room));
    }
    going->extent = 4 * room;
    /* A power of two, so that it seldom changes, and bodies at a wall stay still. */
    int power;
    frexp(4 * largest_part(start) + going->extent, &power);
    one->tiny = ldexp(1, power - 49);
    one->grid = COARSEST_ROUNDING * one->tiny > finest_grid
                    ? greater(power_of_ten_below(COARSEST_ROUNDING * one->tiny), finest_grid)
                    : finest_grid;
}

static rect moves_along(ov2_axes axes) {
    static const rect MOVES[] = {[OV2_BOTH_AXES] = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}},
                                 [OV2_X_ONLY] = {{-INFINITY, 0}, {INFINITY, 0}},
                                 [OV2_Y_ONLY] = {{0, -INFINITY}, {0, INFINITY}},
                                 [OV2_PLUS_X] = {{0, 0}, {INFINITY, 0}},
                                 [OV2_MINUS_X] = {{-INFINITY, 0}, {0, 0}},
                                 [OV2_PLUS_Y] = {{0, 0}, {0, INFINITY}},
                                 [OV2_MINUS_Y] = {{0, -INFINITY}, {0, 0}}};
    return MOVES[axes];
}

void ov2_start_layout(layout *state, const ov2_push_options *options, bool on_grid) {
    state->gap = options->gap;
    state->bounds = (rect){options->low, options->high};
    state->bounded = isfinite(options->low.x) || isfinite(options->low.y) ||
                     isfinite(options->high.x) || isfinite(options->high.y);
    state->bounded |= options->axes >= OV2_PLUS_X;
    state->moves = moves_along(options->axes);
    state->free_axes = (ov2_vec2){state->moves.low.x < state->moves.high.x,
                                  state->moves.low.y < state->moves.high.y};
    state->keep_order = options->keep_order && is_locked(state);
    state->on_grid = on_grid;
    state->fans_out = state->out_of_memory = false;
    state->skin = -1;
    state->way_out_limit = SIZE_MAX;
    double room = 0, least = FARTHEST;
    size_t solid_count = 0;
    if (state->skips_fixed) {
        solid_count = state->walls.count;
        room = state->walls.room + (double)solid_count * state->gap;
        least = state->walls.least;
    }
    FOR_EACH_ACTIVE (slot, state) {
        mover *one = &state->movers.items[slot];
        one->present = one->solid;
        state->motions.items[slot].precedence = (uint32_t)slot;
        state->motions.items[slot].anchor = state->motions.items[slot].origin;
        if (one->solid) {
            state->bounded |= one->reach < INFINITY;
            room += coarsened(rect_magnitude(one->box) + state->gap);
            least = lesser(least, one->size);
            solid_count++;
        }
    }
    double finest = power_of_ten_below(FINEST_GRID * least);
    FOR_EACH_ACTIVE (slot, state) {
        set_scale(state, slot, room, solid_count, finest);
        rect range = state->motions.items[slot].range = ov2_range_of(state, slot);
        state->movers.items[slot].present &= !is_free(state, slot) || !is_empty_rect(range);
    }
}

/* A pair goes by the coarser scale of the two, and a free body's allows for all the others. */
void ov2_fix_body(layout *state, uint32_t slot, ov2_vec2 position) {
    mover *one = &state->movers.items[slot];
    state->at.items[slot] = position;
    state->motions.items[slot] =
        (motion){position, position, position, {position, position}, .precedence = slot};
    one->present = one->solid;
    set_scale(state, slot, rect_magnitude(one->box), 0, 0);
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

/* The reach, less what rounding might add to a move. */
static double safe_reach(const layout *state, uint32_t slot) {
    const mover *one = &state->movers.items[slot];
    double margin = state->on_grid ? one->grid : one->tiny;
    return greater(one->reach * (1 - 0x1p-48) - margin, 0);
}

/* Along an axis, short numbers may use all of it. */
static double reach_from(const layout *state, uint32_t slot, double anchor) {
    double reach = state->movers.items[slot].reach;
    return is_short(reach) && is_short(anchor) ? reach : safe_reach(state, slot);
}

bool ov2_is_within_reach(const layout *state, uint32_t slot, ov2_vec2 at) {
    ov2_vec2 move = minus(at, state->motions.items[slot].anchor);
    return move.x == 0 || move.y == 0 || length_of(move) <= safe_reach(state, slot);
}

/* The nearest point that is in both a box and a disc is the box's nearest to some point on the
 * way from the disc's centre. */
ov2_vec2 ov2_confine_to_reach(const layout *state, uint32_t slot, ov2_vec2 at) {
    const motion *going = &state->motions.items[slot];
    ov2_vec2 best = clamped(at, going->range), way = minus(at, going->anchor);
    if (ov2_is_within_reach(state, slot, best)) {
        return best;
    }
    double radius = greater(safe_reach(state, slot) - state->movers.items[slot].tiny, 0);
    ov2_vec2 rim = plus(going->anchor, scaled(unit(way), radius));
    if (same_point(rim, clamped(rim, going->range)) && ov2_is_within_reach(state, slot, rim)) {
        return rim;
    }
    best = clamped(going->anchor, going->range);
    double share = 0, step = 1;
    for (int bit = 1; bit < 40; bit++) {
        step /= 2;
        ov2_vec2 next = clamped(plus(going->anchor, scaled(way, share + step)), going->range);
        if (ov2_is_within_reach(state, slot, next)) {
            best = next;
            share += step;
        }
    }
    return best;
}

rect ov2_range_of(const layout *state, uint32_t slot) {
    rect range = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    const motion *going = &state->motions.items[slot];
    if (state->bounded) {
        const mover *one = &state->movers.items[slot];
        rect box = one->box, walls = state->bounds;
        /* The bounds that ov2_shape_bounds gives for a turned shape have slack of their own. */
        double margin = state->on_grid || !one->is_upright ? one->grid : one->tiny;
        limit_range(margin, (ov2_vec2){walls.low.x, walls.high.x},
                    (ov2_vec2){box.low.x, box.high.x}, going->origin.x, &range.low.x,
                    &range.high.x);
        limit_range(margin, (ov2_vec2){walls.low.y, walls.high.y},
                    (ov2_vec2){box.low.y, box.high.y}, going->origin.y, &range.low.y,
                    &range.high.y);
    }
    range = rect_common(range, rect_moved(state->moves, going->anchor));
    if (state->movers.items[slot].reach == INFINITY) {
        return range;
    }
    ov2_vec2 play = {reach_from(state, slot, going->anchor.x),
                     reach_from(state, slot, going->anchor.y)};
    range = rect_common(range, (rect){minus(going->anchor, play), plus(going->anchor, play)});
    return ov2_is_within_reach(state, slot, clamped(going->anchor, range)) ? range : EMPTY_RECT;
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

static ov2_vec2 rounded_in_range(const layout *state, uint32_t slot, ov2_vec2 at) {
    ov2_vec2 home = state->motions.items[slot].home;
    double grid = state->movers.items[slot].grid;
    ov2_vec2 tidy = {tidy_number(state, grid, at.x, home.x),
                     tidy_number(state, grid, at.y, home.y)};
    return clamped(tidy, state->motions.items[slot].range);
}

ov2_vec2 ov2_tidy(const layout *state, uint32_t slot, ov2_vec2 at) {
    const mover *one = &state->movers.items[slot];
    at = confined(state, slot, at);
    ov2_vec2 tidy = rounded_in_range(state, slot, at);
    if (one->reach == INFINITY || ov2_is_within_reach(state, slot, tidy)) {
        return tidy;
    }
    /* Rounding took it over the rim, so round a point that is one step of the grid inside. */
    ov2_vec2 inward = unit(minus(state->motions.items[slot].anchor, at));
    tidy = rounded_in_range(state, slot, plus(at, scaled(inward, one->grid)));
    return ov2_is_within_reach(state, slot, tidy) ? tidy : at;
}
