#include "tests/formats/gltf_fixture.h"

#include <stdio.h>

TEST(gltf_blending_cutouts_and_glass_are_see_through) {
    begin_gltf();
    const ov2_material *materials =
        load_gltf("'materials':[{},{'alphaMode':'OPAQUE'},"
                  "{'extensions':{'KHR_materials_transmission':{}}},"
                  "{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.25]}},"
                  "{'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.25]}},"
                  "{'extensions':{'KHR_materials_transmission':{'transmissionFactor':0.5}}}]")
            ->scene.materials;
    for (int i = 0; i < 6; i++) {
        assert_int_equal(materials[i].see_through, i >= 3);
    }
}

TEST(mtl_dissolve_comes_before_transparency) {
    static const struct {
        const char *statements;
        bool see_through;
    } cases[] = {{"", false},     {"d 1.0", false}, {"Tr 0", false},       {"Tr 1\nd 1", false},
                 {"d 0.5", true}, {"Tr 0.5", true}, {"d -halo 0.5", true}, {"d 1\nmap_d a", true}};
    put_text("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nf 1 1 1\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[100];
        snprintf(text, sizeof text, "newmtl m\n%s\nnewmtl other\nd 0\n", cases[i].statements);
        put_text("a.mtl", text);
        assert_int_equal(load("a.obj")->scene.materials[0].see_through, cases[i].see_through);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltf_blending_cutouts_and_glass_are_see_through),
        cmocka_unit_test(mtl_dissolve_comes_before_transparency),
    };
    return RUN_IN_FOLDER(tests);
}
