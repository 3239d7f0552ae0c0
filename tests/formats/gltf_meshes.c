/* Accessors, topology and UV sets. */
#include "tests/formats/gltf_fixture.h"

#define X 1, 0, 0
#define Y 0, 1, 0
#define Z 0, 0, 1
#define WITH_UVS(accessor) "{'attributes':{'POSITION':0,'TEXCOORD_0':" #accessor "}}"

static const ov2_mesh *load_mesh(const char *members) {
    return load_gltf(members)->scene.meshes;
}

TEST(reads_indices_of_each_width) {
    const int components[] = {UINT8, UINT16, UINT32};
    for (size_t i = 0; i < COUNT_OF(components); i++) {
        begin_gltf();
        add_accessor("SCALAR", components[i], NUMBERS(2, 1, 0, 0, 0, 1));
        assert_corner_positions(load_mesh(MESH("{'attributes':{'POSITION':0},'indices':1.0}")),
                                NUMBERS(Z, Y, X, X, X, Y));
    }
}

TEST(strips_and_fans_keep_one_winding) {
    begin_gltf();
    add_accessor("VEC3", FLOAT, NUMBERS(X, Y, Z, X, Y));
    add_accessor("SCALAR", UINT8, NUMBERS(4, 3, 2, 2, 1));
    assert_indices(load_mesh(MESH("{'attributes':{'POSITION':1},'mode':5}"))->indices,
                   NUMBERS(0, 1, 2, 1, 3, 2, 2, 3, 4));
    assert_indices(load_mesh(MESH("{'attributes':{'POSITION':1},'mode':6}"))->indices,
                   NUMBERS(1, 2, 0, 2, 3, 0, 3, 4, 0));
    const ov2_mesh *mesh = load_mesh(MESH("{'attributes':{'POSITION':1},'indices':2,'mode':5}"));
    assert_int_equal(mesh->face_count, 3);
    assert_indices(mesh->indices, NUMBERS(4, 3, 2, 3, 2, 2, 2, 2, 1));
}

TEST(merges_primitives_in_order) {
    begin_gltf();
    add_accessor("VEC3", FLOAT, NUMBERS(Z, Z, Y));
    const ov2_mesh *mesh = load_mesh(
        "'materials':[{},{}]," MESH("{'attributes':{'POSITION':1},'material':1},"
                                    "{'attributes':{'POSITION':0},'mode':1},{'attributes':{}},"
                                    "{'attributes':{'POSITION':0}}"));
    assert_corner_positions(mesh, NUMBERS(Z, Z, Y, X, Y, Z));
    assert_indices(mesh->face_materials, NUMBERS(1, OV2_NONE));
}

TEST(meshes_keep_their_numbers_even_without_faces) {
    begin_gltf();
    const ov2_model *loaded =
        load_gltf("'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':0}]},"
                  "{'name':'b','primitives':[{'attributes':{'POSITION':0}}]}],'scenes':[{}]");
    assert_int_equal(loaded->scene.mesh_count, 2);
    assert_int_equal(loaded->scene.meshes[0].face_count, 0);
    assert_int_equal(loaded->scene.meshes[1].face_count, 1);
    assert_string_equal(loaded->names.meshes[1], "b");
}

TEST(a_primitive_takes_only_its_part_of_a_shared_accessor) {
    begin_gltf();
    add_accessor("VEC3", FLOAT, NUMBERS(X, X, Y, X, Z));
    add_accessor("VEC2", FLOAT, NUMBERS(0, 0, 1, 1, 2, 2, 3, 3, 4, 4));
    add_accessor("SCALAR", UINT8, NUMBERS(4, 0, 2));
    const ov2_mesh *mesh =
        load_mesh(MESH("{'attributes':{'POSITION':1,'TEXCOORD_0':2},'indices':3}"));
    assert_int_equal(mesh->positions.count, 3);
    assert_corner_positions(mesh, NUMBERS(Z, X, Y));
    assert_corner_uvs(mesh, 0, NUMBERS(4, 4, 0, 0, 2, 2));
}

TEST(reads_interleaved_attributes) {
    begin_gltf();
    add_accessor("SCALAR", FLOAT, NUMBERS(X, 2, 3, Y, 4, 5, Z, 6, 7));
    const ov2_mesh *mesh = load_mesh(
        "'bufferViews':[{'buffer':0,'byteOffset':36,'byteLength':60,'byteStride':20}],'accessors':["
        "{'bufferView':0,'type':'VEC3','componentType':5126,'count':3},{'bufferView':0,"
        "'byteOffset':12,'type':'VEC2','componentType':5126,'count':3}]," MESH(WITH_UVS(1)));
    assert_corner_positions(mesh, NUMBERS(X, Y, Z));
    assert_corner_uvs(mesh, 0, NUMBERS(2, 3, 4, 5, 6, 7));
}

#define SPARSE_POSITIONS(base)                                                                    \
    TRIANGLE_MESH ",'accessors':[{" base "'type':'VEC3','componentType':5126,'count':3,'sparse':" \
                  "{'count':2,'indices':{'bufferView':1,'componentType':5123},"                   \
                  "'values':{'bufferView':2,'byteOffset':12}}}]"

static void begin_sparse(double first_index, double second_index) {
    begin_gltf();
    add_accessor("SCALAR", UINT16, NUMBERS(first_index, second_index));
    add_accessor("VEC3", FLOAT, NUMBERS(9, 9, 9, 2, 3, 4, 5, 6, 7));
}

TEST(sparse_values_replace_the_base_or_zeros) {
    begin_sparse(0, 2);
    assert_corner_positions(load_mesh(SPARSE_POSITIONS("'bufferView':0,")),
                            NUMBERS(2, 3, 4, Y, 5, 6, 7));
    assert_corner_positions(load_mesh(SPARSE_POSITIONS("")), NUMBERS(2, 3, 4, 0, 0, 0, 5, 6, 7));
}

TEST(sparse_data_is_packed_whatever_the_stride_of_its_view) {
    begin_sparse(0, 2);
    assert_corner_positions(
        load_mesh(SPARSE_POSITIONS(
            "") ",'bufferViews':[{},{'buffer':0,'byteOffset':36,'byteLength':4,"
                "'byteStride':4},{'buffer':0,'byteOffset':40,'byteLength':36,'byteStride':16}]"),
        NUMBERS(2, 3, 4, 0, 0, 0, 5, 6, 7));
}

TEST(sparse_indices_must_ascend_within_range) {
    begin_sparse(0, 3);
    assert_gltf_fails(SPARSE_POSITIONS(""), "accessors[0].sparse.indices: index 3 is out of range");
    begin_sparse(2, 1);
    assert_gltf_fails(SPARSE_POSITIONS(""), "accessors[0].sparse.indices: index 1 is out of");
}

TEST(reads_quantised_positions) {
    begin_gltf();
    add_accessor("VEC3", INT16, NUMBERS(-32768, 0, 32767, Y, Z));
    add_accessor("VEC3", INT8 + NORMALIZED, NUMBERS(-128, -127, 127, 0, 0, 0, 0, 0, 1));
    const ov2_mesh *mesh = load_mesh("'extensionsRequired':['KHR_mesh_quantization']," MESH(
        "{'attributes':{'POSITION':1}},{'attributes':{'POSITION':2}}"));
    assert_corner_positions(mesh,
                            NUMBERS(-32768, 0, 32767, Y, Z, -1, -1, 1, 0, 0, 0, 0, 0, 1.0 / 127));
}

TEST(quantised_uvs_stay_whole) {
    const struct {
        int component;
        uint32_t divisor;
        double stored, expected;
    } cases[] = {{UINT8 + NORMALIZED, 255, 255, 255},
                 {UINT16 + NORMALIZED, 65535, 65534, 65534},
                 {INT8 + NORMALIZED, 127, -128, -127},
                 {INT16 + NORMALIZED, 32767, -32768, -32767},
                 {INT8, 1, -128, -128},
                 {UINT16, 1, 40000, 40000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin_gltf();
        add_accessor("VEC2", cases[i].component, NUMBERS(cases[i].stored, 1, 2, 3, 4, 5));
        const ov2_mesh *mesh = load_mesh(MESH(WITH_UVS(1)));
        assert_int_equal(mesh->uv_sets[0].divisor, cases[i].divisor);
        assert_corner_uvs(mesh, 0, NUMBERS(cases[i].expected, 1, 2, 3, 4, 5));
    }
}

TEST(primitives_get_a_common_divisor_or_an_error) {
    begin_gltf();
    add_accessor("VEC2", UINT8 + NORMALIZED, NUMBERS(0, 0, 255, 0, 0, 1));
    add_accessor("VEC2", UINT16 + NORMALIZED, NUMBERS(0, 0, 9, 0, 0, 9));
    add_accessor("VEC2", FLOAT, NUMBERS(0, 0, 0.5, 0, 0, 1 - 0x1p-24));
    add_accessor("VEC2", INT8 + NORMALIZED, NUMBERS(0, 0, 127, 0, 0, -1));
    add_accessor("VEC2", INT16 + NORMALIZED, NUMBERS(0, 0, 1, 0, 0, 1));
    const ov2_mesh *mesh = load_mesh(MESH(WITH_UVS(1) "," WITH_UVS(2) "," WITH_UVS(3)));
    assert_int_equal(mesh->uv_sets[0].divisor, 65535);
    assert_corner_uvs(mesh, 0,
                      NUMBERS(0, 0, 65535, 0, 0, 257, 0, 0, 9, 0, 0, 9, 0, 0, 32767.5, 0, 0,
                              65535 - 65535 * 0x1p-24));
    mesh = load_mesh(MESH(WITH_UVS(1) "," WITH_UVS(4)));
    assert_int_equal(mesh->uv_sets[0].divisor, 255 * 127);
    assert_corner_uvs(mesh, 0, NUMBERS(0, 0, 255 * 127, 0, 0, 127, 0, 0, 255 * 127, 0, 0, -255));
    assert_gltf_fails(MESH(WITH_UVS(2) "," WITH_UVS(4) "," WITH_UVS(5)), "no exact common scale");
    assert_gltf_fails(MESH(WITH_UVS(2) "," WITH_UVS(3) "," WITH_UVS(5)), "no exact common scale");
}

TEST(a_primitive_may_lack_a_set) {
    begin_gltf();
    add_accessor("VEC2", FLOAT, NUMBERS(0, 0.25, 1, 0.25, 0, 1));
    const ov2_mesh *mesh =
        load_mesh(MESH(WITH_UVS(1) ",{'attributes':{'POSITION':0,'TEXCOORD_2':1}}"));
    assert_int_equal(mesh->uv_set_count, 3);
    assert_corner_uvs(mesh, 0, NUMBERS(0, 0.25, 1, 0.25, 0, 1, NAN, NAN, NAN));
    assert_int_equal(mesh->uv_sets[1].coordinates.count, 0);
    assert_corner_uvs(mesh, 2, NUMBERS(NAN, NAN, NAN, 0, 0.25, 1, 0.25, 0, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_indices_of_each_width),
        cmocka_unit_test(strips_and_fans_keep_one_winding),
        cmocka_unit_test(merges_primitives_in_order),
        cmocka_unit_test(meshes_keep_their_numbers_even_without_faces),
        cmocka_unit_test(a_primitive_takes_only_its_part_of_a_shared_accessor),
        cmocka_unit_test(reads_interleaved_attributes),
        cmocka_unit_test(sparse_values_replace_the_base_or_zeros),
        cmocka_unit_test(sparse_data_is_packed_whatever_the_stride_of_its_view),
        cmocka_unit_test(sparse_indices_must_ascend_within_range),
        cmocka_unit_test(reads_quantised_positions),
        cmocka_unit_test(quantised_uvs_stay_whole),
        cmocka_unit_test(primitives_get_a_common_divisor_or_an_error),
        cmocka_unit_test(a_primitive_may_lack_a_set),
    };
    return RUN_IN_FOLDER(tests);
}
