/* The first body on a ray. */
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

/* Of hits at one distance, the lowest slot's is kept. */
static void cast_at_body(tree_visitor *self, uint32_t slot) {
    ray_search *search = (ray_search *)self;
    const rounded_quad *outline = outline_of(search->world, slot);
    ov2_hit hit;
    if (!outline || !ov2_cast_at_quad(outline, &search->path, search->heading, &hit)) {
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
