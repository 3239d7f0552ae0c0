/* Move-and-slide. A move is a chain of straight legs, each along the last surface that was hit.
 * Legs pass over overlaps of up to a slop, such as uneven seams, and the body is lifted out of
 * those at the end. So it needs no skin: it rests exactly on a floor, and fits a gap of its own
 * width. */
#include "measures/blocker.h"
#include "measures/manifold.h"
#include "world/bodies/obstacles.h"

#include <limits.h>

enum {
    MOST_LEGS = 16,  /* what is left of a move after that is lost */
    MOST_STALLS = 3, /* legs in a row that get nowhere: a seam costs one, and a corner two */
    MOST_LIFTS = 8   /* planes that one way out may have to clear */
};

/* Of the body's thickness. It covers the rounding of tiles that were placed in floats, 10,000
 * bodies from the origin, and is well under a pixel of a sprite. */
static const double SLIDE_SLOP = 1.0 / 256;

/* Normals whose dot product is nearer than this to 0 or to 1 are square or alike. */
static const double SAME_ANGLE = 0x1p-30;

/* In roundings of a coordinate: an overlap no deeper is noise, and its normal means little. */
static const double LIFT_NOISE = 64;

typedef struct slider {
    body_obstacles others;
    const solid *shape;
    ov2_vec2 at;
    double slop;
} slider;

static double rounding_at(const slider *self) {
    return 0x1p-53 * (largest_part(self->at) + rect_magnitude(self->shape->box));
}

/* The list has room for every leg and lift. */
static void note_touch(slider *self, uint32_t slot, ov2_vec2 point, ov2_vec2 normal) {
    ov2_world *world = self->others.world;
    ov2_touch touch = {handle_of(world, slot), point, normal};
    for (size_t i = 0; i < world->touches.count; i++) {
        const ov2_touch *known = &world->touches.items[i];
        if (known->body == touch.body && dot(known->normal, normal) > 1 - SAME_ANGLE) {
            return;
        }
    }
    world->touches.items[world->touches.count++] = touch;
}

static shape_cast cast_leg(slider *self, ov2_vec2 move) {
    figure moving = ov2_solid_at(self->shape, self->at);
    shape_cast cast = {unit(move), length_of(move), .slop = self->slop};
    if (cast.length > 0) {
        self->others.base.cast(&self->others.base, &moving, &cast);
    }
    return cast;
}

typedef struct sinking {
    uint32_t slot; /* OV2_NONE if the body is clear */
    ov2_vec2 point, normal;
    double depth; /* -INFINITY if it is clear */
} sinking;

/* The deepest overlap is never with a tile's hidden side. */
static sinking deepest_overlap(slider *self, ov2_vec2 at) {
    figure moved = ov2_solid_at(self->shape, at);
    const index_list *slots = ov2_obstacles_in(&self->others, moved.box);
    sinking deepest = {OV2_NONE, .depth = -INFINITY};
    for (size_t i = 0; i < slots->count; i++) {
        figure other = figure_in(self->others.world, slots->items[i]);
        if (!ov2_figure_answer(&moved, &other, ASK_INTERIORS_MEET)) {
            continue;
        }
        blocker found = {.deepest.depth = deepest.depth};
        clearance room = {0, 8 * finest_tolerance(&moved, &other)};
        ov2_find_blocker(&moved, &other, (ov2_vec2){0, 0}, room, INT_MAX, &found);
        if (found.deepest.depth > deepest.depth) {
            ov2_manifold met = ov2_convex_manifold(&found.pair, found.deepest.normal, 0);
            deepest = (sinking){slots->items[i],
                                between(met.points[0].on_b, met.points[met.count - 1].on_b, 0.5),
                                met.normal, found.deepest.depth};
        }
    }
    return deepest;
}

/* Seeks the nearest place that is a margin out of all that the body overlaps, within its own
 * length. Returns the depth that is left at *end. */
static double seek_way_out(slider *self, double margin, ov2_vec2 *end) {
    half_plane planes[MOST_LIFTS];
    double farthest = length_of(minus(self->shape->box.high, self->shape->box.low));
    *end = self->at;
    for (int count = 0;; count++) {
        sinking sunk = deepest_overlap(self, *end);
        bool only_rounding = sunk.depth <= LIFT_NOISE * rounding_at(self);
        if (sunk.slot == OV2_NONE || count == MOST_LIFTS ||
            (count > 1 && only_rounding && margin == 0)) {
            return sunk.depth;
        }
        if (!only_rounding && margin == 0) {
            note_touch(self, sunk.slot, sunk.point, sunk.normal);
        }
        double height = dot(minus(*end, self->at), sunk.normal) + greater(sunk.depth, 0) + margin;
        planes[count] = (half_plane){sunk.normal, height};
        ov2_vec2 lift = ov2_nearest_free_move(planes, count + 1, (ov2_vec2){0, 0},
                                              (ov2_vec2){2 * farthest, 0}, rounding_at(self) * 8);
        if (length_of(lift) > farthest) {
            return sunk.depth;
        }
        *end = plus(self->at, lift);
    }
}

/* With no margin first, which is exact for upright edges. In a gap of the body's own width,
 * rounding may leave no place that is quite clear. */
static void lift_out(slider *self) {
    double noise = LIFT_NOISE * rounding_at(self);
    ov2_vec2 end, clear;
    double depth = seek_way_out(self, 0, &end);
    if (depth > noise) {
        return;
    }
    for (int wide = 0; wide < 2 && depth > -INFINITY; wide++) {
        depth = seek_way_out(self, wide ? 4 * noise : noise / 16, &clear);
        end = depth > -INFINITY ? end : clear;
    }
    ov2_vec2 lift = minus(end, self->at);
    self->at = length_of(lift) > self->slop && cast_leg(self, lift).found ? self->at : end;
}

/* A touch that the very next leg went through was with a hidden side. */
static void forget_passed(ov2_world *world, size_t since, ov2_vec2 heading) {
    size_t kept = since;
    for (size_t i = since; i < world->touches.count; i++) {
        if (dot(world->touches.items[i].normal, heading) > -SAME_ANGLE) {
            world->touches.items[kept++] = world->touches.items[i];
        }
    }
    world->touches.count = kept;
}

/* Each leg is what is left of the whole move, less its part into the last surface alone. If that
 * was a hidden side, the next hit is the true face, and the move goes on. */
static void follow_legs(slider *self, ov2_vec2 left) {
    ov2_world *world = self->others.world;
    ov2_vec2 leg = left;
    size_t since = 0;
    for (int legs = 0, stalls = 0; legs < MOST_LEGS && stalls < MOST_STALLS; legs++) {
        shape_cast cast = cast_leg(self, leg);
        double length = length_of(leg), distance = cast.found ? cast.touch : length;
        stalls = distance > self->slop ? 0 : stalls + 1;
        if (stalls == 0) {
            forget_passed(world, since, cast.heading);
            since = world->touches.count;
        }
        if (!cast.found) {
            self->at = plus(self->at, leg);
            return;
        }
        if (distance > 0) {
            /* Just into the surface, so that the lift puts it on the very number. */
            self->at = plus(self->at, scaled(cast.heading, distance));
            self->at =
                minus(self->at, scaled(cast.normal, 8 * rounding_at(self) + 0x1p-50 * distance));
        }
        note_touch(self, self->others.hit, cast.point, cast.normal);
        left = scaled(left, 1 - distance / length);
        ov2_vec2 along = perpendicular(cast.normal);
        leg = dot(left, cast.normal) < 0 ? scaled(along, dot(left, along)) : left;
    }
}

ov2_status ov2_body_slide(ov2_world *world, ov2_body body, ov2_vec2 move, const ov2_touch **touches,
                          size_t *count) {
    ov2_status status = touches && count ? check_handle(world, body) : OV2_ERROR_ARGUMENT;
    if (status != OV2_OK) {
        return status;
    }
    uint32_t slot = key_member(body);
    const solid *shape = &world->solver.solids.items[slot];
    if (!is_finite_point(move)) {
        return OV2_ERROR_NOT_FINITE;
    }
    if (largest_part(move) > FARTHEST || !has_area(&shape->shape)) {
        return has_area(&shape->shape) ? OV2_ERROR_LIMIT : OV2_ERROR_SHAPE;
    }
    if (!RESERVE(&world->allocator, &world->touches, (size_t)MOST_LEGS + MOST_LIFTS)) {
        return OV2_ERROR_MEMORY;
    }
    double thickness = shape->area / length_of(minus(shape->box.high, shape->box.low));
    slider self = {ov2_body_obstacles(world, UINT32_MAX, body), shape,
                   world->bodies.items[slot].settings.position, SLIDE_SLOP * thickness};
    self.others.slider = &world->solver.movers.items[slot];
    world->touches.count = 0;
    lift_out(&self);
    world->touches.count = 0;
    follow_legs(&self, move);
    lift_out(&self);
    *touches = world->touches.items;
    *count = world->touches.count;
    return self.others.out_of_memory ? OV2_ERROR_MEMORY : ov2_body_move(world, body, self.at);
}
