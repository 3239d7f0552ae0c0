/* Real exports, against what ufbx reads from them. */
#include "tests/formats/fixture.h"

#include "model/affine.h"
#include "model/extent.h"
#include "model/warnings.h"

#include <stdlib.h>
#include <string.h>

#define TOLERANCE 1e-4 /* of the model's size, and of a UV */

typedef struct reading {
    double faces, low[3], high[3], mean_corner[3], mean_uv[2];
} reading;

static const double *vector_of(const ov2_vectors *vectors, size_t width, uint32_t index) {
    return (const double *)vectors->data + width * index;
}

static reading measure(const ov2_scene *scene) {
    scene_extent extent;
    assert_true(extent_of_scene(scene, &extent));
    reading got = {.faces = (double)extent.placed_faces};
    memcpy(got.low, extent.low, sizeof got.low);
    memcpy(got.high, extent.high, sizeof got.high);
    double corners = 0, uvs = 0;
    for (size_t i = 0; i < scene->instance_count; i++) {
        const ov2_instance *placed = &scene->instances[i];
        const ov2_mesh *mesh = &scene->meshes[placed->mesh];
        const ov2_vectors *positions =
            placed->positions.data ? &placed->positions : &mesh->positions;
        for (size_t corner = count_corners(mesh); corner-- > 0; corners++) {
            double point[3];
            memcpy(point, vector_of(positions, 3, mesh->indices[corner]), sizeof point);
            affine_apply((const affine *)placed->transform, point);
            for (int axis = 0; axis < 3; axis++) {
                got.mean_corner[axis] += point[axis];
            }
            for (const ov2_uv_set *set = mesh->uv_sets; set < mesh->uv_sets + mesh->uv_set_count;
                 set++) {
                bool has_uv = set->coordinates.count > 0 && set->indices[corner] != OV2_NONE;
                for (int axis = 0; has_uv && axis < 2; axis++) {
                    got.mean_uv[axis] +=
                        vector_of(&set->coordinates, 2, set->indices[corner])[axis];
                }
                uvs += has_uv;
            }
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        got.mean_corner[axis] /= corners;
    }
    for (int axis = 0; axis < 2; axis++) {
        got.mean_uv[axis] /= uvs;
    }
    return got;
}

/* A cell of "-" gives NaN, as a mean of nothing does. */
static void read_cell(double *numbers, size_t count) {
    char *cell = strtok(NULL, "\t");
    assert_non_null(cell);
    bool is_empty = strcmp(cell, "-") == 0;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = is_empty ? NAN : strtod(cell, &cell);
    }
}

static bool are_near(const double *a, const double *b, size_t count, double tolerance) {
    bool near = true;
    for (size_t i = 0; i < count; i++) {
        near &= fabs(a[i] - b[i]) <= tolerance || (isnan(a[i]) && isnan(b[i]));
    }
    return near;
}

static bool matches(const reading *got, const reading *expected) {
    double size = 0;
    for (int axis = 0; axis < 3; axis++) {
        size = fmax(size, expected->high[axis] - expected->low[axis]);
    }
    return got->faces == expected->faces &&
           are_near(got->low, expected->low, 3, TOLERANCE * size) &&
           are_near(got->high, expected->high, 3, TOLERANCE * size) &&
           are_near(got->mean_corner, expected->mean_corner, 3, TOLERANCE * size) &&
           are_near(got->mean_uv, expected->mean_uv, 2, TOLERANCE);
}

TEST(exports_are_read_as_ufbx_reads_them) {
    file_data table;
    if (!file_read(SHARED_DIR "/fbx/expected.tsv", &table, &(read_error){0})) {
        print_message("%s is absent\n", SHARED_DIR);
        skip();
    }
    size_t count = 0, wrong = 0;
    char *rest = table.bytes;
    for (file_take_line(&rest); *rest;) {
        char path[4096];
        snprintf(path, sizeof path, SHARED_DIR "/fbx/%s", strtok(file_take_line(&rest), "\t"));
        reading expected;
        read_cell(&expected.faces, 1);
        read_cell(expected.low, 3);
        read_cell(expected.high, 3);
        read_cell(expected.mean_corner, 3);
        read_cell(expected.mean_uv, 2);
        const ov2_model *loaded = load(path);
        if (strcmp(strtok(NULL, "\t"), "dual-quaternion") == 0) {
            assert_true(loaded->warnings && strstr(loaded->warnings->message, "dual-quaternion"));
            continue;
        }
        reading got = measure(&loaded->scene);
        count++;
        if (!matches(&got, &expected) || loaded->warnings) {
            print_message("%s differs\n", path);
            wrong++;
        }
    }
    free(table.bytes);
    print_message("%zu of %zu match\n", count - wrong, count);
    assert_true(count > 0 && wrong * 100 <= count);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(exports_are_read_as_ufbx_reads_them)};
    return RUN_IN_FOLDER(tests);
}
