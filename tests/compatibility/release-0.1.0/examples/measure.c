/* A ball and a wall: the distance, a ray cast, and the way out once the ball has sunk in. */
#include <overlap2d/measures.h>

#include <stdio.h>

int main(void) {
    ov2_shape wall = ov2_box((ov2_vec2){6, 0}, 2, 20, 0);
    ov2_shape ball = ov2_circle((ov2_vec2){0, 2}, 1);

    ov2_distance gap;
    if (ov2_distance_of(&ball, &wall, &gap) != OV2_OK) {
        return 1;
    }
    printf("distance %g, from (%g, %g) to (%g, %g)\n", gap.length, gap.on_a.x, gap.on_a.y,
           gap.on_b.x, gap.on_b.y);

    ov2_hit hit;
    if (ov2_cast_ray(&wall, ball.as.circle.center, (ov2_vec2){4, 3}, &hit) != OV2_OK) {
        return 1;
    }
    if (hit.found) {
        printf("the ray hits (%g, %g) after %g\n", hit.point.x, hit.point.y, hit.distance);
    }

    ball = ov2_shape_moved(&ball, (ov2_vec2){4.25, 0});
    ov2_penetration way_out;
    if (ov2_penetration_of(&ball, &wall, &way_out) != OV2_OK) {
        return 1;
    }
    ball = ov2_shape_moved(&ball, way_out.move);
    printf("depth %g; pushed out, the ball is at (%g, %g)\n", way_out.depth,
           ball.as.circle.center.x, ball.as.circle.center.y);
    return 0;
}
