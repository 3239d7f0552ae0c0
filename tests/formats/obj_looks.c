/* What an OBJ and its libraries say of how its surfaces are drawn. */
#include "tests/formats/fixture.h"
#include "tests/formats/in_parts.h"

#include <stdio.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

/* Of the sRGB values 0.5 and 0.2, by the standard's formula. */
#define HALF 0.2140411
#define FIFTH 0.0331048

static const ov2_mesh *load_meshes(const char *text) {
    put_text("a.obj", text);
    for (size_t parts = 2; parts < 8; parts++) {
        assert_true(assert_same_in_parts("a.obj", parts).read);
    }
    return load("a.obj")->scene.meshes;
}

static const ov2_material *load_pair(const char *first, const char *second) {
    char text[1024];
    snprintf(text, sizeof text, "newmtl a\n%s\nnewmtl b\n%s\n", first, second);
    put_text("a.mtl", text);
    put_text("a.obj", "mtllib a.mtl\nusemtl a\nusemtl b\nusemtl undefined\n");
    return load("a.obj")->scene.materials;
}

TEST(normals_follow_their_own_indices_in_every_object) {
    const ov2_mesh *meshes = load_meshes(
        TRIANGLE "vn 1 0 0\nvn 0 1 0\nvn 0 0 1\no A\nf 1 2 3\nf 1//3 2//-3 3//3\nf 1 2 3\n"
                 "o B\n" TRIANGLE "vn -1 0 0\nvn 0 -1 0\nvn 0 0 -1 # a\nf 6//6 5//5 4//4\n");
    assert_corner_attribute(&meshes[0], &meshes[0].normals,
                            NUMBERS(NO_VECTOR, NO_VECTOR, NO_VECTOR, 0, 0, 1, 1, 0, 0, 0, 0, 1,
                                    NO_VECTOR, NO_VECTOR, NO_VECTOR));
    assert_corner_attribute(&meshes[1], &meshes[1].normals, NUMBERS(0, 0, -1, 0, -1, 0, -1, 0, 0));
}

TEST(a_flawed_normal_is_unknown_and_no_error) {
    const ov2_mesh *mesh = load_meshes(TRIANGLE "vn -1.#IND00 0 0\nvn 0 1\nvn nan nan nan\n"
                                                "vn 0,5 0 1\nvn\nvn 1e99 0 0\n"
                                                "f 1//1 2//2 3//3\nf 1//4 2//5 3//6\n");
    assert_corner_attribute(mesh, &mesh->normals,
                            NUMBERS(UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR,
                                    UNKNOWN_VECTOR, UNKNOWN_VECTOR));
}

TEST(smoothing_with_no_normals_is_unknown) {
    const ov2_mesh *mesh = load_meshes(TRIANGLE "s off\ns 0\nf 1 2 3\n");
    assert_int_equal(mesh->normals.values.count, 0);
    mesh = load_meshes(TRIANGLE "s 1\nf 1 2 3\n");
    assert_corner_attribute(mesh, &mesh->normals,
                            NUMBERS(UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR));
    mesh = load_meshes(TRIANGLE "vn 0 0 1\nf 1//1 2//1 3//1\ns 1\nf 1 2 3\n");
    assert_corner_attribute(
        mesh, &mesh->normals,
        NUMBERS(0, 0, 1, 0, 0, 1, 0, 0, 1, UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR));
}

TEST(colours_after_a_vertex_run_to_1_or_to_255) {
    const ov2_mesh *mesh = load_meshes(
        TRIANGLE "v 0 0 1 1 0.5 0\nv 1 0 1 0.5\nv 0 1 1 0 0 1 0.5\nv 1 1 1\nf 4 5 6 7\n");
    assert_corner_attribute(mesh, &mesh->colours, NUMBERS(1, HALF, 0, 1, 1, 1, 0, 0, 1, 1, 1, 1));
    mesh = load_meshes("v 0 0 0 255 51 0\nv 1 0 0 0 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_corner_attribute(mesh, &mesh->colours, NUMBERS(1, FIFTH, 0, 0, 0, 0, 1, 1, 1));
    assert_int_equal(load_meshes(TRIANGLE "f 1 2 3\n")->colours.values.count, 0);
}

/* ZBrush writes a mask and a colour for each vertex in comments. */
TEST(polypaint_is_not_taken_for_white) {
    const ov2_mesh *mesh =
        load_meshes(TRIANGLE "#MRGB ffff3300ff000000\n#MRGB 00ffffff\nf 1 2 3\n");
    assert_corner_attribute(mesh, &mesh->colours,
                            NUMBERS(UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR));
}

#define BLENDER(colour)                                                                        \
    "Ns 250.000000\r\nKa 1.000000 1.000000 1.000000\r\nKd " colour "\r\nKs 0.500000 0.500000 " \
    "0.500000\r\nKe 0.000000 0.000000 0.000000\r\nNi 1.450000\r\nd 1.000000\r\nillum 2\r\n"

TEST(materials_give_their_colour_if_it_is_plainly_stated) {
    const ov2_material *materials =
        load_pair(BLENDER("0.800000 0.100000 0.000000"), "\tkd .5 # grey");
    assert_true(materials[0].has_colour && materials[1].has_colour && !materials[2].has_colour);
    assert_numbers(materials[0].colour, NUMBERS(0.8, 0.1, 0));
    assert_numbers(materials[1].colour, NUMBERS(0.5, 0.5, 0.5));
    assert_false(materials[0].lists_all_textures);
    const char *const unclear[] = {"",           "Kd",
                                   "Kd 1 0",     "Kd 0,5 0 0",
                                   "Kd nan 0 0", "Kd spectral a.rfl",
                                   "Kd 1\nKd 0", "map_Kd a.png\nmap_Kd b.png"};
    for (size_t i = 0; i < COUNT_OF(unclear); i++) {
        assert_false(load_pair(unclear[i], "")->has_colour);
    }
}

TEST(finishes_are_equal_only_if_all_else_that_shows_is) {
    static const struct {
        const char *first, *second;
        bool alike;
    } cases[] = {{BLENDER("1 0 0"), BLENDER("0 0 1"), true},
                 {"Ns 10\nKs 1 1 1", "# shiny\nks 1.0 1.0 1.0\nNs 1e1\nKe 0 0 0\nd 1", true},
                 {"map_Kd a.png", "Kd 1 1 1\nmap_Kd b.png", true},
                 {"Ns 10", "Ns 20", false},
                 {"Ke 1 0 0", "Ke 0 1 0", false},
                 {"Ks 1 1 1", "Ka 1 1 1", false},
                 {"map_Ks a.png", "map_Ke a.png", false},
                 {"bump -bm 1 a.png", "bump -bm 2 a.png", false},
                 {"map_Kd a.png", "map_Kd -clamp on a.png", true},
                 {"Kd 0 0 0\nmap_Kd a.png", "Kd 1 1 1\nmap_Kd a.png", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ov2_material *pair = load_pair(cases[i].first, cases[i].second);
        if ((pair[0].finish == pair[1].finish) != cases[i].alike) {
            fail_msg("%s, and %s", cases[i].first, cases[i].second);
        }
    }
}

/* 3ds Max gives the colour's image as the ambient map too, and Maya a black Kd with a map. */
TEST(maps_give_their_images_and_transforms) {
    put_text("old wall.png", "a");
    const ov2_material *pair = load_pair(
        "\tKd 0 0 0\n\tmap_Ka C:\\maps\\old wall.png\n\tmap_Kd C:\\maps\\old wall.png",
        "map_Bump -bm 0.5 bumps.png\nmap_Kd -clamp on -o 0.5 0.25 0 -s 2 3 1 old wall.png");
    assert_true(pair[0].texture_count == 1 && pair[1].texture_count == 2);
    assert_numbers(pair[0].colour, NUMBERS(1, 1, 1));
    const ov2_texture *textures = pair[1].textures;
    assert_true(textures[0].role == OV2_TEXTURE_COLOUR && textures[1].role == OV2_TEXTURE_OTHER);
    assert_true(textures[0].wrap_v == OV2_WRAP_UNKNOWN && textures[1].wrap_v == OV2_WRAP_REPEAT);
    assert_true(!textures[0].tangent_space && textures[1].tangent_space);
    assert_int_equal(textures[0].image, pair[0].textures->image);
    assert_int_not_equal(textures[0].image, textures[1].image);
    assert_numbers(textures[0].transform->m, NUMBERS(2, 0, 0.5, 0, 3, 0.25));
}

/* Blender names the colour's image as map_d where its alpha is linked. */
TEST(only_a_mask_in_the_colours_own_image_can_prove_opaque) {
    const ov2_material *pair = load_pair("map_Kd a.png\nmap_d a.png", "map_Kd a.png\nmap_d b.png");
    assert_true(pair[0].see_through && pair[0].opaque_alpha == 1);
    assert_true(pair[1].see_through && pair[1].opaque_alpha == 0);
    assert_true(load_pair("map_Kd a.png\nmap_d a.png\nd 0.5", "")->opaque_alpha == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normals_follow_their_own_indices_in_every_object),
        cmocka_unit_test(a_flawed_normal_is_unknown_and_no_error),
        cmocka_unit_test(smoothing_with_no_normals_is_unknown),
        cmocka_unit_test(colours_after_a_vertex_run_to_1_or_to_255),
        cmocka_unit_test(polypaint_is_not_taken_for_white),
        cmocka_unit_test(materials_give_their_colour_if_it_is_plainly_stated),
        cmocka_unit_test(finishes_are_equal_only_if_all_else_that_shows_is),
        cmocka_unit_test(maps_give_their_images_and_transforms),
        cmocka_unit_test(only_a_mask_in_the_colours_own_image_can_prove_opaque),
    };
    return RUN_IN_FOLDER(tests);
}
