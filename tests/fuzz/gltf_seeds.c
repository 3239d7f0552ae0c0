#include "tests/fuzz/seeds.h"

#include "tests/formats/draco_encoder.h"
#include "tests/formats/gltf_fixture.h"

#include <stdlib.h>
#include <string.h>
#if OV2_HAS_MESHOPT
#include <meshoptimizer.h>
#endif

static void append_file(FILE *out, const char *path) {
    file_data data;
    assert_true(file_read(path, &data, &(read_error){0}));
    fwrite(data.bytes, 1, data.size, out);
    free(data.bytes);
}

static void take_files(seed_taker *take) {
    file_data seed;
    FILE *out = open_memstream(&seed.bytes, &seed.size);
    append_file(out, GLTF_PATH);
    fputs(NEXT_FILE, out);
    append_file(out, "model.bin");
    fwrite(NEXT_FILE PNG, 1, sizeof(NEXT_FILE PNG) - 1, out);
    fclose(out);
    take(seed.bytes, seed.size);
    free(seed.bytes);
}

static void seed_materials(seed_taker *take) {
    begin_gltf();
    add_accessor("VEC2", FLOAT, NUMBERS(0, 0, 1, 0, 0, 1));
    add_accessor("VEC2", UINT16 + NORMALIZED, NUMBERS(0, 0, 65535, 9, 9, 65535));
    add_accessor("SCALAR", UINT8, NUMBERS(0, 1, 2, 0));
    put_gltf("'extensionsRequired':['KHR_texture_transform'],'images':[{'uri':'im%61ge'},"
             "{'bufferView':0},{'uri':'data:image/png;base64,iVBORw0KGgo='}],"
             "'textures':[{'source':0,'extensions':{'EXT_texture_webp':{'source':1}}}],"
             "'materials':[{'name':'M\\ud83d\\ude00','doubleSided':true,'alphaMode':'MASK',"
             "'occlusionTexture':{'index':0,'texCoord':1},'emissiveFactor':[0,0,1],"
             "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':0,'extensions':"
             "{'KHR_texture_transform':{'offset':[0,1],'scale':[2,2],'rotation':1}}}}}]," MESH(
                 "{'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2,'NORMAL':0,'COLOR_0':0}"
                 ",'material':0},"
                 "{'attributes':{'POSITION':0,'TEXCOORD_0':2},'indices':3,'mode':5}"));
    take_files(take);
}

static void seed_poses(seed_taker *take) {
    begin_gltf();
    add_accessor("VEC4", UINT8, NUMBERS(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    add_accessor("VEC4", FLOAT, NUMBERS(1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 0, 0, 1));
    add_accessor("MAT4", FLOAT, NUMBERS(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1));
    put_gltf(
        "'meshes':[{'name':'A','weights':[0.5],'primitives':[{'targets':[{'POSITION':0}],"
        "'attributes':{'POSITION':0,'NORMAL':0,'COLOR_0':2,'JOINTS_0':1,'WEIGHTS_0':2}}]}],"
        "'skins':[{'joints':[2],'inverseBindMatrices':3}],'scene':0,'scenes':[{'nodes':[0,3]}],"
        "'nodes':[{'name':'A_LOD0','extensions':{'KHR_node_visibility':{'visible':true}},'children'"
        ":[1,2],'scale':[-1,1,1],'rotation':[0,0,0,1]},"
        "{'mesh':0,'skin':0,'weights':[1]},{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]},"
        "{'name':'A_LOD1','mesh':0,'translation':[0,0,0],'extensions':"
        "{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0,'ROTATION':2}}}}]");
    take_files(take);
}

static void seed_sparse(seed_taker *take) {
    put_json(GLTF_PATH,
             "{" ASSET ",'buffers':[{'uri':'data:;base64,AQIAAAkAAAAACQAA','byteLength':12}],"
             "'bufferViews':[{'buffer':0,'byteLength':12},{'buffer':0,'byteOffset':0,"
             "'byteLength':12,'byteStride':4}],'accessors':[{'componentType':5120,'type':'VEC3',"
             "'count':3,'sparse':{'count':2,'indices':{'bufferView':0,'componentType':5121},"
             "'values':{'bufferView':0,'byteOffset':4}}},{'bufferView':1,'componentType':5122,"
             "'normalized':true,'type':'VEC2','count':3}]," MESH(
                 "{'attributes':{'POSITION':0,'TEXCOORD_0':1},'mode':6}") "}");
    take_files(take);
}

static void put_size(FILE *out, size_t size) {
    for (int i = 0; i < 4; i++) {
        fputc((int)(size >> 8 * i & 0xff), out);
    }
}

static void seed_glb(seed_taker *take) {
    put_json(
        GLTF_PATH,
        "{" ASSET ",'buffers':[{'byteLength':9}],'bufferViews':[{'buffer':0,'byteLength':9}],"
        "'accessors':[{'bufferView':0,'componentType':5121,'type':'VEC3','count':3}]," TRIANGLE_MESH
        "}");
    static const char binary[] = "\x0c\0\0\0BIN\0\1\0\0\0\1\0\0\0\1\0\0";
    file_data json, seed;
    assert_true(file_read(GLTF_PATH, &json, &(read_error){0}));
    FILE *out = open_memstream(&seed.bytes, &seed.size);
    fputs("glTF", out);
    put_size(out, 2);
    put_size(out, 20 + json.size + sizeof binary);
    put_size(out, json.size);
    fprintf(out, "JSON%s", json.bytes);
    fwrite(binary, 1, sizeof binary, out);
    fclose(out);
    take(seed.bytes, seed.size);
    free(seed.bytes);
    free(json.bytes);
}

static void seed_meshopt(seed_taker *take) {
#if OV2_HAS_MESHOPT
    uint8_t stream[256] = {0};
    size_t index_size = meshopt_encodeIndexBuffer(stream, 64, (unsigned[]){0, 2, 1}, 3);
    size_t vertex_size = meshopt_encodeVertexBuffer(stream + 64, sizeof stream - 64,
                                                    (uint32_t[9]){1, 0, 0, 0, 1}, 3, 12);
    char json[1024];
    snprintf(json, sizeof json,
             "{" ASSET ",'buffers':[{'uri':'model.bin','byteLength':256},{'byteLength':42}],"
             "'bufferViews':[{'buffer':1,'byteLength':36,'extensions':{'EXT_meshopt_compression':"
             "{'buffer':0,'byteOffset':64,'byteLength':%zu,'byteStride':12,'count':3,"
             "'mode':'ATTRIBUTES','filter':'EXPONENTIAL'}}},{'buffer':1,'byteLength':6,"
             "'extensions':{'KHR_meshopt_compression':{'buffer':0,'byteLength':%zu,'byteStride':2,"
             "'count':3,'mode':'TRIANGLES'}}}],'accessors':[{'bufferView':0,'componentType':5126,"
             "'type':'VEC3','count':3},{'bufferView':1,'componentType':5123,'type':'SCALAR',"
             "'count':3}]," MESH("{'attributes':{'POSITION':0},'indices':1}") "}",
             vertex_size, index_size);
    put_json(GLTF_PATH, json);
    put_bytes("model.bin", stream, sizeof stream);
    take_files(take);
#else
    (void)take;
#endif
}

static void seed_draco(seed_taker *take) {
#if OV2_HAS_DRACO
    char stream[1024], json[1024];
    size_t size =
        draco_encode_triangle((float[9]){1, 0, 0, 0, 1}, (float[6]){1, 0, 0, 1}, 11, stream);
    snprintf(json, sizeof json,
             "{" ASSET ",'buffers':[{'uri':'model.bin','byteLength':%zu}],'bufferViews':"
             "[{'buffer':0,'byteLength':%zu}],'accessors':[{'componentType':5126,'type':'VEC3',"
             "'count':3},{'componentType':5126,'type':'VEC2','count':3}]," MESH(
                 "{'attributes':{'POSITION':0,'TEXCOORD_0':1},'extensions':"
                 "{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':"
                 "{'POSITION':7,'TEXCOORD_0':5}}}}") "}",
             size, size);
    put_json(GLTF_PATH, json);
    put_bytes("model.bin", stream, size);
    take_files(take);
#else
    (void)take;
#endif
}

void seed_gltf(seed_taker *take) {
    seed_materials(take);
    seed_poses(take);
    seed_sparse(take);
    seed_glb(take);
    seed_meshopt(take);
    seed_draco(take);
}
