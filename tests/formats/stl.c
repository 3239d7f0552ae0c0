#include "tests/formats/fixture.h"

#include <string.h>

#define FACET(normal, last)                                                                  \
    "facet normal " normal "\n outer loop\n  vertex 0 0 0\n  vertex 1e1 0 0\n  vertex " last \
    "\n endloop\nendfacet\n"

/* One facet, (0, 0, 0), (1, 0, 0), (0, -2, 0), under a header that starts as ASCII does. */
static void put_binary(uint8_t declared, uint8_t last_exponent, size_t size) {
    uint8_t bytes[200] = "solid binary";
    bytes[80] = declared;
    memcpy(bytes + 84 + 24, (uint8_t[]){0, 0, 0x80, 0x3f}, 4);
    memcpy(bytes + 84 + 40, (uint8_t[]){0, 0, last_exponent == 0xff ? 0x80 : 0, last_exponent}, 4);
    put_bytes("a.stl", bytes, size);
}

TEST(each_ascii_solid_is_a_mesh) {
    put_text("a.STL", "\xef\xbb\xbf solid Left wing \r\n" FACET(
                          "nan nan nan",
                          "0 0.1 0") "endsolid Left wing\n"
                                     "solid\nendsolid\nSOLID UCX_wing\n" FACET("0 0 1", "0 2 0")
                                         FACET("0 0 1", "0 3 0") "ENDSOLID");
    const ov2_model *loaded = load_in_units("a.STL", 0.001);
    assert_int_equal(loaded->scene.mesh_count, 2);
    assert_string_equal(loaded->names.meshes[0], "Left wing");
    assert_corner_positions(&loaded->scene.meshes[0], NUMBERS(0, 0, 0, 10, 0, 0, 0, 0.1, 0));
    assert_true(loaded->scene.meshes[1].excluded);
    assert_placed(loaded, 1, 5, 0, 0.003, 0);
}

TEST(a_binary_header_may_start_with_solid) {
    for (size_t padding = 0; padding < 3; padding += 2) {
        put_binary(1, 0xc0, 134 + padding);
        assert_corner_positions(&load("a.stl")->scene.meshes[0],
                                NUMBERS(0, 0, 0, 1, 0, 0, 0, -2, 0));
    }
    put_binary(0, 0, 84);
    assert_int_equal(load("a.stl")->scene.mesh_count, 0);
}

TEST(refuses_broken_binary) {
    put_binary(1, 0xc0, 133);
    assert_unreadable("a.stl", "says 1 facets, and it has 0");
    put_binary(1, 0xc0, 184);
    assert_unreadable("a.stl", "says 1 facets, and it has 2");
    put_binary(1, 0xff, 134);
    assert_unreadable("a.stl", "facet 0: a vertex is NaN or infinite");
}

TEST(refuses_broken_ascii) {
    const bad_input inputs[] = {
        {"\n", "not an STL file"},
        {"solid\n" FACET("0 0 1", "0 1 0"),
         "line 9: expected facet or endsolid, but the file ends"},
        {"solid\n" FACET("0 0 1", "0 1,5 0"), "line 6: expected a finite number, not \"1,5\""},
        {"solid\n" FACET("0 0 1", "0 1e999 0"), "not \"1e999\""},
        {"solid\n" FACET("0 0 1", "0 1 0 vertex 1 1 0"), "expected endloop, not \"vertex\""},
        {"solid\rendsolid\rfacet", "line 3: expected solid"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        put_text("a.stl", inputs[i].text);
        assert_unreadable("a.stl", inputs[i].fragment);
    }
}

TEST(reads_utf16) {
    put_utf16("a.stl", "solid a\r\n" FACET("0 0 1", "0 2 0") "endsolid");
    assert_corner_positions(load("a.stl")->scene.meshes, NUMBERS(0, 0, 0, 10, 0, 0, 0, 2, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ascii_solid_is_a_mesh),
        cmocka_unit_test(a_binary_header_may_start_with_solid),
        cmocka_unit_test(refuses_broken_binary),
        cmocka_unit_test(refuses_broken_ascii),
        cmocka_unit_test(reads_utf16),
    };
    return RUN_IN_FOLDER(tests);
}
