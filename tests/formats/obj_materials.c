#include "tests/formats/fixture.h"

#include <stdio.h>

#define FACE "f 1 1 1\n"

/* Whether materials a and b are untextured, as two bits. */
static int untextured_with(const char *libraries) {
    char text[256];
    snprintf(text, sizeof text, "mtllib %s\nv 0 0 0\nusemtl a\n" FACE "usemtl b\n" FACE, libraries);
    put_text("model.obj", text);
    const ov2_material *materials = load("./model.obj")->scene.materials;
    return materials[0].untextured + 2 * materials[1].untextured;
}

TEST(a_material_lasts_until_the_next_even_across_objects) {
    put_text("model.obj", "v 0 0 0\n" FACE "usemtl Material #25\n" FACE "usemtl b\n" FACE
                          "o next\n" FACE "usemtl Material #25\n" FACE "usemtl\n" FACE);
    const ov2_model *loaded = load("model.obj");
    assert_int_equal(loaded->scene.material_count, 2);
    assert_string_equal(loaded->names.materials[0], "Material #25");
    assert_indices(loaded->scene.meshes[0].face_materials, NUMBERS(OV2_NONE, 0, 1));
    assert_indices(loaded->scene.meshes[1].face_materials, NUMBERS(1, 0, OV2_NONE));
}

TEST(any_map_makes_a_material_textured) {
    const char *texts[] = {
        "newmtl a\nKd 1 0 0\nnewmtl b\n\tmap_Kd absent.png\n",
        "newmtl b\r\nbump -bm 2 b.png\r\nnewmtl a \r\n# map_Kd a.png\r\n",
        "newmtl a\nnewmtl unused\nmap_Kd c.png\nnewmtl b\nMap_Ks b.png\nnewmtl b"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        put_text("maps.mtl", texts[i]);
        assert_int_equal(untextured_with("maps.mtl"), 1);
    }
}

TEST(a_material_with_no_definition_may_be_textured) {
    assert_int_equal(untextured_with("absent.mtl"), 0);
    put_folder("folder.mtl");
    assert_int_equal(untextured_with("folder.mtl"), 0);
    put_bytes("binary.mtl", "newmtl a\n\0Kd", 12);
    assert_int_equal(untextured_with("binary.mtl"), 0);
}

TEST(finds_libraries_however_they_are_named) {
    put_folder("sub");
    put_text("my first.mtl", "newmtl a\n");
    put_text("sub/second.MTL", "newmtl b\n");
    put_text("plain", "newmtl a\n");
    assert_int_equal(untextured_with("my first.mtl"), 1);
    assert_int_equal(untextured_with("\"my first.mtl\""), 1);
    assert_int_equal(untextured_with("C:\\Users\\me\\my first.mtl"), 1);
    assert_int_equal(untextured_with(".\\sub\\second.MTL my first.mtl"), 3);
    assert_int_equal(untextured_with("my first.mtl\nmtllib sub/second.MTL"), 3);
    assert_int_equal(untextured_with("plain sub/second.MTL"), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_material_lasts_until_the_next_even_across_objects),
        cmocka_unit_test(any_map_makes_a_material_textured),
        cmocka_unit_test(a_material_with_no_definition_may_be_textured),
        cmocka_unit_test(finds_libraries_however_they_are_named),
    };
    return RUN_IN_FOLDER(tests);
}
