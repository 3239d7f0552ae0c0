/* Which of several shapes overlap, and which are under the pointer. */
#include <overlap2d/index.h>

#include <stdio.h>

static ov2_status report(ov2_index *index, ov2_error *error) {
    const ov2_shape shapes[] = {
        ov2_box((ov2_vec2){0, 0}, 4, 2, 0), ov2_circle((ov2_vec2){2, 0}, 1),
        ov2_box((ov2_vec2){0, 2}, 4, 2, 0), /* only touches the others */
    };
    const ov2_pair *pairs;
    size_t count;
    if (ov2_index_set(index, shapes, 3, error) != OV2_OK ||
        ov2_index_pairs(index, NULL, OV2_INTERIORS, &pairs, &count, error) != OV2_OK) {
        return error->status;
    }
    for (size_t i = 0; i < count; i++) {
        printf("%u overlaps %u\n", (unsigned)pairs[i].a, (unsigned)pairs[i].b);
    }

    ov2_shape pointer = ov2_point((ov2_vec2){1.5, 0});
    uint32_t found[8];
    ov2_status status = ov2_index_query(index, &pointer, OV2_ANY_POINT, found, 8, &count, error);
    for (size_t i = 0; i < count && i < 8; i++) {
        printf("%u is under the pointer\n", (unsigned)found[i]);
    }
    return status;
}

int main(void) {
    ov2_index *index;
    if (ov2_index_create(NULL, &index) != OV2_OK) {
        return 1;
    }
    ov2_error error;
    ov2_status status = report(index, &error);
    if (status != OV2_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    ov2_index_free(index);
    return status != OV2_OK;
}
