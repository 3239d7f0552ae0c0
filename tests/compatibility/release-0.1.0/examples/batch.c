/* Tests 3D triangles as seen from above, reading X and Z from the vertex arrays as they lie. */
#include <overlap2d/geometry.h>

#include <stdio.h>

static ov2_batch seen_from_above(const float (*vertices)[3], size_t triangle_count) {
    return (ov2_batch){.kind = OV2_TRIANGLE,
                       .type = OV2_FLOAT,
                       .count = triangle_count,
                       .x = &vertices[0][0],
                       .y = &vertices[0][2],
                       .stride = sizeof vertices[0]};
}

int main(void) {
    const float roof[][3] = {{0, 3, 0}, {4, 3, 0}, {0, 5, 4}};
    const float ground[][3] = {
        {1, 0, 1}, {2, 0, 1}, {1, 1, 2}, /* under the roof */
        {4, 0, 0}, {4, 0, 4}, {0, 1, 4}, /* along its eaves */
        {5, 0, 5}, {7, 0, 5}, {5, 2, 7}, /* in the open */
    };

    /* A batch of one meets every shape of the other. */
    ov2_batch many = seen_from_above(ground, 3), one = seen_from_above(roof, 1);
    uint8_t relations[3];
    ov2_error error;
    if (ov2_batch_relate(&many, &one, relations, &error) != OV2_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (size_t i = 0; i < many.count; i++) {
        printf("triangle %zu: %s\n", i, ov2_relation_name((ov2_relation)relations[i]));
    }
    return 0;
}
