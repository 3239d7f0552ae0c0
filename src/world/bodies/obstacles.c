#include "world/bodies/obstacles.h"

/* In lengths of the moving shape. A long move is cast in stretches that double from this, so that
 * it meets few bodies beyond its hit. */
static const double FIRST_STRETCH = 4;

/* And as a share of the move, for a shape that is a speck beside it. */
static const double LEAST_STRETCH = 0x1p-10;

const index_list *ov2_obstacles_in(body_obstacles *self, rect box) {
    ov2_world *world = self->world;
    index_list *slots = &world->obstacles;
    self->out_of_memory |= !ov2_bodies_in(world, box, slots);
    size_t kept = 0;
    for (size_t i = 0; i < slots->count && !self->out_of_memory; i++) {
        uint32_t slot = slots->items[i];
        const mover *one = &world->solver.movers.items[slot];
        if ((one->layer & self->mask) && handle_of(world, slot) != self->ignored &&
            (!self->slider || (one->solid && layers_meet(one, self->slider)))) {
            slots->items[kept++] = slot;
        }
    }
    slots->count = kept;
    return slots;
}

static bool overlaps_bodies(obstacles *base, const figure *moved, figure *met) {
    body_obstacles *self = (body_obstacles *)base;
    const index_list *slots = ov2_obstacles_in(self, moved->box);
    for (size_t i = 0; i < slots->count; i++) {
        *met = figure_in(self->world, slots->items[i]);
        if (ov2_figure_answer(moved, met, ASK_INTERIORS_MEET)) {
            self->overlapped = slots->items[i];
            return true;
        }
    }
    return false;
}

static void cast_at_bodies(obstacles *base, const figure *moving, shape_cast *cast) {
    body_obstacles *self = (body_obstacles *)base;
    double first = greater(FIRST_STRETCH * largest_part(minus(moving->box.high, moving->box.low)),
                           LEAST_STRETCH * cast->length);
    double to = 0;
    do {
        double from = to;
        to = first > 0 ? lesser(2 * from + first, cast->length) : cast->length;
        rect swept = rect_union(rect_moved(moving->box, scaled(cast->heading, from)),
                                rect_moved(moving->box, scaled(cast->heading, to)));
        const index_list *slots =
            ov2_obstacles_in(self, rect_grown(swept, 8 * rounding_slack(rect_magnitude(swept))));
        for (size_t i = 0; i < slots->count; i++) {
            figure other = figure_in(self->world, slots->items[i]);
            self->hit = ov2_cast_figure(moving, &other, cast) ? slots->items[i] : self->hit;
        }
    } while (to < cast->length);
}

body_obstacles ov2_body_obstacles(ov2_world *world, uint32_t mask, ov2_body ignored) {
    return (body_obstacles){
        {overlaps_bodies, cast_at_bodies}, world, ignored, mask, .hit = OV2_NONE, OV2_NONE};
}

ov2_status ov2_world_sweep(ov2_world *world, const ov2_shape *shape, ov2_vec2 move, uint32_t mask,
                           ov2_body ignored, ov2_body *body, ov2_impact *impact) {
    if (!world || !body || !impact) {
        return OV2_ERROR_ARGUMENT;
    }
    body_obstacles others = ov2_body_obstacles(world, mask, ignored);
    ov2_status status = ov2_find_impact(shape, move, &others.base, impact);
    uint32_t slot = others.hit != OV2_NONE ? others.hit : others.overlapped;
    *body = slot != OV2_NONE ? handle_of(world, slot) : 0;
    return others.out_of_memory ? OV2_ERROR_MEMORY : status;
}
