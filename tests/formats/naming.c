#include "tests/formats/gltf_fixture.h"

#include <stdio.h>
#include <string.h>

#define NAMED_MESH(name) "{'name':'" name "','primitives':[{'attributes':{'POSITION':0}}]}"
#define THREE_MESHES "'meshes':[" NAMED_MESH("a") "," NAMED_MESH("b") "," NAMED_MESH("c") "],"

/* An OBJ with an object for each word. */
static const ov2_model *load_objects(const char *names) {
    char text[1024] = "v 0 0 0\n", name[64];
    for (int used; sscanf(names, "%63s%n", name, &used) == 1; names += used) {
        snprintf(strchr(text, '\0'), sizeof text - strlen(text), "o %s\nf 1 1 1\n", name);
    }
    put_text("a.obj", text);
    return load("a.obj");
}

/* Objects are lettered as they first come: "a0 a1 -" is two levels, then something always drawn. */
static void assert_variants(const ov2_model *loaded, bool of_meshes, const char *expected) {
    char text[128] = "", letters[64] = {0}, next = 'a';
    const ov2_scene *scene = &loaded->scene;
    for (size_t i = 0; i < (of_meshes ? scene->mesh_count : scene->instance_count); i++) {
        ov2_variant variant = of_meshes ? scene->meshes[i].variant : scene->instances[i].variant;
        if (variant.object && !letters[variant.object]) {
            letters[variant.object] = next++;
        }
        snprintf(strchr(text, '\0'), 16, variant.object ? " %c%u" : " -", letters[variant.object],
                 variant.level);
    }
    assert_string_equal(text + 1, expected);
}

/* An x for each one that is excluded: the meshes, a space, then the instances. */
static void assert_excluded(const ov2_model *loaded, const char *expected) {
    char text[64] = "", *end = text;
    for (size_t i = 0; i < loaded->scene.mesh_count; i++) {
        *end++ = loaded->scene.meshes[i].excluded ? 'x' : '.';
    }
    *end++ = ' ';
    for (size_t i = 0; i < loaded->scene.instance_count; i++) {
        *end++ = loaded->scene.instances[i].excluded ? 'x' : '.';
    }
    assert_string_equal(text, expected);
}

TEST(levels_share_the_name_before_their_suffix) {
    const ov2_model *loaded = load_objects("Rock_LOD0 rock_lod1.001 Tree_LOD0 Tree_LOD12 Lone_LOD1 "
                                           "RockLOD2 Rock_LOD Rock_LOD2_top");
    assert_variants(loaded, true, "a0 a1 b0 b12 - - - -");
    assert_variants(loaded, false, "a0 a1 b0 b12 - - - -");
    assert_int_equal(loaded->objects_with_levels, 2);
}

TEST(a_level_reaches_down_to_the_meshes_under_it) {
    begin_gltf();
    const ov2_model *loaded = load_gltf(
        THREE_MESHES "'nodes':[{'mesh':0,'name':'Wheel_LOD0'},{'mesh':1,'name':'Wheel_LOD1'},"
                     "{'mesh':2},{'children':[2]},{'name':'Car_LOD0','children':[0]},"
                     "{'name':'Car_LOD1','children':[1,3]}]");
    assert_variants(loaded, false, "a0 a1 a1");
    assert_variants(loaded, true, "a0 a1 a1");
    assert_int_equal(loaded->objects_with_levels, 1);
}

TEST(a_root_named_after_its_first_level_hides_no_other) {
    begin_gltf();
    assert_variants(load_gltf(THREE_MESHES
                              "'nodes':[{'name':'T_LOD0','children':[1,2]},"
                              "{'mesh':0,'name':'T_LOD0'},{'mesh':1,'name':'T_LOD1'}]"),
                    true, "a0 a1 -");
}

TEST(bare_levels_belong_to_their_parent) {
    begin_gltf();
    const ov2_model *loaded =
        load_gltf(THREE_MESHES "'nodes':[{'children':[2,3]},{'children':[4,5]},"
                               "{'mesh':0,'name':'LOD0'},{'mesh':1,'name':'LOD1'},"
                               "{'mesh':2,'name':'LOD0'},{'mesh':2,'name':'LOD1'}]");
    assert_variants(loaded, false, "a0 a1 b0 b1");
}

TEST(a_mesh_that_is_also_placed_plainly_is_always_drawn) {
    begin_gltf();
    const ov2_model *loaded = load_gltf(THREE_MESHES "'nodes':[{'mesh':0,'name':'T_LOD0'},"
                                                     "{'mesh':1,'name':'T_LOD1'},{'mesh':1}]");
    assert_variants(loaded, false, "a0 a1 -");
    assert_variants(loaded, true, "a0 - -");
}

TEST(collision_names_are_left_out) {
    const ov2_model *loaded = load_objects("UCX_a UBX_a USP_a UCP_a a-colonly a_ConvColOnly.002 "
                                           "a-col usp_pistol aUCX_ colonly protocolonly");
    assert_excluded(loaded, "xxxxxx..... xxxxxx.....");
    assert_int_equal(loaded->omission_count, 6);
    assert_string_equal(loaded->omissions[4].name, "a-colonly");
    assert_int_equal(loaded->omissions[4].reason, OMITTED_COLLISION);
}

static void put_house(void) {
    begin_gltf();
    put_gltf(THREE_MESHES "'nodes':[{'mesh':0,'name':'UCX_Wall','children':[1]},"
                          "{'mesh':1,'name':'Door [old]'},{'mesh':1,'name':'UCX_Door'},"
                          "{'name':'House','children':[0]}]");
}

TEST(a_mesh_is_excluded_when_all_its_placements_are) {
    put_house();
    assert_excluded(load(GLTF_PATH), "x.. x.x");
}

static const ov2_model *load_house(const char *include, const char *exclude) {
    put_house();
    return load_with(GLTF_PATH, &(ov2_model_options){.include = &include,
                                                     .include_count = include != NULL,
                                                     .exclude = &exclude,
                                                     .exclude_count = exclude != NULL});
}

TEST(patterns_match_meshes_nodes_and_the_nodes_above) {
    assert_excluded(load_house(NULL, "Ho*"), "xx. xxx");
    assert_excluded(load_house(NULL, "c"), "x.x x.x");
    assert_excluded(load_house(NULL, "Door [old]"), "xx. xxx");
    assert_excluded(load_house("House", NULL), "..x ..x");
    const ov2_model *loaded = load_house("*", "Door*");
    assert_excluded(loaded, "... .x.");
    assert_int_equal(loaded->omission_count, 1);
    assert_string_equal(loaded->omissions[0].name, "Door [old]");
    assert_int_equal(loaded->omissions[0].reason, OMITTED_BY_PATTERN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_share_the_name_before_their_suffix),
        cmocka_unit_test(a_level_reaches_down_to_the_meshes_under_it),
        cmocka_unit_test(a_root_named_after_its_first_level_hides_no_other),
        cmocka_unit_test(bare_levels_belong_to_their_parent),
        cmocka_unit_test(a_mesh_that_is_also_placed_plainly_is_always_drawn),
        cmocka_unit_test(collision_names_are_left_out),
        cmocka_unit_test(a_mesh_is_excluded_when_all_its_placements_are),
        cmocka_unit_test(patterns_match_meshes_nodes_and_the_nodes_above),
    };
    return RUN_IN_FOLDER(tests);
}
