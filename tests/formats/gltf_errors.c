#include "tests/formats/gltf_fixture.h"

#define POSITIONS(members) TRIANGLE_MESH ",'accessors':[{'type':'VEC3'," members "}]"
#define FLOATS "'componentType':5126,"
#define VIEW(members) TRIANGLE_MESH ",'bufferViews':[{" members "}]"
#define PRIMITIVE(members) MESH("{'attributes':{'POSITION':0}," members "}")
#define DRACO PRIMITIVE("'extensions':{'KHR_draco_mesh_compression':{}}")

TEST(refuses_wrong_json_types) {
    const bad_input inputs[] = {
        {"'meshes':{}", "meshes: expected an array"},
        {"'meshes':[3]", "meshes[0]: expected an object"},
        {"'meshes':[{}]", "meshes[0].primitives: missing"},
        {"'materials':[{'name':3}]", "materials[0].name: expected a string"},
        {"'materials':[{'doubleSided':1}]", "materials[0].doubleSided: expected true or false"},
        {"'nodes':[{'scale':[1,'2',3]}]", "nodes[0].scale[1]: expected a number"},
        {"'nodes':[{'scale':[1,2]}]", "nodes[0].scale: expected 3 numbers, found 2"},
        {"'extensionsRequired':[1]", "extensionsRequired[0]: expected a string"},
        {MESH("{}"), "meshes[0].primitives[0].attributes: missing"},
        {PRIMITIVE("'indices':'0'"), "meshes[0].primitives[0].indices: expected a whole number"},
        {PRIMITIVE("'indices':-1"), "indices: expected a whole number"},
        {PRIMITIVE("'indices':0.5"), "indices: expected a whole number"},
        {PRIMITIVE("'indices':1e30"), "indices: expected a smaller number"}};
    begin_gltf();
    assert_each_gltf_fails(inputs, COUNT_OF(inputs));
}

TEST(refuses_broken_accessors) {
    const bad_input inputs[] = {
        {POSITIONS(FLOATS "'bufferView':0"), "accessors[0].count: missing"},
        {POSITIONS(FLOATS "'bufferView':1,'count':3"), "bufferViews[1] does not exist"},
        {POSITIONS(FLOATS "'bufferView':0,'count':6"), "accessors[0]: runs past the end"},
        {POSITIONS(FLOATS "'bufferView':0,'count':3,'byteOffset':4"), "accessors[0]: runs past"},
        {POSITIONS(FLOATS "'count':3,'normalized':true"), "accessors[0]: only 8-bit and 16-bit"},
        {POSITIONS(FLOATS "'count':3,'sparse':{'count':1}"), "sparse.indices.componentType"},
        {POSITIONS("'componentType':5124,'count':3"), "accessors[0]: componentType 5124"},
        {VIEW("'buffer':0,'byteLength':40"), "bufferViews[0]: runs past the end of buffers[0]"},
        {VIEW("'buffer':0,'byteLength':36,'byteStride':8"), "exceed the byteStride of 8"},
        {VIEW("'buffer':0,'byteLength':36,'byteStride':16"), "accessors[0]: runs past the end"},
        {VIEW("'byteLength':36"), "bufferViews[0].buffer: missing"},
        {TRIANGLE_MESH ",'buffers':[{'byteLength':36}]", "buffers[0]: it has no uri"}};
    begin_gltf();
    assert_each_gltf_fails(inputs, COUNT_OF(inputs));
}

TEST(refuses_broken_primitives) {
    const bad_input inputs[] = {
        {PRIMITIVE("'indices':1"), "meshes[0].primitives[0].indices: index 3 is out of range"},
        {PRIMITIVE("'indices':3"), "accessors[3]: indices must be unsigned"},
        {PRIMITIVE("'indices':0"), "indices: accessors[0] must have type SCALAR"},
        {PRIMITIVE("'indices':9"), "indices: accessors[9] does not exist"},
        {PRIMITIVE("'mode':7"), "mode 7"},
        {MESH("{'attributes':{'POSITION':4}}"), "accessors[4]: element 1 is NaN or infinite"},
        {MESH("{'attributes':{'POSITION':0,'TEXCOORD_0':5}}"), "has 1 elements, and must have 3"},
        {MESH("{'attributes':{'POSITION':0,'TEXCOORD_32':5}}"), "TEXCOORD_32 is not one of"},
        {MESH("{'attributes':{'POSITION':0,'TEXCOORD_01':5}}"), "TEXCOORD_01 is not one of"}};
    begin_gltf();
    add_accessor("SCALAR", UINT8, NUMBERS(0, 1, 3));
    add_accessor("SCALAR", UINT8, NUMBERS(0, 1));
    add_accessor("SCALAR", FLOAT, NUMBERS(0, 1, 2));
    add_accessor("VEC3", FLOAT, NUMBERS(0, 0, 0, 0, NAN, 0, 0, 0, 0));
    add_accessor("VEC2", FLOAT, NUMBERS(0, 0));
    assert_each_gltf_fails(inputs, COUNT_OF(inputs));
}

TEST(refuses_broken_hierarchies) {
    const bad_input inputs[] = {
        {"'nodes':[{'children':[0]}]", "nodes[0]: is its own ancestor"},
        {"'nodes':[{'children':[1]},{'children':[0]}],'scenes':[{'nodes':[0]}]", "cycle"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "nodes[1].children[0]: nodes[2] is"},
        {"'nodes':[{'children':[1]}]", "nodes[0].children[0]: nodes[1] does not exist"},
        {"'scenes':[{'nodes':[0]}]", "scenes[0].nodes[0]: nodes[0] does not exist"},
        {"'scene':0", "scene: scenes[0] does not exist"},
        {"'nodes':[{'mesh':0}]", "nodes[0].mesh: meshes[0] does not exist"},
        {"'nodes':[{'matrix':[1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1]}]", "nodes[0]: the last row"},
        {"'nodes':[{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1],'scale':[2,2,2]}]", "has both"},
        {"'nodes':[{'scale':[1e200,1,1],'children':[1]},{'scale':[1e200,1,1]}]", "overflows"}};
    begin_gltf();
    assert_each_gltf_fails(inputs, COUNT_OF(inputs));
}

TEST(a_small_file_cannot_ask_for_gigabytes) {
    const bad_input inputs[] = {
        {POSITIONS(FLOATS "'count':300000000"), "meshes[0]: too much geometry for the size"},
        {POSITIONS(FLOATS "'count':300000000000"), "32 bits"},
        {TRIANGLE_MESH ",'accessors':[{" FLOATS "'type':'VEC3','count':3},{'count':100000000}],"
                       "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"
                       "{'attributes':{'_ID':1}}}}]",
         "nodes: too much geometry for the size"}};
    begin_gltf();
    assert_each_gltf_fails(inputs, COUNT_OF(inputs));
}

TEST(refuses_extensions_that_hide_geometry) {
    const bad_input inputs[] = {
        {"'extensionsRequired':['EXT_texture_webp','X_bend']", "[1]: X_bend is not supported"},
        {"'extensionsRequired':['KHR_texture_transform_2']", "transform_2 is not supported"}};
    begin_gltf();
    assert_each_gltf_fails(inputs, COUNT_OF(inputs));
}

TEST(accepts_harmless_extensions_and_fallbacks) {
    begin_gltf();
    const ov2_model *loaded =
        load_gltf(DRACO ",'extensionsUsed':['X_bend'],'extensionsRequired':['KHR_materials_unlit',"
                        "'KHR_lights_punctual','KHR_texture_basisu','KHR_texture_transform']");
    assert_placed(loaded, 0, 2, 0, 0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_wrong_json_types),
        cmocka_unit_test(refuses_broken_accessors),
        cmocka_unit_test(refuses_broken_primitives),
        cmocka_unit_test(refuses_broken_hierarchies),
        cmocka_unit_test(a_small_file_cannot_ask_for_gigabytes),
        cmocka_unit_test(refuses_extensions_that_hide_geometry),
        cmocka_unit_test(accepts_harmless_extensions_and_fallbacks),
    };
    return RUN_IN_FOLDER(tests);
}
