#include "tests/formats/in_parts.h"

#include "model/sections.h"
#include "tests/formats/fixture.h"

#include <string.h>

static void run_backwards(void *user, size_t count, ov2_task *task, void *context) {
    *(size_t *)user += count;
    while (count-- > 0) {
        task(context, count);
    }
}

static void assert_same_bytes(const void *a, const void *b, size_t size) {
    assert_true(a == b || (a && b && memcmp(a, b, size) == 0));
}

static void assert_same_vectors(ov2_vectors a, ov2_vectors b, size_t width) {
    assert_int_equal(a.count, b.count);
    assert_same_bytes(a.data, b.data, a.count * width * sizeof(double));
}

static void assert_same_attribute(const ov2_attribute *a, const ov2_attribute *b, size_t corners) {
    assert_int_equal(a->values.count, b->values.count);
    assert_same_bytes(a->values.data, b->values.data, a->values.count * sizeof(float[3]));
    assert_same_bytes(a->indices, b->indices, corners * sizeof(uint32_t));
}

static void assert_same_mesh(const ov2_mesh *a, const ov2_mesh *b) {
    assert_true(a->face_count == b->face_count && a->uv_set_count == b->uv_set_count);
    assert_same_bytes(a->face_sizes, b->face_sizes, a->face_count * sizeof(uint32_t));
    assert_same_bytes(a->face_materials, b->face_materials, a->face_count * sizeof(uint32_t));
    size_t corners = count_corners(a);
    assert_true(a->rounding == b->rounding);
    assert_same_attribute(&a->normals, &b->normals, corners);
    assert_same_attribute(&a->colours, &b->colours, corners);
    assert_same_bytes(a->indices, b->indices, corners * sizeof(uint32_t));
    assert_same_vectors(a->positions, b->positions, 3);
    if (a->uv_set_count > 0) {
        assert_same_bytes(a->uv_sets->indices, b->uv_sets->indices, corners * sizeof(uint32_t));
        assert_same_vectors(a->uv_sets->coordinates, b->uv_sets->coordinates, 2);
    }
}

static void assert_same_model(const ov2_model *a, const ov2_model *b) {
    assert_int_equal(a->scene.mesh_count, b->scene.mesh_count);
    for (size_t i = 0; i < a->scene.mesh_count; i++) {
        const char *name = a->names.meshes[i], *other = b->names.meshes[i];
        assert_string_equal(name ? name : "", other ? other : "");
        assert_same_mesh(&a->scene.meshes[i], &b->scene.meshes[i]);
        assert_int_equal(a->scene.meshes[i].section_count, b->scene.meshes[i].section_count);
        for (uint32_t face = 0; face < a->scene.meshes[i].face_count; face++) {
            name = section_name_of_face(a, (uint32_t)i, face);
            other = section_name_of_face(b, (uint32_t)i, face);
            assert_string_equal(name ? name : "", other ? other : "");
        }
    }
    assert_int_equal(a->scene.material_count, b->scene.material_count);
    for (size_t i = 0; i < a->scene.material_count; i++) {
        assert_string_equal(a->names.materials[i], b->names.materials[i]);
        assert_int_equal(a->scene.materials[i].untextured, b->scene.materials[i].untextured);
    }
}

parts_outcome assert_same_in_parts(const char *path, size_t parts) {
    parts_outcome outcome = {0};
    ov2_model_options options = {.size = sizeof options,
                                 .scheduler = {run_backwards, &outcome.tasks}};
    const model_request request = {.file.path = path, .least_for_a_thread = 1};
    ov2_model *whole, *joined;
    read_error expected = {0}, error = {0};
    outcome.read = read_model(request, &options, &whole, &expected);
    options.threads = parts;
    assert_int_equal(read_model(request, &options, &joined, &error), outcome.read);
    if (outcome.read) {
        assert_same_model(whole, joined);
        ov2_model_free(whole);
        ov2_model_free(joined);
    } else if (!strstr(expected.message, "a NUL byte")) {
        /* That is sought ahead of the statements, so an earlier part's fault may come first. */
        assert_string_equal(error.message, expected.message);
    }
    return outcome;
}
