#include "tests/robust/workloads.h"

#include <stdio.h>
#include <stdlib.h>

void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "FAILED: %s\n", what);
        abort();
    }
}

bool ran_out(trial *run, ov2_status status, const char *call) {
    require(status == OV2_OK || (status == OV2_ERROR_MEMORY && run->memory_errors++ == 0), call);
    return status != OV2_OK;
}

void draw_comb(ov2_vec2 corners[COMB_CORNERS]) {
    for (int i = 0; i < COMB_CORNERS - 2; i++) {
        int column = (i + 1) / 2;
        corners[i] = (ov2_vec2){column / (COMB_CORNERS / 2.0 - 1), i % 4 < 2 ? 1 : 0.3};
    }
    corners[COMB_CORNERS - 2] = (ov2_vec2){1, 0};
    corners[COMB_CORNERS - 1] = (ov2_vec2){0, 0};
}

ov2_polygon *new_comb(trial *run) {
    ov2_vec2 corners[COMB_CORNERS];
    draw_comb(corners);
    size_t count = COMB_CORNERS;
    ov2_polygon *comb;
    MUST(run, ov2_polygon_create(corners, &count, 1, &run->allocator, &comb, NULL));
    return comb;
}

ov2_vec2 any_point(rng *random, int reach) {
    double x = random_int(random, 1, 7 * reach) / 7.0;
    return (ov2_vec2){x, random_int(random, 1, 7 * reach) / 7.0};
}

ov2_shape any_shape(rng *random, int reach, ov2_shape_kind kind, const ov2_polygon *outline) {
    ov2_vec2 at = any_point(random, reach), size = any_point(random, 2);
    ov2_vec2 right = {at.x + size.x, at.y}, above = {at.x + size.y, at.y + size.x};
    double degrees = random_int(random, 0, 1) ? random_int(random, 0, 359) : 0;
    ov2_shape shapes[] = {ov2_point(at),
                          ov2_segment(at, above),
                          ov2_triangle(at, right, above),
                          ov2_box(at, size.x, size.y, degrees),
                          ov2_circle(at, size.x / 2),
                          ov2_ellipse(at, size.x / 2, size.y / 2, degrees),
                          ov2_polygon_at(outline, at, degrees),
                          ov2_capsule(at, above, size.y / 4),
                          ov2_rounded_box(at, size.x, size.y, 0.25, degrees)};
    return shapes[kind - OV2_POINT];
}
