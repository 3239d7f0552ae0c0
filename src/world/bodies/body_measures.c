/* Measures of two bodies, which may be scaled in ways that no ov2_shape can say. */
#include "measures/manifold.h"
#include "measures/shared_area.h"
#include "world/world.h"

static ov2_status figures_of_bodies(const ov2_world *world, ov2_body a, ov2_body b,
                                    figure pair[2]) {
    ov2_status status = check_handle(world, a);
    if (status == OV2_OK && (status = check_handle(world, b)) == OV2_OK) {
        pair[0] = figure_in(world, key_member(a));
        pair[1] = figure_in(world, key_member(b));
    }
    return status;
}

ov2_status ov2_body_manifold(const ov2_world *world, ov2_body a, ov2_body b,
                             ov2_manifold *manifold) {
    figure pair[2];
    ov2_status status = manifold ? figures_of_bodies(world, a, b, pair) : OV2_ERROR_ARGUMENT;
    if (status == OV2_OK) {
        ov2_contact contact = {0};
        bool overlap = ov2_measure_contact(world, key_member(a), key_member(b), &contact);
        *manifold =
            ov2_figure_manifold(&pair[0], &pair[1], contact.normal, overlap ? contact.depth : 0);
    }
    return status;
}

ov2_status ov2_body_shared_area(const ov2_world *world, ov2_body a, ov2_body b, double *area) {
    figure pair[2];
    ov2_status status = area ? figures_of_bodies(world, a, b, pair) : OV2_ERROR_ARGUMENT;
    if (status == OV2_OK) {
        *area = ov2_figure_shared_area(&pair[0], &pair[1]);
    }
    return status;
}
