/* Opens out a heap, whose pairs are too many to look at, as an incompressible fluid would.
 *
 * The bodies grow from specks to their full area. After each bit of growth the plane is cut into
 * strips in a new direction, and the bodies of each strip are spaced out along it by least squares,
 * as in sliced optimal transport. No pair is ever listed. */
#include "base/angle.h"
#include "world/solver/isotonic.h"
#include "world/solver/order.h"
#include "world/solver/solve.h"

/* Passes at full size, which even out what growing left. */
static const int LEVELLING_PASSES = 8;

/* Of lengths, from one pass to the next. Faster growth leaves a heap lopsided. */
static const double GROWTH = 1.1;

/* In mean body sizes. In a narrower strip, chance clumps would be taken for crowding. */
static const double STRIP_WIDTH = 4;

/* The shares of an area that the later stages can fill without jamming. */
static const double BOX_FILL = 0.85;
static const double CONVEX_FILL = 0.8;
static const double CONCAVE_FILL = 0.62;

/* In body sizes. A body that ends nearer than this keeps its home. One that ends farther is drawn
 * back the less the farther it is, or the pressure in a heap would grow with its count. */
static const double FULL_PULL_DISTANCE = 5;

typedef struct inflation {
    layout *state;
    size_t count;
    sort_entry *bodies; /* numbered by slot */
    row_point *row;
    double *areas; /* by slot: what each needs, with its share of the space between */
    double mean_size;
} inflation;

static double area_to_fill(const layout *state, uint32_t slot) {
    double fill = state->movers.items[slot].is_upright                     ? BOX_FILL
                  : ov2_piece_count(&state->solids.items[slot].shape) == 1 ? CONVEX_FILL
                                                                           : CONCAVE_FILL;
    return ov2_room_needed(state, slot) / fill;
}

static ov2_vec2 center_of_body(const layout *state, uint32_t slot) {
    return plus(state->at.items[slot], rect_center(state->movers.items[slot].box));
}

/* Narrows a point's limits to the moves along a direction that keep a centre within two walls. */
static void limit_by_walls(row_point *point, double center, double direction, double low,
                           double high) {
    if (direction != 0) {
        double to_low = lesser(low - center, 0) / direction;
        double to_high = greater(high - center, 0) / direction;
        point->low = greater(point->low, point->at + lesser(to_low, to_high));
        point->high = lesser(point->high, point->at + greater(to_low, to_high));
    }
}

static void space_strip(inflation *work, const sort_entry *bodies, size_t count, ov2_vec2 along,
                        double length_per_area) {
    layout *state = work->state;
    rect walls = state->bounds;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = bodies[i].number;
        double area = i ? (work->areas[slot] + work->areas[bodies[i - 1].number]) / 2 : 0;
        row_point *point = &work->row[i];
        *point = (row_point){bodies[i].minor, state->movers.items[slot].weight,
                             area * length_per_area, .low = -INFINITY, .high = INFINITY};
        ov2_vec2 center = center_of_body(state, slot);
        limit_by_walls(point, center.x, along.x, walls.low.x, walls.high.x);
        limit_by_walls(point, center.y, along.y, walls.low.y, walls.high.y);
    }
    ov2_fit_row(work->row, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = bodies[i].number;
        ov2_vec2 from = center_of_body(state, slot);
        ov2_vec2 to = clamped(plus(from, scaled(along, work->row[i].at - bodies[i].minor)), walls);
        state->at.items[slot] = plus(state->at.items[slot], minus(to, from));
    }
}

static void space_strips(inflation *work, double scale, ov2_vec2 along, double phase) {
    double width = STRIP_WIDTH * scale * work->mean_size;
    sort_entry *bodies = work->bodies;
    for (size_t i = 0; i < work->count; i++) {
        ov2_vec2 center = center_of_body(work->state, bodies[i].number);
        bodies[i].major = floor(cross(along, center) / width + phase);
        bodies[i].minor = dot(along, center);
    }
    ov2_sort_entries(work->state, bodies, work->count);
    for (size_t start = 0, end = 0; start < work->count; start = end) {
        while (end < work->count && bodies[end].major == bodies[start].major) {
            end++;
        }
        space_strip(work, bodies + start, end - start, along, scale * scale / width);
    }
}

/* Bodies on one spot start as the seeds of a sunflower, which are evenly spread. Those with most
 * weight for their area go in the middle, which costs least. */
static void sow_bodies(inflation *work, double scale, double degrees) {
    layout *state = work->state;
    for (size_t i = 0; i < work->count; i++) {
        uint32_t slot = work->bodies[i].number;
        work->bodies[i].major = work->areas[slot] / state->movers.items[slot].weight;
    }
    ov2_sort_entries(state, work->bodies, work->count);
    double area = 0;
    for (size_t i = 0; i < work->count; i++) {
        uint32_t slot = work->bodies[i].number;
        ov2_vec2 away = ov2_direction(degrees + GOLDEN_ANGLE * (double)i);
        area += work->areas[slot];
        state->at.items[slot] =
            plus(state->at.items[slot], scaled(away, scale * sqrt(area / 3.14)));
    }
}

static void grow_bodies(inflation *work, uint64_t seed) {
    double area = 0;
    for (size_t i = 0; i < work->count; i++) {
        area += work->areas[work->bodies[i].number];
    }
    work->mean_size = sqrt(area / (double)work->count);
    ov2_vec2 room = minus(work->state->bounds.high, work->state->bounds.low);
    double full_scale = sqrt(lesser(room.x * room.y / area, 1));
    /* At first, all together are about as large as a few bodies. */
    double scale = lesser(STRIP_WIDTH / sqrt((double)work->count), 1 / STRIP_WIDTH) * full_scale;
    double degrees = (double)random_below(&seed, 360);
    sow_bodies(work, scale, degrees);
    for (int left = LEVELLING_PASSES; left > 0 && scale > 0; left -= scale == full_scale) {
        scale = lesser(scale * GROWTH, full_scale);
        degrees += GOLDEN_ANGLE / 2;
        space_strips(work, scale, ov2_direction(degrees), (double)random_below(&seed, 64) / 64);
    }
}

static void take_new_home(layout *state, uint32_t slot) {
    const mover *one = &state->movers.items[slot];
    motion *going = &state->motions.items[slot];
    ov2_vec2 *at = &state->at.items[slot], way = minus(going->home, *at);
    double distance = length_of(way),
           near = FULL_PULL_DISTANCE * sqrt(ov2_room_needed(state, slot));
    if (length_of(minus(*at, going->anchor)) > one->reach + one->size) {
        ov2_set_present(state, slot, false);
    } else if (distance > near) {
        double share = near / distance;
        going->home = ov2_tidy(state, slot, plus(*at, scaled(way, share * share)));
    }
    *at = confined(state, slot, *at);
}

void ov2_inflate(layout *state, uint64_t seed) {
    sort_entry *bodies = BORROW(state, sort_entry, state->count);
    inflation work = {state, .row = BORROW(state, row_point, state->count)};
    work.areas = BORROW(state, double, state->count);
    size_t count = 0;
    for (uint32_t slot = 0; slot < state->count && !state->out_of_memory; slot++) {
        const mover *one = &state->movers.items[slot];
        if (is_free(state, slot) && layers_meet(one, one)) {
            bodies[count++] = (sort_entry){one->layer, one->mask, slot};
            work.areas[slot] = area_to_fill(state, slot);
        }
    }
    /* Bodies with the same layer and mask surely meet. Others are left to the later stages. */
    ov2_sort_entries(state, bodies, count);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && bodies[end].major == bodies[start].major &&
               bodies[end].minor == bodies[start].minor) {
            end++;
        }
        work.bodies = bodies + start;
        work.count = end - start;
        grow_bodies(&work, seed);
    }
    for (size_t i = 0; i < count; i++) {
        take_new_home(state, bodies[i].number);
    }
    ov2_release(&state->scratch, bodies);
    ov2_release(&state->scratch, work.row);
    ov2_release(&state->scratch, work.areas);
}
