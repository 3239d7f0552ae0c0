#include "tests/formats/gltf_fixture.h"

#include "tests/formats/draco_encoder.h"

#include <stdio.h>

/* The UVs span 1 from (-2, 0.5), so with four bits a step is 1/15. The accessors' counts are wrong,
 * as some exporters' are. */
static void put_compressed(const char *ids, size_t missing, int position_bits) {
    char stream[1024], json[2048];
    size_t size =
        draco_encode_triangle((float[]){1, 2, 3, 4, 5, 6, 7, 8, 10},
                              (float[]){-2, 0.5f, -1, 0.7f, -1.6f, 1.5f}, position_bits, stream);
    snprintf(json, sizeof json,
             "{" ASSET ",'extensionsRequired':['KHR_draco_mesh_compression'],"
             "'buffers':[{'uri':'model.bin','byteLength':%zu}],'bufferViews':[{'buffer':0,'"
             "byteLength':%zu}],"
             "'accessors':[{'componentType':5126,'type':'VEC3','count':4},{'componentType':5126,'"
             "type':'VEC2','count':4},"
             "{'componentType':5123,'normalized':true,'type':'VEC2','count':3},{'componentType':"
             "5123,'type':'SCALAR','count':3}],"
             "'meshes':[{'primitives':[]},{'primitives':[{'attributes':{}},"
             "{'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2,'NORMAL':0,'COLOR_0':0},'"
             "indices':3,"
             "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{%s}}}}]}]}",
             size, size - missing, ids);
    put_json(GLTF_PATH, json);
    put_bytes("model.bin", stream, size);
}

#define ALL_IDS "'POSITION':7,'TEXCOORD_0':5,'TEXCOORD_1':3"

TEST(quantised_uvs_are_not_rounded) {
    put_compressed(ALL_IDS, 0, 0);
    const ov2_mesh *mesh = &load(GLTF_PATH)->scene.meshes[1];
    assert_corner_positions(mesh, NUMBERS(1, 2, 3, 4, 5, 6, 7, 8, 10));
    assert_int_equal(mesh->uv_sets[0].divisor, 15);
    assert_corner_uvs(mesh, 0, NUMBERS(-30, 7.5, -15, 10.5, -24, 22.5));
    assert_int_equal(mesh->uv_sets[1].divisor, 65535);
    assert_corner_uvs(mesh, 1, NUMBERS(1, 2, 3, 4, 5, 6));
}

TEST(refuses_what_does_not_match_the_stream) {
    const bad_input inputs[] = {
        {ALL_IDS ",'POSITION':1", "meshes[1].primitives[1].extensions.KHR_draco_mesh_compression: "
                                  "the compressed data has no attribute 1"},
        {ALL_IDS ",'POSITION':5", "POSITION: its compressed data is not of type VEC3"},
        {"'POSITION':7,'TEXCOORD_0':5", "TEXCOORD_1 is neither in the compressed data nor"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        put_compressed(inputs[i].text, 0, 0);
        assert_unreadable(GLTF_PATH, inputs[i].fragment);
    }
    put_compressed(ALL_IDS, 20, 0);
    assert_unreadable(GLTF_PATH, "Draco cannot decode it");
}

TEST(normals_and_colours_are_decoded_or_else_unknown) {
    put_compressed(ALL_IDS ",'NORMAL':7,'COLOR_0':99", 0, 0);
    const ov2_mesh *mesh = &load(GLTF_PATH)->scene.meshes[1];
    assert_corner_attribute(mesh, &mesh->normals, NUMBERS(1, 2, 3, 4, 5, 6, 7, 8, 10));
    assert_corner_attribute(mesh, &mesh->colours,
                            NUMBERS(UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR));
    assert_near(mesh->rounding, 0, 0);
}

/* The longest side is 7. */
TEST(quantised_positions_give_their_step) {
    put_compressed(ALL_IDS, 0, 11);
    const ov2_mesh *mesh = &load(GLTF_PATH)->scene.meshes[1];
    assert_near(mesh->rounding, 7.0 / 2047, 1e-9);
    const double exact[9] = {1, 2, 3, 4, 5, 6, 7, 8, 10}, *decoded = mesh->positions.data;
    for (int i = 0; i < 9; i++) {
        assert_near(decoded[i], exact[i], 0.501 * mesh->rounding);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantised_uvs_are_not_rounded),
        cmocka_unit_test(refuses_what_does_not_match_the_stream),
        cmocka_unit_test(normals_and_colours_are_decoded_or_else_unknown),
        cmocka_unit_test(quantised_positions_give_their_step),
    };
    return RUN_IN_FOLDER(tests);
}
