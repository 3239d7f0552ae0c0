/* Small files that describe much, under caps on memory and time. */
#include "tests/cli/audit_scenes.h"
#include "tests/formats/gltf_fixture.h"

#include <stdio.h>

/* The sanitizers reserve terabytes of addresses. */
#if SANITIZED
#define CAPPED "ulimit -t 20; overlap2d "
#else
#define CAPPED "ulimit -t 10; ulimit -v 500000; overlap2d "
#endif
#define TOO_MUCH "too much geometry for the size of the file; --no-limits allows it"

/* An accessor with no bufferView is all zeros, and takes no room in the file. */
#define ZEROS(type, count) "{'componentType':5121,'type':'" type "','count':" #count "}"
#define ACCESSORS(more) "'accessors':[" ZEROS("VEC3", 3) "," more "],"
#define STRIP(attributes) "{'attributes':{'POSITION':0" attributes "},'indices':1,'mode':5}"
#define COPIES(accessor) \
    "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'_ID':" #accessor "}}}}"
#define TIMES_4(text) text "," text "," text "," text

/* 2000 triangles, 2000 times. */
#define FOREST                                                 \
    ACCESSORS(ZEROS("SCALAR", 2002) "," ZEROS("SCALAR", 2000)) \
    MESH(STRIP("")) ",'nodes':[" COPIES(2) "]"

TEST(a_small_gltf_is_refused_before_it_takes_much) {
    const bad_input inputs[] = {
        {FOREST, "triangles in its scene is " TOO_MUCH},
        {ACCESSORS(ZEROS("SCALAR", 90000000)) MESH(STRIP("")), "meshes[0]: " TOO_MUCH},
        {ACCESSORS(ZEROS("SCALAR", 300000)) MESH(TIMES_4(STRIP(""))), "UV sets is " TOO_MUCH},
        {ACCESSORS(ZEROS("SCALAR", 600000) "," ZEROS("VEC2", 3))
             MESH(STRIP(",'TEXCOORD_0':2,'TEXCOORD_1':2")),
         "UV sets is " TOO_MUCH},
        {ACCESSORS(ZEROS("SCALAR", 90000000)) TRIANGLE_MESH ",'nodes':[" COPIES(1) "]",
         "nodes: " TOO_MUCH},
        {"'accessors':[" ZEROS("VEC3",
                               750000) "]," TRIANGLE_MESH ",'skins':[{'joints':[0]}],"
                                       "'nodes':[" TIMES_4(TIMES_4("{'mesh':0,'skin':0}")) "]",
         "meshes[0]: " TOO_MUCH},
#if OV2_HAS_MESHOPT
        {TRIANGLE_MESH ",'bufferViews':[{'byteLength':4000000000,'extensions':"
                       "{'EXT_meshopt_compression':{'buffer':0,'byteLength':36,'byteStride':4,"
                       "'count':1000000000,'mode':'ATTRIBUTES'}}}]",
         "EXT_meshopt_compression: " TOO_MUCH},
#endif
    };
    begin_gltf();
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        put_gltf(inputs[i].text);
        assert_refused(CAPPED "check --jobs 1 " GLTF_PATH, inputs[i].fragment);
    }
}

TEST(what_is_not_placed_costs_nothing) {
    begin_gltf();
    put_gltf(FOREST);
    run(CAPPED "uv --jobs 1 --jsonl " GLTF_PATH);
    assert_json("summary/faces", "2000");
    put_gltf(FOREST ",'nodes':[{'mesh':0},{'name':'Trees','children':[2]}," COPIES(2) "]");
    run(CAPPED "check --jobs 1 --jsonl --exclude Trees " GLTF_PATH);
    assert_json("summary/faces", "2000");
}

TEST(the_user_may_lift_the_limits) {
    begin_gltf();
    put_gltf(ACCESSORS(ZEROS("SCALAR", 1100) "," ZEROS("SCALAR", 1100))
                 MESH(STRIP("")) ",'nodes':[" COPIES(2) "]");
    assert_refused("overlap2d zfight " GLTF_PATH, TOO_MUCH);
    assert_int_equal(run("overlap2d zfight --no-limits " GLTF_PATH)->status, 0);
}

TEST(counts_in_a_header_reserve_nothing) {
    put_text("a.ply", "ply\nformat binary_little_endian 1.0\nelement vertex 4000000000\n"
                      "property float x\nproperty float y\nproperty float z\nend_header\n");
    assert_refused(CAPPED "check a.ply", "a.ply: vertex 0: the file ends too soon");
    run("printf '%%080d\\377\\377\\377\\377' 0 >a.stl");
    assert_refused(CAPPED "check a.stl", "says 4294967295 facets, and it has 0");
}

TEST(a_library_is_read_once_however_often_it_is_named) {
    run("yes 'map_Kd a.png' | head -n 20000 | sed '1i newmtl a' >a.mtl;"
        "{ printf 'mtllib '; yes a.mtl | head -n 20000 | tr '\\n' ' ';"
        "printf '\\nusemtl a\\n%s'; } >a.obj",
        MAPPED);
    assert_int_equal(run(CAPPED "check --jobs 1 a.obj")->status, 0);
}

TEST(json_may_not_nest_without_end) {
    run("{ printf '{\"extras\":'; yes [ | head -n 100000; } >a.gltf");
    assert_refused(CAPPED "check a.gltf", "a.gltf: line 2048, column 1: invalid JSON: maximum");
}

/* It is 1.2 million placed faces, which no machine checks in a thousandth of a second. */
TEST(a_file_past_the_time_limit_is_unreadable_and_the_rest_go_on) {
    begin_gltf();
    put_gltf(ACCESSORS(ZEROS("SCALAR", 1100) "," ZEROS("SCALAR", 1100))
                 MESH(STRIP("")) ",'nodes':[" COPIES(2) "]");
    put_text("b.obj", "f 1 2 3\n");
    const ran *result =
        run("overlap2d zfight --json --no-limits --time-limit 0.001 " GLTF_PATH " b.obj");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, GLTF_PATH ": stopped at the --time-limit of 0.001 s\n");
    assert_json("files/0/status", "\"unreadable\"");
    assert_contains(result->err, "b.obj: line 1: vertex 3 does not exist");
    assert_int_equal(run("overlap2d check --time-limit 1000 " DEMO)->status, 1);
}

#if OV2_HAS_ASSIMP && !SANITIZED
/* The list is a pipe, so the command has started by the time that its file is removed. */
TEST(the_command_is_its_own_worker_even_once_its_file_is_gone) {
    put_text("a.dae", "not XML");
    run("cp \"$BIN/overlap2d\" copy; mkfifo list");
    assert_refused("./copy check --files-from list & { rm copy; echo a.dae; } >list; wait $!",
                   "a.dae: Assimp cannot read it");
    assert_refused("overlap2d --worker", "\"--worker\" is not a command");
}

/* Each node places the one before it twice. As the count doubles, the allowance runs out first in
 * the conversion, and then in Assimp. */
TEST(a_small_dae_is_refused_with_the_cure) {
    for (int depth = 15; depth <= 18; depth++) {
        FILE *out = fopen("a.dae", "w");
        fputs("<COLLADA version='1.4.1'><library_geometries><geometry id='g'><mesh><source id='p'>"
              "<float_array id='a' count='3'>0 0 0</float_array><technique_common>"
              "<accessor source='#a' count='1' stride='3'/></technique_common></source>"
              "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
              "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 0 0</p>"
              "</triangles></mesh></geometry></library_geometries><library_nodes>"
              "<node id='n0'><instance_geometry url='#g'/></node>",
              out);
        for (int i = 0; i < depth; i++) {
            fprintf(out,
                    "<node id='n%d'><instance_node url='#n%d'/><node><instance_node "
                    "url='#n%d'/></node></node>",
                    i + 1, i, i);
        }
        fprintf(out,
                "</library_nodes><library_visual_scenes><visual_scene id='s'><node>"
                "<instance_node url='#n%d'/></node></visual_scene></library_visual_scenes>"
                "<scene><instance_visual_scene url='#s'/></scene></COLLADA>",
                depth);
        fclose(out);
        assert_refused(CAPPED "check --jobs 1 a.dae", TOO_MUCH);
    }
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_gltf_is_refused_before_it_takes_much),
        cmocka_unit_test(what_is_not_placed_costs_nothing),
        cmocka_unit_test(the_user_may_lift_the_limits),
        cmocka_unit_test(counts_in_a_header_reserve_nothing),
        cmocka_unit_test(a_library_is_read_once_however_often_it_is_named),
        cmocka_unit_test(json_may_not_nest_without_end),
        cmocka_unit_test(a_file_past_the_time_limit_is_unreadable_and_the_rest_go_on),
#if OV2_HAS_ASSIMP && !SANITIZED
        cmocka_unit_test(the_command_is_its_own_worker_even_once_its_file_is_gone),
        cmocka_unit_test(a_small_dae_is_refused_with_the_cure),
#endif
    };
    return RUN_IN_FOLDER(tests);
}
