/* The step to which positions were stored. */
#include "tests/formats/gltf_fixture.h"

#include <stdio.h>
#include <string.h>

enum {
    VERTICES = 60
};

static char text[16384];

#define APPEND(...) snprintf(strchr(text, '\0'), sizeof text - strlen(text), __VA_ARGS__)

/* Numbers with endless digits, of every magnitude up to `reach`. */
static void append_vertex(const char *lead, const char *format, int number, double reach) {
    APPEND("%s", lead);
    for (int axis = 0; axis < 3; axis++) {
        APPEND(format, reach * sin(1 + 3 * number + axis));
    }
    APPEND("\n");
}

/* `more` comes after that mesh. */
static const ov2_mesh *load_printed(const char *format, double reach, const char *more) {
    text[0] = '\0';
    for (int i = 0; i < VERTICES; i++) {
        append_vertex("v", format, i, reach);
        APPEND("%s", i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    APPEND("%s", more);
    put_text("a.obj", text);
    return load("a.obj")->scene.meshes;
}

#define assert_step(mesh, step) assert_near((mesh)->rounding, step, (step)*1e-9)

TEST(text_is_rounded_to_its_last_digit) {
    assert_step(load_printed(" %.6f", 5, ""), 1e-6);
    assert_step(load_printed(" %.6f", 500, ""), 1e-6);
    assert_step(load_printed(" %.4f", 500, ""), 1e-4);
    assert_step(load_printed(" %.3f", 5, ""), 1e-3);
    assert_step(load_printed(" %g", 500, ""), 1e-3);
    assert_step(load_printed(" %e", 50000, ""), 1e-2);
    assert_step(load_printed(" %.17g", 5, ""), 0);
}

TEST(round_numbers_are_exact) {
    const char *const typed[] = {"v 0 0 0\nv 1 0 0\nv 0 1 0\n",
                                 "v 0.000000 0.000000 0.000000\nv 1.000000 0 0\nv 0 1.000000 0\n",
                                 "v 0.125 0.375 0\nv 10.625 0.875 0\nv 0 20.001 0.002\n",
                                 "v 5000001 0 0\nv 5000002 0 0\nv 5000000 3 0\n"};
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        snprintf(text, sizeof text, "%sf 1 2 3\n", typed[i]);
        put_text("a.obj", text);
        assert_step(load("a.obj")->scene.meshes, 0);
    }
    assert_step(load_printed(" %.0f", 500, ""), 0);
    assert_step(load_printed(" %.2f", 50, ""), 0);
}

TEST(whole_survey_coordinates_are_exact) {
    text[0] = '\0';
    for (int i = 0; i < VERTICES; i++) {
        APPEND("v %d %d 0\n%s", 5000000 + 37 * i, 400000 + i * i, i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    put_text("a.obj", text);
    assert_step(load("a.obj")->scene.meshes, 0);
}

TEST(a_large_round_mesh_is_no_coarser_than_the_file_shows) {
    const ov2_mesh *meshes = load_printed(
        " %.6f", 5,
        "o Ground\nv 0.000000 0 0\nv 90000.000000 0 0\nv 0 0 90000.000000\nf -1 -2 -3\n");
    assert_step(&meshes[1], 1e-6);
}

TEST(a_small_mesh_keeps_a_thousand_steps) {
    const ov2_mesh *meshes =
        load_printed(" %.3f", 5, "o Pin\nv 0 0 0\nv 0.004 0 0\nv 0 0.002 0\nf -1 -2 -3\n");
    assert_step(&meshes[1], 0.004 / 1024);
}

TEST(stl_and_ply_text_is_rounded_likewise) {
    snprintf(text, sizeof text, "solid a\n");
    for (int i = 0; i < VERTICES; i++) {
        append_vertex(i % 3 ? "vertex" : "facet normal 0 0 1\nouter loop\nvertex", " %e", i, 50);
        APPEND("%s", i % 3 == 2 ? "endloop\nendfacet\n" : "");
    }
    APPEND("endsolid a\n");
    put_text("a.stl", text);
    assert_step(load("a.stl")->scene.meshes, 1e-5);
    snprintf(
        text, sizeof text,
        "ply\nformat ascii 1.0\nelement vertex %d\nproperty float x\nproperty float y\n"
        "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n",
        VERTICES);
    for (int i = 0; i < VERTICES; i++) {
        append_vertex("", "%.4f ", i, 50);
    }
    APPEND("3 0 1 2\n");
    put_text("a.ply", text);
    assert_step(load("a.ply")->scene.meshes, 1e-4);
}

TEST(quantised_gltf_is_rounded_to_its_grid_unless_that_is_how_it_was_drawn) {
    begin_gltf();
    add_accessor("VEC3", UINT16, NUMBERS(0, 0, 0, 16383, 0, 0, 0, 77, 0));
    add_accessor("VEC3", INT16 + NORMALIZED, NUMBERS(0, 0, 0, 32767, 0, 0, 0, 77, 0));
    add_accessor("VEC3", UINT16, NUMBERS(0, 0, 0, 1, 0, 0, 0, 1, 0));
#define AT(accessor) "{'attributes':{'POSITION':" #accessor "}}"
    assert_step(load_gltf(MESH(AT(0)))->scene.meshes, 0);
    assert_step(load_gltf(MESH(AT(1)))->scene.meshes, 1);
    assert_step(load_gltf(MESH(AT(2)))->scene.meshes, 1.0 / 32767);
    assert_step(load_gltf(MESH(AT(3)))->scene.meshes, 1.0 / 1024);
    assert_step(load_gltf(MESH(AT(1) "," AT(0)))->scene.meshes, 0);
}

TEST(floats_far_from_their_origin_are_rounded_to_their_step) {
    begin_gltf();
    add_accessor("VEC3", FLOAT, NUMBERS(5e6, 0, 0, 5000004, 0, 0, 5e6, 4, 0));
    add_accessor("VEC3", FLOAT, NUMBERS(0, 0, 0, 5e6, 0, 0, 5e6, 4, 0));
    assert_step(load_gltf(MESH(AT(1)))->scene.meshes, 0.5);
    assert_step(load_gltf(MESH(AT(2)))->scene.meshes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_rounded_to_its_last_digit),
        cmocka_unit_test(round_numbers_are_exact),
        cmocka_unit_test(whole_survey_coordinates_are_exact),
        cmocka_unit_test(a_large_round_mesh_is_no_coarser_than_the_file_shows),
        cmocka_unit_test(a_small_mesh_keeps_a_thousand_steps),
        cmocka_unit_test(stl_and_ply_text_is_rounded_likewise),
        cmocka_unit_test(quantised_gltf_is_rounded_to_its_grid_unless_that_is_how_it_was_drawn),
        cmocka_unit_test(floats_far_from_their_origin_are_rounded_to_their_step),
    };
    return RUN_IN_FOLDER(tests);
}
