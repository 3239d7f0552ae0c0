/* Morph targets and skins. */
#include "tests/formats/gltf_fixture.h"

#define MORPHED(members)                                                 \
    "'meshes':[{" members "'primitives':[{'attributes':{'POSITION':0}}," \
    "{'attributes':{'POSITION':0},'targets':[{'POSITION':0},{'POSITION':1}]}]}]"

#define INFLUENCED "'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2"
#define SKINNED MESH("{" INFLUENCED "}}")
#define SKIN "'skins':[{'joints':[1,2]}]"

/* Joint 0 is 10 up the z axis, and its child, joint 1, is 20 further. */
#define RIG(members)                                                                     \
    ",'nodes':[{'mesh':0,'skin':0," members "},{'translation':[0,0,10],'children':[2]}," \
    "{'translation':[0,0,20]}]"
#define MOVED_RIG RIG("'translation':[100,0,0]")

static void begin_morphs(void) {
    begin_gltf();
    add_accessor("VEC3", FLOAT, NUMBERS(0, 0, 8, 0, 0, 0, 0, 0, 0));
}

/* Vertex 0 follows joint 0, vertex 1 joint 1, and vertex 2 both. */
static void begin_skin(void) {
    begin_gltf();
    add_accessor("VEC4", UINT8, NUMBERS(0, 99, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0));
    add_accessor("VEC4", FLOAT, NUMBERS(1, 0, 0, 0, 0, 0, 0, 1, 0.75, 0.25, 0, 0));
}

TEST(a_node_morphs_by_its_own_weights_or_else_the_meshs) {
    begin_morphs();
    const ov2_model *loaded =
        load_gltf(MORPHED("'weights':[1,0.5],") ",'nodes':[{'mesh':0},"
                                                "{'mesh':0,'weights':[0,-1],'scale':[2,2,2]},"
                                                "{'mesh':0,'weights':[0,0]}]");
    assert_placed(loaded, 0, 0, 1, 0, 0);
    assert_placed(loaded, 0, 3, 2, 0, 4);
    assert_placed(loaded, 1, 3, 2, 0, -16);
    assert_placed(loaded, 2, 3, 1, 0, 0);
}

TEST(a_mesh_with_no_node_morphs_too) {
    begin_morphs();
    assert_placed(load_gltf(MORPHED("'weights':[0,1],")), 0, 3, 1, 0, 8);
    assert_null(load_gltf(MORPHED(""))->scene.instances[0].positions.data);
}

TEST(uvs_morph_in_the_units_of_their_divisor) {
    begin_gltf();
    add_accessor("VEC2", UINT8 + NORMALIZED, NUMBERS(0, 0, 10, 0, 0, 10));
    add_accessor("VEC2", FLOAT, NUMBERS(0, 0, 2, 0, 0, -1));
    const ov2_model *loaded =
        load_gltf("'meshes':[{'weights':[0.5],'primitives':[{'attributes':{'POSITION':0,"
                  "'TEXCOORD_0':1},'targets':[{'TEXCOORD_0':2}]}]}]");
    assert_corner_uvs(loaded->scene.meshes, 0, NUMBERS(0, 0, 265, 0, 0, -117.5));
}

TEST(weights_must_match_the_targets) {
    begin_morphs();
    assert_gltf_fails(MORPHED("'weights':[1],"), "meshes[0].weights: expected 2 numbers, found 1");
    assert_gltf_fails(MESH("{'attributes':{},'targets':[{}]},{'attributes':{},'targets':[{},{}]}"),
                      "meshes[0].primitives[1].targets: has 2 targets");
}

TEST(joints_place_a_skin_and_its_node_does_not) {
    begin_skin();
    const ov2_model *loaded = load_gltf(SKINNED "," SKIN MOVED_RIG);
    assert_placed(loaded, 0, 0, 1, 0, 10);
    assert_placed(loaded, 0, 1, 0, 1, 30);
    assert_placed(loaded, 0, 2, 0, 0, 16);
}

TEST(morphs_come_first_then_inverse_binds_then_joints) {
    begin_skin();
    add_accessor("MAT4", FLOAT,
                 NUMBERS(3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 3, 0, 0, 5, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0,
                         0, 1, 0, 0, 0, -30, 1));
    const ov2_model *loaded = load_gltf(
        MESH("{" INFLUENCED
             "},'targets':[{'POSITION':0}]}") ",'skins':[{'joints':[1,2],"
                                              "'inverseBindMatrices':3}]" RIG("'weights':[1]"));
    assert_placed(loaded, 0, 0, 6, 5, 10);
    assert_placed(loaded, 0, 1, 0, 2, 0);
}

TEST(every_set_of_influences_counts_and_weights_are_normalised) {
    begin_skin();
    add_accessor("VEC4", UINT16, NUMBERS(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    add_accessor("VEC4", UINT8 + NORMALIZED, NUMBERS(255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    assert_placed(
        load_gltf(MESH("{" INFLUENCED ",'JOINTS_1':3,'WEIGHTS_1':4}}") "," SKIN MOVED_RIG), 0, 0, 1,
        0, 20);
}

TEST(a_primitive_without_joints_follows_its_node) {
    begin_skin();
    assert_placed(load_gltf(TRIANGLE_MESH "," SKIN MOVED_RIG), 0, 0, 101, 0, 0);
}

TEST(a_mirroring_node_turns_the_winding_of_its_skin) {
    begin_skin();
    const ov2_model *loaded = load_gltf(SKINNED "," SKIN RIG("'scale':[1,-1,1]"));
    const double *m = loaded->scene.instances[0].transform;
    assert_true(m[0] * m[5] * m[10] < 0);
    assert_placed(loaded, 0, 0, 1, 0, 10);
}

TEST(refuses_broken_skins) {
    const bad_input inputs[] = {
        {SKINNED MOVED_RIG, "nodes[0].skin: skins[0] does not exist"},
        {SKINNED ",'skins':[{}]" MOVED_RIG, "skins[0].joints: missing"},
        {SKINNED ",'skins':[{'joints':[3]}]" MOVED_RIG, "skins[0].joints[0]: nodes[3] does not"},
        {SKINNED ",'skins':[{'joints':[1]}]" MOVED_RIG, "accessors[1]: element 1 names joint 1"},
        {SKINNED ",'skins':[{'joints':[1,2],'inverseBindMatrices':3}]" MOVED_RIG,
         "skins[0]: has 2 joints and only 1"},
        {SKINNED ",'skins':[{'joints':[1],'inverseBindMatrices':3}]" MOVED_RIG,
         "accessors[3]: the last row of matrix 0"},
        {MESH("{" INFLUENCED ",'WEIGHTS_1':2}}") "," SKIN MOVED_RIG, "JOINTS_1: missing"},
        {SKINNED
         "," SKIN RIG("'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0}}}"),
         "nodes[0]: a skin together with EXT_mesh_gpu_instancing"}};
    begin_skin();
    add_accessor("MAT4", FLOAT, (const double[16]){0}, 16);
    assert_each_gltf_fails(inputs, COUNT_OF(inputs));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_node_morphs_by_its_own_weights_or_else_the_meshs),
        cmocka_unit_test(a_mesh_with_no_node_morphs_too),
        cmocka_unit_test(uvs_morph_in_the_units_of_their_divisor),
        cmocka_unit_test(weights_must_match_the_targets),
        cmocka_unit_test(joints_place_a_skin_and_its_node_does_not),
        cmocka_unit_test(morphs_come_first_then_inverse_binds_then_joints),
        cmocka_unit_test(every_set_of_influences_counts_and_weights_are_normalised),
        cmocka_unit_test(a_primitive_without_joints_follows_its_node),
        cmocka_unit_test(a_mirroring_node_turns_the_winding_of_its_skin),
        cmocka_unit_test(refuses_broken_skins),
    };
    return RUN_IN_FOLDER(tests);
}
