#include "tests/formats/fixture.h"

#include "model/attributes.h"
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[1024];
static ov2_model *current;

const char *const fixture_worker = COMMAND;

int fixture_enter(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/overlap2d-XXXXXX", temporary ? temporary : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int fixture_leave(void **state) {
    (void)state;
    ov2_model_free(current);
    current = NULL;
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void put_bytes(const char *path, const void *bytes, size_t size) {
    remove(path);
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

void put_text(const char *path, const char *text) {
    put_bytes(path, text, strlen(text));
}

void put_utf16(const char *path, const char *ascii) {
    char wide[8192] = "\xff\xfe";
    size_t size = 2;
    for (; *ascii; size += 2) {
        assert_true(size < sizeof wide);
        wide[size] = *ascii++;
    }
    put_bytes(path, wide, size);
}

void put_folder(const char *path) {
    assert_int_equal(mkdir(path, 0700), 0);
}

static bool read_current(const char *path, ov2_model_options options, read_error *error) {
    ov2_model_free(current);
    options.size = sizeof options;
    options.worker = fixture_worker;
    return ov2_model_read(path, &options, &current, error) == OV2_OK;
}

const ov2_model *load_with(const char *path, const ov2_model_options *options) {
    read_error error;
    if (!read_current(path, *options, &error)) {
        fail_msg("%s: %s", path, error.message);
    }
    return current;
}

const ov2_model *load_in_units(const char *path, double unit) {
    return load_with(path, &(ov2_model_options){.unit = unit});
}

const ov2_model *load(const char *path) {
    return load_in_units(path, 1);
}

void assert_unreadable(const char *path, const char *fragment) {
    read_error error;
    if (read_current(path, (ov2_model_options){0}, &error)) {
        fail_msg("%s was read; expected \"%s\"", path, fragment);
    } else if (!strstr(error.message, fragment)) {
        fail_msg("got \"%s\"; expected \"%s\"", error.message, fragment);
    }
    assert_null(current);
}

void assert_numbers(const double *actual, const double *expected, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_near(actual[i], expected[i], 0);
    }
}

void assert_indices(const uint32_t *actual, const double *expected, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_near(actual[i], expected[i], 0);
    }
}

static void read_vector(const ov2_vectors *vectors, size_t width, size_t index, double *numbers) {
    assert_int_equal(vectors->stride, 0);
    assert_true(index < vectors->count);
    for (size_t i = 0; i < width; i++) {
        numbers[i] = packed_number(vectors, width * index + i);
    }
}

size_t count_corners(const ov2_mesh *mesh) {
    size_t corners = 0;
    for (size_t face = 0; face < mesh->face_count; face++) {
        corners += mesh->face_sizes ? mesh->face_sizes[face] : 3;
    }
    return corners;
}

static void assert_corners(const ov2_mesh *mesh, const ov2_vectors *vectors,
                           const uint32_t *indices, size_t width, const double *expected,
                           size_t count) {
    size_t corners = count_corners(mesh);
    const double *end = expected + count;
    for (size_t corner = 0; corner < corners; corner++) {
        assert_true(expected < end);
        if (indices[corner] == OV2_NONE) {
            assert_true(isnan(*expected++));
        } else {
            double numbers[3];
            read_vector(vectors, width, indices[corner], numbers);
            assert_numbers(numbers, expected, width);
            expected += width;
        }
    }
    assert_ptr_equal(expected, end);
}

void assert_corner_positions(const ov2_mesh *mesh, const double *expected, size_t count) {
    assert_corners(mesh, &mesh->positions, mesh->indices, 3, expected, count);
}

void assert_corner_uvs(const ov2_mesh *mesh, size_t set, const double *expected, size_t count) {
    assert_true(set < mesh->uv_set_count);
    const ov2_uv_set *uvs = &mesh->uv_sets[set];
    assert_corners(mesh, &uvs->coordinates, uvs->indices ? uvs->indices : mesh->indices, 2,
                   expected, count);
}

void assert_corner_attribute(const ov2_mesh *mesh, const ov2_attribute *attribute,
                             const double *expected, size_t count) {
    const uint32_t *indices = attribute->indices ? attribute->indices : mesh->indices;
    const double *end = expected + count;
    for (size_t corner = 0; corner < count_corners(mesh); corner++) {
        assert_true(expected < end);
        if (indices[corner] >= attribute->values.count) {
            assert_true(isinf(*expected++));
            continue;
        }
        assert_true(attribute->values.type == OV2_FLOAT && attribute->values.stride == 0);
        const float *vector = (const float *)attribute->values.data + (size_t)3 * indices[corner];
        if (!isfinite(vector[0] + vector[1] + vector[2])) {
            assert_true(isnan(*expected++));
            continue;
        }
        assert_true(end - expected >= 3);
        for (int i = 0; i < 3; i++) {
            assert_near(vector[i], *expected++, 1e-6);
        }
    }
    assert_ptr_equal(expected, end);
}

void assert_placed(const ov2_model *loaded, size_t instance, size_t vertex, double x, double y,
                   double z) {
    assert_true(instance < loaded->scene.instance_count);
    const ov2_instance *placed = &loaded->scene.instances[instance];
    const ov2_vectors *stored = &loaded->scene.meshes[placed->mesh].positions;
    double point[3];
    read_vector(placed->positions.data ? &placed->positions : stored, 3, vertex, point);
    const double expected[3] = {x, y, z};
    for (int axis = 0; axis < 3; axis++) {
        const double *row = &placed->transform[4 * axis];
        assert_near(row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3],
                    expected[axis], 1e-12);
    }
}
