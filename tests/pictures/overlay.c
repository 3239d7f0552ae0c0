/* The overlay is read back with our own glTF reader. */
#include "support/file.h"
#include "tests/cli/runner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Checks the container's sizes. The caller frees the result. */
static json_t *document_in(const char *path, size_t *binary_size) {
    file_data data;
    read_error error;
    assert_true(file_read(path, &data, &error));
    uint32_t words[5];
    memcpy(words, data.bytes, sizeof words);
    assert_int_equal(words[2], data.size);
    assert_int_equal(words[3] % 4, 0);
    json_t *document =
        json_loadb(data.bytes + sizeof words, words[3], JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(document);
    *binary_size = data.size - sizeof words - words[3];
    free(data.bytes);
    return document;
}

static double placed_coordinate(const ov2_model *loaded, size_t index, size_t vertex, size_t axis) {
    const ov2_instance *instance = &loaded->scene.instances[index];
    const ov2_vectors *positions = &loaded->scene.meshes[instance->mesh].positions;
    double own = positions->type == OV2_FLOAT
                     ? ((const float *)positions->data)[3 * vertex + axis]
                     : ((const double *)positions->data)[3 * vertex + axis];
    return own + instance->transform[4 * axis + 3];
}

static void assert_box(const ov2_model *loaded, size_t index, const double *low,
                       const double *high) {
    size_t count = loaded->scene.meshes[loaded->scene.instances[index].mesh].positions.count;
    for (size_t axis = 0; axis < 3; axis++) {
        double least = INFINITY, most = -INFINITY;
        for (size_t vertex = 0; vertex < count; vertex++) {
            least = fmin(least, placed_coordinate(loaded, index, vertex, axis));
            most = fmax(most, placed_coordinate(loaded, index, vertex, axis));
        }
        assert_near(least, low[axis], 1e-6);
        assert_near(most, high[axis], 1e-6);
    }
}

/* Ten gaps are a millimetre. */
TEST(each_contest_is_a_node_on_both_sides_of_its_region) {
    assert_int_equal(
        run("overlap2d zfight --overlay out.glb \"$PROJECT/examples/room.obj\"")->status, 1);
    const ov2_model *loaded = load("out.glb");
    assert_int_equal(loaded->scene.instance_count, 2);
    assert_string_equal(instance_name(loaded, 0), "1 error zfight (Wall, Poster)");
    assert_box(loaded, 0, (double[]){0.6, 1.2, -0.001}, (double[]){1.4, 2.4, 0.001});
    assert_string_equal(instance_name(loaded, 1), "2 note back-to-back (Floor, Crate)");
    assert_box(loaded, 1, (double[]){2, -0.001, 1}, (double[]){3, 0.001, 2});
    for (size_t i = 0; i < 2; i++) {
        uint32_t material = loaded->scene.meshes[loaded->scene.instances[i].mesh].face_materials[0];
        assert_string_equal(loaded->names.materials[material],
                            i ? "overlap2d note" : "overlap2d error");
        assert_true(loaded->scene.materials[material].double_sided);
    }
    assert_int_equal(run("overlap2d zfight --json out.glb")->status, 0);
    assert_int_equal(json_array_size(json_at(output_json(), "files/0/findings")), 0);
}

/* At 4096 m a float's step is 2^-11 m, and the overlay is lifted by 16 of them. */
TEST(far_from_the_origin_it_is_lifted_clear_of_rounding) {
    put_text("far.obj", "o a\"\\\xff\x01\nv 0 0 4096\nv 1 0 4096\nv 0 1 4096\nf 1 2 3\nf 1 2 3\n");
    assert_int_equal(run("overlap2d zfight --overlay out.glb far.obj")->status, 1);
    const ov2_model *loaded = load("out.glb");
    assert_string_equal(instance_name(loaded, 0), "1 error zfight (a\"\\ÿ\x01)");
    assert_box(loaded, 0, (double[]){0, 0, 4096 - 0x1p-7}, (double[]){1, 1, 4096 + 0x1p-7});

    size_t binary_size;
    json_t *document = document_in("out.glb", &binary_size);
    assert_int_equal(binary_size,
                     8 + json_integer_value(json_at(document, "buffers/0/byteLength")));
    assert_true(json_number_value(json_at(document, "accessors/0/min/2")) == -0x1p-7);
    assert_true(json_number_value(json_at(document, "accessors/0/max/2")) == 0x1p-7);
    assert_non_null(json_at(document, "materials/2/extensions/KHR_materials_unlit"));
    json_decref(document);
}

TEST(with_no_findings_there_is_no_empty_array_or_chunk) {
    put_text("clean.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_int_equal(run("overlap2d zfight --overlay out.glb clean.obj")->status, 0);
    assert_int_equal(load("out.glb")->scene.mesh_count, 0);
    size_t binary_size;
    json_decref(document_in("out.glb", &binary_size));
    assert_int_equal(binary_size, 0);
    assert_int_equal(run("grep -aF '[]' out.glb")->status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_contest_is_a_node_on_both_sides_of_its_region),
        cmocka_unit_test(far_from_the_origin_it_is_lifted_clear_of_rounding),
        cmocka_unit_test(with_no_findings_there_is_no_empty_array_or_chunk)};
    return RUN_IN_FOLDER(tests);
}
