/* Prepares a polygon with a hole once, then asks where points are. */
#include <overlap2d/geometry.h>

#include <stdio.h>

int main(void) {
    const ov2_vec2 shell_then_hole[] = {{0, 0}, {8, 0}, {8, 4}, {4, 4}, {4, 8},
                                        {0, 8}, {1, 1}, {3, 1}, {3, 3}, {1, 3}};
    const size_t ring_sizes[] = {6, 4};
    ov2_polygon *outline;
    ov2_error error;
    if (ov2_polygon_create(shell_then_hole, ring_sizes, 2, NULL, &outline, &error) != OV2_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    /* Any number of shapes can share the outline, each with its own position and angle. */
    ov2_shape house = ov2_polygon_at(outline, (ov2_vec2){0, 0}, 0);
    const ov2_vec2 points[] = {{6, 2}, {6, 4}, {6, 6}, {2, 2}};
    const char *words[] = {
        [OV2_OUTSIDE] = "outside", [OV2_ON_BOUNDARY] = "on the boundary", [OV2_INSIDE] = "inside"};
    ov2_status status = OV2_OK;
    for (size_t i = 0; status == OV2_OK && i < sizeof points / sizeof points[0]; i++) {
        ov2_location location;
        status = ov2_locate(&house, points[i], &location);
        printf("(%g, %g): %s\n", points[i].x, points[i].y,
               status == OV2_OK ? words[location] : ov2_status_text(status));
    }

    ov2_polygon_free(outline);
    return status == OV2_OK ? 0 : 1;
}
