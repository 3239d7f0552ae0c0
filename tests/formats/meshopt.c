#include "tests/formats/gltf_fixture.h"

#include <meshoptimizer.h>
#include <stdio.h>

/* Three of (x, y, z, UV). With the exponential filter, a whole number under 2^23 is itself. */
static const struct {
    uint32_t position[3];
    uint16_t uv[2];
} vertices[3] = {{{1, 2, 3}, {0, 1}}, {{4, 5, 6}, {65535, 3}}, {{7, 8, 9}, {4, 5}}};

static uint8_t stream[4096];
static size_t vertex_size, index_size;

static void encode(bool as_triangles) {
    static const unsigned indices[3] = {0, 2, 1};
    index_size = as_triangles ? meshopt_encodeIndexBuffer(stream, 64, indices, 3)
                              : meshopt_encodeIndexSequence(stream, 64, indices, 3);
    vertex_size =
        meshopt_encodeVertexBuffer(stream + 64, sizeof stream - 64, vertices, 3, sizeof *vertices);
}

/* The extra members replace those of the vertices' extension. */
static void put_compressed(const char *index_mode, const char *extra, int position_type) {
    char json[2048];
    snprintf(json, sizeof json,
             "{" ASSET
             ",'extensionsRequired':['EXT_meshopt_compression','KHR_meshopt_compression'],"
             "'buffers':[{'uri':'model.bin','byteLength':%zu},{'byteLength':54}],'bufferViews':["
             "{'buffer':1,'byteLength':48,'byteStride':16,'extensions':{'EXT_meshopt_compression':"
             "{'buffer':0,'byteOffset':64,'byteLength':%zu,'byteStride':16,'count':3,'mode':'"
             "ATTRIBUTES'%s}}},"
             "{'buffer':1,'byteOffset':48,'byteLength':6,'extensions':{'KHR_meshopt_compression':"
             "{'buffer':0,'byteLength':%zu,'byteStride':2,'count':3,'mode':'%s'}}}],'accessors':["
             "{'bufferView':0,'componentType':%d,'type':'VEC3','count':3},"
             "{'bufferView':0,'byteOffset':12,'componentType':5123,'normalized':true,'type':'VEC2',"
             "'count':3},"
             "{'bufferView':1,'componentType':5123,'type':'SCALAR','count':3}]," MESH(
                 "{'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2}") "}",
             sizeof stream, vertex_size, extra, index_size, index_mode, position_type);
    put_json(GLTF_PATH, json);
    put_bytes("model.bin", stream, sizeof stream);
}

TEST(quantised_uvs_come_through_whole) {
    encode(false);
    put_compressed("INDICES", "", UINT32);
    const ov2_mesh *mesh = &load(GLTF_PATH)->scene.meshes[0];
    assert_corner_positions(mesh, NUMBERS(1, 2, 3, 7, 8, 9, 4, 5, 6));
    assert_corner_uvs(mesh, 0, NUMBERS(0, 1, 4, 5, 65535, 3));
    assert_int_equal(mesh->uv_sets[0].divisor, 65535);
}

TEST(filters_and_triangles_are_decoded) {
    encode(true);
    put_compressed("TRIANGLES", ",'filter':'EXPONENTIAL'", FLOAT);
    assert_corner_positions(&load(GLTF_PATH)->scene.meshes[0], NUMBERS(1, 2, 3, 7, 8, 9, 4, 5, 6));
}

TEST(a_newer_stream_is_called_so) {
    encode(true);
    stream[64] = 0xa9;
    put_compressed("TRIANGLES", "", UINT32);
    assert_unreadable(GLTF_PATH, "the stream has version 9, which this build's meshoptimizer");
}

TEST(refuses_what_the_library_would_assert_on) {
    const bad_input inputs[] = {
        {",'byteStride':6,'count':8", "does not suit mode ATTRIBUTES"},
        {",'byteStride':0", "does not suit mode ATTRIBUTES"},
        {",'mode':'TRIANGLES'", "does not suit mode TRIANGLES"},
        {",'mode':'POINTS'", "mode POINTS is not known"},
        {",'filter':'OCTAHEDRAL'", "does not suit filter OCTAHEDRAL"},
        {",'filter':'QUATERNION'", "does not suit filter QUATERNION"},
        {",'filter':'NEW'", "filter NEW is not supported"},
        {",'count':4000000000", "is not the view's byteLength"},
        {",'byteLength':0",
         "bufferViews[0].extensions.EXT_meshopt_compression: the compressed data is damaged"},
        {",'byteLength':9999", "runs past the end of buffers[0]"}};
    encode(true);
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        put_compressed("TRIANGLES", inputs[i].text, UINT32);
        assert_unreadable(GLTF_PATH, inputs[i].fragment);
    }
}

/* On the octahedron, (0, 0) is straight along z. The third byte is what stands for 1. */
TEST(octahedral_normals_are_decoded) {
    static const int8_t normals[3][4] = {{0, 0, 127, 0}, {127, 0, 127, 0}, {0, -127, 127, 0}};
    char json[1024];
    size_t size = meshopt_encodeVertexBuffer(stream, sizeof stream, normals, 3, sizeof *normals);
    snprintf(json, sizeof json,
             "{" ASSET ",'buffers':[{'uri':'model.bin','byteLength':%zu},{'byteLength':12}],"
             "'bufferViews':[{'buffer':1,'byteLength':12,'byteStride':4,'extensions':{"
             "'EXT_meshopt_compression':{'buffer':0,'byteLength':%zu,'byteStride':4,'count':3,"
             "'mode':'ATTRIBUTES','filter':'OCTAHEDRAL'}}}],'accessors':[{'bufferView':0,"
             "'componentType':5120,'normalized':true,'type':'VEC3','count':3}],%s}",
             size, size, MESH("{'attributes':{'POSITION':0,'NORMAL':0}}"));
    put_json(GLTF_PATH, json);
    put_bytes("model.bin", stream, size);
    const ov2_mesh *mesh = load(GLTF_PATH)->scene.meshes;
    assert_corner_attribute(mesh, &mesh->normals, NUMBERS(0, 0, 1, 1, 0, 0, 0, -1, 0));
}

#if MESHOPTIMIZER_VERSION >= 1000
TEST(a_later_library_decodes_version_1_and_colours) {
    static const float colours[3][4] = {{0, 0, 0, 1}, {1, 1, 1, 1}, {0, 0, 0, 1}};
    uint8_t filtered[3][4];
    char json[1024];
    meshopt_encodeFilterColor(filtered, 3, sizeof *filtered, 8, colours[0]);
    size_t size = meshopt_encodeVertexBufferLevel(stream, sizeof stream, filtered, 3, 4, 2, 1);
    assert_int_equal(stream[0], 0xa1);
    snprintf(json, sizeof json,
             "{" ASSET ",'buffers':[{'uri':'model.bin','byteLength':%zu},{'byteLength':12}],"
             "'bufferViews':[{'buffer':1,'byteLength':12,'byteStride':4,'extensions':{"
             "'KHR_meshopt_compression':{'buffer':0,'byteLength':%zu,'byteStride':4,'count':3,"
             "'mode':'ATTRIBUTES','filter':'COLOR'}}}],'accessors':[{'bufferView':0,"
             "'componentType':5121,'normalized':true,'type':'VEC3','count':3}],%s}",
             size, size, MESH("{'attributes':{'POSITION':0,'COLOR_0':0}}"));
    put_json(GLTF_PATH, json);
    put_bytes("model.bin", stream, size);
    const ov2_mesh *mesh = load(GLTF_PATH)->scene.meshes;
    assert_corner_attribute(mesh, &mesh->colours, NUMBERS(0, 0, 0, 1, 1, 1, 0, 0, 0));
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantised_uvs_come_through_whole),
        cmocka_unit_test(filters_and_triangles_are_decoded),
        cmocka_unit_test(a_newer_stream_is_called_so),
        cmocka_unit_test(refuses_what_the_library_would_assert_on),
        cmocka_unit_test(octahedral_normals_are_decoded),
#if MESHOPTIMIZER_VERSION >= 1000
        cmocka_unit_test(a_later_library_decodes_version_1_and_colours),
#endif
    };
    return RUN_IN_FOLDER(tests);
}
