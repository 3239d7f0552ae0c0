/* Scenes, node transforms and instancing. */
#include "tests/formats/gltf_fixture.h"

#include <stdio.h>
#include <stdlib.h>

#define NAMED_NODES \
    TRIANGLE_MESH ",'nodes':[{'mesh':0,'name':'a'},{'children':[2]},{'mesh':0,'name':'b'}]"
#define COPIES(attributes) \
    "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{" attributes "}}}"

static void assert_only_instance(const char *members, const char *name) {
    const ov2_model *loaded = load_gltf(members);
    assert_int_equal(loaded->scene.instance_count, 1);
    assert_string_equal(instance_name(loaded, 0), name);
}

TEST(places_the_default_scene_or_else_the_first) {
    begin_gltf();
    assert_only_instance(NAMED_NODES ",'scenes':[{'nodes':[0]},{'nodes':[1]}],'scene':1", "b");
    assert_only_instance(NAMED_NODES ",'scenes':[{'nodes':[0]},{'nodes':[1]}]", "a");
}

TEST(without_scenes_places_the_nodes_or_else_the_meshes) {
    begin_gltf();
    assert_int_equal(load_gltf(NAMED_NODES)->scene.instance_count, 2);
    const ov2_model *loaded = load_gltf(TRIANGLE_MESH);
    assert_int_equal(loaded->scene.instance_count, 1);
    assert_null(instance_name(loaded, 0));
    assert_placed(loaded, 0, 1, 0, 1, 0);
}

TEST(an_empty_scene_places_nothing) {
    begin_gltf();
    const ov2_model *loaded = load_gltf(NAMED_NODES ",'scenes':[{}]");
    assert_int_equal(loaded->scene.instance_count, 0);
    assert_non_null(loaded->scene.instances);
}

TEST(a_node_scales_then_turns_then_moves) {
    begin_gltf();
    const ov2_model *loaded = load_gltf(
        TRIANGLE_MESH ",'nodes':[{'mesh':0,'translation':[10,20,30],'scale':[2,3,-4],'rotation':"
                      "[0,0,0.7071068,0.7071068]},{'mesh':0,'rotation':[0.5,0.5,0.5,0.5]}]");
    assert_numbers(loaded->scene.instances[0].transform,
                   NUMBERS(0, -3, 0, 10, 2, 0, 0, 20, 0, 0, -4, 30));
    assert_numbers(loaded->scene.instances[1].transform,
                   NUMBERS(0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0));
}

TEST(a_parent_applies_after_its_child_in_double_and_in_metres) {
    begin_gltf();
    put_gltf(TRIANGLE_MESH ",'nodes':[{'mesh':0,'translation':[0.1,0,0]},{'children':[0],"
                           "'matrix':[0,2,0,0, -1,0,0,0, 0,0,1,0, 16777217,6,7,1]}]");
    assert_placed(load_in_units(GLTF_PATH, 0.01), 0, 0, 16777217, 8.2, 7);
}

TEST(a_chain_of_nodes_may_be_very_long) {
    const int depth = 100000;
    char *members;
    size_t size;
    FILE *stream = open_memstream(&members, &size);
    fputs(TRIANGLE_MESH ",'nodes':[{'mesh':0}", stream);
    for (int i = 0; i < depth; i++) {
        fprintf(stream, ",{'children':[%d],'translation':[1,0,0]}", i);
    }
    fputs("]", stream);
    fclose(stream);
    begin_gltf();
    assert_placed(load_gltf(members), 0, 1, depth, 1, 0);
    free(members);
}

TEST(gpu_instances_apply_before_their_node_and_not_to_its_children) {
    begin_gltf();
    add_accessor("VEC3", FLOAT, NUMBERS(0, 0, 1, 0, 0, 2));
    add_accessor("VEC4", INT16 + NORMALIZED, NUMBERS(0, 0, 0, 32767, 0, 0, 23170, 23170));
    add_accessor("VEC3", FLOAT, NUMBERS(1, 1, 1, 3, 1, 1));
    const ov2_model *loaded =
        load_gltf(TRIANGLE_MESH
                  ",'nodes':[{'mesh':0,'name':'trees','scale':[10,10,10],'children':[1]," COPIES(
                      "'TRANSLATION':1,'ROTATION':2,'SCALE':3") "},{'mesh':0}]");
    assert_int_equal(loaded->scene.instance_count, 3);
    assert_string_equal(instance_name(loaded, 1), "trees");
    assert_placed(loaded, 0, 0, 10, 0, 10);
    assert_placed(loaded, 1, 0, 0, 30, 20);
    assert_placed(loaded, 2, 0, 10, 0, 0);
}

TEST(any_attribute_counts_the_gpu_instances) {
    begin_gltf();
    add_accessor("SCALAR", UINT8, NUMBERS(7, 8));
    const ov2_model *loaded =
        load_gltf(TRIANGLE_MESH ",'nodes':[{'mesh':0," COPIES("'_ID':1") "}]");
    assert_int_equal(loaded->scene.instance_count, 2);
    assert_gltf_fails(TRIANGLE_MESH ",'nodes':[{'mesh':0," COPIES("'_ID':1,'SCALE':0") "}]",
                      "attributes.SCALE: accessors[0] has 3 elements, and must have 2");
}

#define VISIBLE(value) "'extensions':{'KHR_node_visibility':{" value "}}"

TEST(a_hidden_node_hides_all_below_it) {
    begin_gltf();
    assert_only_instance(
        TRIANGLE_MESH
        ",'extensionsRequired':['KHR_node_visibility'],'nodes':["
        "{'mesh':0,'children':[1]," VISIBLE(
            "'visible':false") "},"
                               "{'mesh':0," VISIBLE(
                                   "'visible':true") "},"
                                                     "{'mesh':0,'name':'a'," VISIBLE("") "}]",
        "a");
}

TEST(a_scene_may_be_chosen_and_the_others_are_counted) {
    begin_gltf();
    assert_int_equal(load_gltf(TRIANGLE_MESH)->other_scenes, 0);
    put_gltf(TRIANGLE_MESH ",'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]},{}],"
                           "'nodes':[{'mesh':0,'name':'a'},{'mesh':0,'name':'b'}]");
    const ov2_model *loaded = load(GLTF_PATH);
    assert_string_equal(instance_name(loaded, 0), "b");
    assert_int_equal(loaded->other_scenes, 2);
    ov2_model_options options = {.size = sizeof options, .has_scene = true};
    loaded = load_with(GLTF_PATH, &options);
    assert_int_equal(loaded->scene.instance_count, 1);
    assert_string_equal(instance_name(loaded, 0), "a");
    put_text("a.obj", "v 0 0 0\nf 1 1 1\n");
    assert_int_equal(load_with("a.obj", &options)->scene.instance_count, 1);

    ov2_model *refused;
    read_error error;
    options.scene = 3;
    assert_int_not_equal(ov2_model_read(GLTF_PATH, &options, &refused, &error), OV2_OK);
    assert_string_equal(error.message, "there is no scene 3: the last is scene 2");
    assert_int_not_equal(ov2_model_read("a.obj", &options, &refused, &error), OV2_OK);
    assert_string_equal(error.message, "there is no scene 3: only glTF has more than scene 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_the_default_scene_or_else_the_first),
        cmocka_unit_test(without_scenes_places_the_nodes_or_else_the_meshes),
        cmocka_unit_test(an_empty_scene_places_nothing),
        cmocka_unit_test(a_node_scales_then_turns_then_moves),
        cmocka_unit_test(a_parent_applies_after_its_child_in_double_and_in_metres),
        cmocka_unit_test(a_chain_of_nodes_may_be_very_long),
        cmocka_unit_test(gpu_instances_apply_before_their_node_and_not_to_its_children),
        cmocka_unit_test(any_attribute_counts_the_gpu_instances),
        cmocka_unit_test(a_hidden_node_hides_all_below_it),
        cmocka_unit_test(a_scene_may_be_chosen_and_the_others_are_counted),
    };
    return RUN_IN_FOLDER(tests);
}
