/* How shapes stand to one another. These are plain values: nothing is allocated or freed. */
#include <overlap2d/geometry.h>

#include <stdio.h>

int main(void) {
    ov2_shape pond = ov2_circle((ov2_vec2){0, 0}, 5);
    const struct {
        const char *name;
        ov2_shape shape;
    } things[] = {
        {"post", ov2_point((ov2_vec2){3, 4})}, /* exactly on the rim */
        {"jetty", ov2_segment((ov2_vec2){2, 0}, (ov2_vec2){8, 0})},
        {"raft", ov2_box((ov2_vec2){-1, 1}, 2, 1, 30)},
        {"tent", ov2_triangle((ov2_vec2){6, 2}, (ov2_vec2){9, 2}, (ov2_vec2){7, 5})},
        {"park", ov2_ellipse((ov2_vec2){0, 0}, 20, 10, 45)},
    };

    for (size_t i = 0; i < sizeof things / sizeof things[0]; i++) {
        ov2_relation relation;
        ov2_status status = ov2_relate(&things[i].shape, &pond, &relation);
        if (status != OV2_OK) {
            fprintf(stderr, "%s: %s\n", things[i].name, ov2_status_text(status));
            return 1;
        }
        printf("%s to pond: %s\n", things[i].name, ov2_relation_name(relation));
    }
    return 0;
}
