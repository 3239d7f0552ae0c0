/* Whichever optional libraries the build has, a file that needs one gets a true answer. */
#include "tests/formats/gltf_fixture.h"

#define DRACO \
    "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'POSITION':0}}}"
#define MESHOPT_VIEW(buffer)                                                         \
    "'bufferViews':[{'buffer':" #buffer                                              \
    ",'byteLength':36,'extensions':{'EXT_meshopt_compression':"                      \
    "{'buffer':0,'byteLength':36,'byteStride':12,'count':3,'mode':'ATTRIBUTES'}}}]," \
    "'buffers':[{'uri':'model.bin','byteLength':36},{'byteLength':36}]," TRIANGLE_MESH

TEST(assimp_refuses_or_is_named) {
    put_text("a.dae", "not XML");
    assert_unreadable("a.dae", OV2_HAS_ASSIMP ? "Assimp cannot read it" : "lacks Assimp");
    assert_true(ov2_is_model_name("a.dae"));
}

TEST(draco_refuses_or_is_named) {
    begin_gltf();
    assert_gltf_fails("'accessors':[{'componentType':5126,'type':'VEC3','count':3}]," MESH(
                          "{'attributes':{'POSITION':0}," DRACO "}"),
                      OV2_HAS_DRACO ? "KHR_draco_mesh_compression: Draco cannot decode it"
                                    : "lacks Draco");
}

TEST(meshopt_refuses_or_is_named) {
    begin_gltf();
    assert_gltf_fails(MESHOPT_VIEW(1),
                      OV2_HAS_MESHOPT ? "compressed data is damaged" : "lacks meshoptimizer");
}

TEST(a_fallback_serves_where_decoding_does_not) {
    begin_gltf();
    assert_placed(load_gltf(MESHOPT_VIEW(0)), 0, 2, 0, 0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(assimp_refuses_or_is_named),
        cmocka_unit_test(draco_refuses_or_is_named),
        cmocka_unit_test(meshopt_refuses_or_is_named),
        cmocka_unit_test(a_fallback_serves_where_decoding_does_not),
    };
    return RUN_IN_FOLDER(tests);
}
