/* The first body on a ray. */
#include "exact/orient.h"
#include "measures/cast.h"
#include "world/world.h"

typedef struct ray_search {
    tree_visitor base; /* its limit is the best distance so far */
    const ov2_world *world;
    ray path;
    ov2_vec2 heading;
    uint32_t slot; /* OV2_NONE until there is a hit */
    ov2_hit best;
} ray_search;

/* As ov2_cast, to the bit, for a triangle or a quadrilateral. False if the ray's line is within
 * rounding of a corner, or anything else is in doubt. */
static bool cast_plainly(const ray_search *search, const figure *local, ov2_vec2 position,
                         ov2_hit *hit) {
    ov2_vec2 from = search->path.from, corners[4];
    double slack =
        rounding_slack(largest_part(from) + largest_part(position) + rect_magnitude(local->box));
    double aside[4], nearest = INFINITY;
    int count = local->small.count;
    unsigned left = 0;
    for (int i = 0; i < 4; i++) {
        corners[i] = plus(position, local->small.corners[i < count ? i : 0]);
        aside[i] = cross(search->heading, minus(corners[i], from));
        nearest = lesser(nearest, fabs(aside[i]));
        left |= (unsigned)(aside[i] > 0) << i;
    }
    unsigned next_left = left >> 1 | (left & 1) << 3;
    hit->found = false;
    if (nearest <= slack || left == next_left) {
        return nearest > slack;
    }
    /* Rounding may have dented it, and then its hull is the figure. */
    bool convex = count >= 3;
    for (int i = 0; i < (count == 4 ? 4 : 1); i++) {
        ov2_vec2 in = minus(corners[(i + 1) % 4], corners[i]);
        ov2_vec2 out = minus(corners[(i + 2) % 4], corners[(i + 1) % 4]);
        convex &= cross(in, out) > slack * (fabs(in.x) + fabs(in.y)) + 0x1p-1000;
    }
    if (!convex) {
        return false;
    }
    int in = __builtin_ctz(left & ~next_left), out = __builtin_ctz(~left & next_left);
    span edge = {corners[in], corners[(in + 1) % 4]};
    if (orient(edge.from, edge.to, from) < 0) {
        ov2_vec2 point = between(edge.from, edge.to, aside[in] / (aside[in] - aside[(in + 1) % 4]));
        *hit = (ov2_hit){true, greater(dot(minus(point, from), search->heading), 0), point,
                         unit(perpendicular(minus(edge.from, edge.to)))};
    } else if (orient(corners[out], corners[(out + 1) % 4], from) >= 0) {
        *hit = (ov2_hit){.found = true, .point = from};
    }
    return true;
}

static bool passes_circle(const ray_search *search, const oval *local, ov2_vec2 position) {
    ov2_vec2 away = minus(plus(position, local->center), search->path.from);
    return fabs(cross(search->heading, away)) > local->radii.x + rounding_slack(largest_part(away));
}

/* Of hits at one distance, the lowest slot's is kept. */
static void cast_at_body(tree_visitor *self, uint32_t slot) {
    ray_search *search = (ray_search *)self;
    const ov2_world *world = search->world;
    prefetch_body(world, slot);
    const figure *local = &world->solver.solids.items[slot].shape;
    ov2_vec2 position = world->bodies.items[slot].settings.position;
    proxy_form form = world->changes.proxies.items[slot].form;
    ov2_hit hit;
    if (form == FORM_CIRCLE && passes_circle(search, &local->round, position)) {
        return;
    }
    if (form > FORM_SMALL || !cast_plainly(search, local, position, &hit)) {
        figure placed = figure_in(world, slot);
        hit = ov2_cast(&placed, &search->path);
    }
    if (hit.found &&
        (hit.distance < self->limit || (hit.distance == self->limit && slot < search->slot))) {
        search->best = hit;
        search->slot = slot;
        self->limit = hit.distance;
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
    if (!refresh_forests(world)) {
        return OV2_ERROR_MEMORY;
    }
    ray_search search = {{cast_at_body, mask, lesser(max_distance, WIDEST_WORLD)},
                         world,
                         {from, {{0, 0}, direction}, true},
                         unit(direction),
                         .slot = OV2_NONE};
    /* This slack and the proxies' cover every rounding on the way, even of a heading to zero. */
    rect start = rect_grown((rect){from, from}, rounding_slack(largest_part(from) + 0x1p-800));
    for (rect_forest *forest = world->forests; forest < world->forests + FORESTS; forest++) {
        for (size_t i = 0; i < forest->band_count; i++) {
            ov2_tree_along(&forest->bands[i].tree, &start, search.heading, &search.base);
        }
    }
    *body = search.slot == OV2_NONE ? 0 : handle_of(world, search.slot);
    *hit = search.best;
    return OV2_OK;
}
