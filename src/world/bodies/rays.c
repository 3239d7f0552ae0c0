/* The first body on a ray. */
#include "exact/orient.h"
#include "measures/cast.h"
#include "world/bodies/outlines.h"

typedef struct ray_search {
    tree_visitor base; /* its limit is the best distance so far */
    ov2_world *world;
    ray path;
    ov2_vec2 heading;
    uint32_t slot; /* OV2_NONE until there is a hit */
    ov2_hit *best;
} ray_search;

/* As ov2_cast, to the bit, for a figure with corners. False if the ray's line is within rounding of
 * one. */
static bool cast_at_corners(const ray_search *search, const body_outline *outline, ov2_hit *hit) {
    ov2_vec2 from = search->path.from, heading = search->heading;
    double aside[4];
    unsigned left = 0, right = 0;
    for (int i = 0; i < 4; i += 2) {
        double2 x = load_double2(outline->x + i) - from.x,
                y = load_double2(outline->y + i) - from.y;
        double2 cross = y * heading.x - x * heading.y;
        double2 doubt = (greater_double2(x, -x) + greater_double2(y, -y)) * 0x1p-48 + 0x1p-1000;
        memcpy(aside + i, &cross, sizeof cross);
        left |= bits_of_bits2(less_double2(doubt, cross)) << i;
        right |= bits_of_bits2(less_double2(cross, -doubt)) << i;
    }
    hit->found = false;
    if (left == 15 || right == 15 || (left | right) != 15) {
        return (left | right) == 15;
    }
    unsigned in = (unsigned)__builtin_ctz(left & (right >> 1 | right << 3));
    unsigned out = (unsigned)__builtin_ctz(right & (left >> 1 | left << 3));
    span edge = {outline_corner(outline, in), outline_corner(outline, in + 1)};
    if (orient(edge.from, edge.to, from) < 0) {
        ov2_vec2 point = between(edge.from, edge.to, aside[in] / (aside[in] - aside[(in + 1) % 4]));
        *hit = (ov2_hit){true, greater(dot(minus(point, from), heading), 0), point,
                         unit(perpendicular(minus(edge.from, edge.to)))};
    } else if (orient(outline_corner(outline, out), outline_corner(outline, out + 1), from) >= 0) {
        *hit = (ov2_hit){.found = true, .point = from};
    }
    return true;
}

/* Likewise for a circle. False if the ray starts near or in it, or may only graze it. */
static bool cast_at_circle(const ray_search *search, const body_outline *outline, ov2_hit *hit) {
    ov2_vec2 center = outline_corner(outline, 0), away = minus(center, search->path.from);
    double radius = outline->x[1], slack = rounding_slack(largest_part(away) + radius);
    double aside = fabs(cross(search->heading, away)), ahead = dot(search->heading, away);
    hit->found = false;
    if (aside > radius + slack) {
        return true;
    }
    if (aside >= radius - slack || length_of(away) <= radius + slack || fabs(ahead) <= slack) {
        return false;
    }
    if (ahead > 0) {
        oval round = make_oval(center, (ov2_vec2){radius, radius}, (ov2_vec2){1, 0});
        *hit = ov2_enter_oval(&round, &search->path, search->heading);
    }
    return true;
}

/* Of hits at one distance, the lowest slot's is kept. */
static void cast_at_body(tree_visitor *self, uint32_t slot) {
    ray_search *search = (ray_search *)self;
    const body_outline *outline = outline_of(search->world, slot);
    bool round = search->world->changes.proxies.items[slot].form == FORM_CIRCLE;
    ov2_hit hit;
    if (!outline ||
        !(round ? cast_at_circle(search, outline, &hit) : cast_at_corners(search, outline, &hit))) {
        figure placed = figure_in(search->world, slot);
        hit = ov2_cast(&placed, &search->path);
    }
    if (hit.found &&
        (hit.distance < self->limit || (hit.distance == self->limit && slot < search->slot))) {
        *search->best = hit;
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
                         OV2_NONE,
                         hit};
    *hit = (ov2_hit){0};
    /* This slack and the proxies' cover every rounding on the way, even of a heading to zero. */
    rect start = rect_grown((rect){from, from}, rounding_slack(largest_part(from) + 0x1p-800));
    for (rect_forest *forest = world->forests; forest < world->forests + FORESTS; forest++) {
        for (size_t i = 0; i < forest->band_count; i++) {
            ov2_tree_along(&forest->bands[i].tree, &start, search.heading, &search.base);
        }
    }
    *body = search.slot == OV2_NONE ? 0 : handle_of(world, search.slot);
    return OV2_OK;
}
