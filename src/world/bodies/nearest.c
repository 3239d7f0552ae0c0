/* The nearest body to a shape. */
#include "measures/distance.h"
#include "measures/minkowski.h"
#include "world/world.h"

typedef struct nearest_search {
    tree_visitor base; /* its limit is the least distance so far */
    const ov2_world *world;
    figure probe;
    ov2_body ignored;
    uint32_t slot; /* OV2_NONE until one is found */
    ov2_distance best;
} nearest_search;

/* Of bodies at one distance, the lowest slot's is kept. */
static void measure_to_body(tree_visitor *self, uint32_t slot) {
    nearest_search *search = (nearest_search *)self;
    if (handle_of(search->world, slot) == search->ignored ||
        (self->limit == 0 && slot > search->slot)) {
        return;
    }
    figure placed = figure_in(search->world, slot);
    ov2_distance found = ov2_figure_distance(&search->probe, &placed);
    if (found.length < self->limit || (found.length == self->limit && slot < search->slot)) {
        search->best = found;
        search->slot = slot;
        self->limit = found.length;
    }
}

ov2_status ov2_world_nearest(ov2_world *world, const ov2_shape *shape, double max_distance,
                             uint32_t mask, ov2_body ignored, ov2_body *body,
                             ov2_distance *distance) {
    nearest_search search = {
        {measure_to_body, mask, max_distance}, world, .ignored = ignored, .slot = OV2_NONE};
    ov2_status status = world && body && distance && max_distance >= 0
                            ? ov2_figure(shape, &search.probe, NULL)
                            : OV2_ERROR_ARGUMENT;
    if (status != OV2_OK) {
        return status;
    }
    double magnitude = rect_magnitude(search.probe.box);
    if (magnitude > FARTHEST || ov2_piece_count(&search.probe) == 0) {
        return OV2_ERROR_LIMIT;
    }
    if (!refresh_forests(world)) {
        return OV2_ERROR_MEMORY;
    }
    rect area = rect_grown(search.probe.box, rounding_slack(magnitude));
    for (rect_forest *forest = world->forests; forest < world->forests + FORESTS; forest++) {
        for (size_t i = 0; i < forest->band_count; i++) {
            ov2_tree_around(&forest->bands[i].tree, &area, &search.base);
        }
    }
    *body = search.slot == OV2_NONE ? 0 : handle_of(world, search.slot);
    *distance = search.best;
    return OV2_OK;
}
