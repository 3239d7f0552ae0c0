/* Files as tools really write them: padding, groups, units, levels, variants and flaws. */
#include "model/warnings.h"
#include "overlap2d/repair.h"
#include "tests/cli/audit_scenes.h"
#include "tests/formats/gltf_fixture.h"
#include "tests/support/random.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define CASE(name) "\"$PROJECT/tests/data/verdicts/" name "\""
#define CENTIMETRES "# This file uses centimeters as units for non-parametric coordinates.\n"
#define FACET "facet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
#define PUT_LITERAL(path, text) put_bytes(path, text, sizeof(text) - 1)

TEST(padding_ends_a_text_but_a_long_run_of_zeros_is_damage) {
    PUT_LITERAL("a.obj", TRIANGLE "f 1 2 3\0");
    PUT_LITERAL("b.obj", TRIANGLE "f 1 2 3\r\n\x1a\x1a\r\n\0\0");
    PUT_LITERAL("c.stl", "solid a\n" FACET "endsolid a\n\0\0");
    PUT_LITERAL("d.stl", "solid a\n" FACET "endsolid\r\n\x1a");
    const char *paths[] = {"a.obj", "b.obj", "c.stl", "d.stl"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_int_equal(load(paths[i])->scene.meshes[0].face_count, 1);
    }
    PUT_LITERAL("e.gltf", "{\"asset\":{\"version\":\"2.0\"}}\n\0");
    assert_int_equal(load("e.gltf")->scene.mesh_count, 0);
    static const char cut_short[4096] = TRIANGLE "f 1 2 3\n";
    put_bytes("cut.obj", cut_short, sizeof cut_short);
    assert_unreadable("cut.obj", "line 5: a NUL byte");
    PUT_LITERAL("inner.obj", TRIANGLE "\0\nf 1 2 3\n");
    assert_unreadable("inner.obj", "line 4: a NUL byte");
}

TEST(padding_may_straddle_the_pieces_that_an_obj_is_read_in) {
    static char text[(1 << 16) + 8];
    for (size_t size = (1 << 16) - 1; size <= (1 << 16) + 4; size++) {
        memset(text, ' ', size);
        memcpy(text, TRIANGLE, sizeof TRIANGLE - 1);
        memcpy(text + size - 11, "f 1 2 3\n\0\0", 11);
        put_bytes("long.obj", text, size);
        assert_int_equal(load("long.obj")->scene.meshes[0].face_count, 1);
    }
}

TEST(a_no_break_space_is_a_blank_in_an_stl) {
    put_text("a.stl", "solid\xc2\xa0Part\n\xc2\xa0" FACET "endsolid\xc2\xa0Part\n");
    assert_string_equal(load("a.stl")->names.meshes[0], "Part");
    put_text("b.stl", "solid\xa0Pi\xc3\xa0\n" FACET "endsolid\n");
    assert_string_equal(load("b.stl")->names.meshes[0], "Pi\xc3\xa0");
}

#define GROUPS TRIANGLE "g Wall\nf 1 2 3\ng Decals Poster\nf 1 2 3\ng Wall\nf 1 2 3\n"

TEST(groups_name_faces_and_leave_their_numbers_alone) {
    put_text("a.obj", GROUPS);
    assert_int_equal(run("overlap2d zfight --json --exclude Poster a.obj")->status, 1);
    assert_json("files/0/summary/faces", "3");
    assert_json("files/0/summary/zfight_faces", "2");
    assert_json("files/0/findings/0/parts/0/mesh_index", "0");
    assert_json("files/0/findings/0/parts/0/faces/1", "2");
    assert_json("files/0/findings/0/parts/0/groups/0/face_count", "2");
    assert_contains(run("overlap2d zfight a.obj")->out, "\"Decals Poster\"");
    assert_int_equal(run("overlap2d check --include 'Dec*' a.obj --html a.html")->status, 0);
    assert_refused("overlap2d check --exclude '*' a.obj", "every mesh is left out");
    put_json("some.json", "{'version':1,'rules':[{'mesh':'Wall','accept':true}]}");
    put_json("all.json", "{'version':1,'rules':[{'mesh':['Wall','Poster'],'accept':true}]}");
    assert_int_equal(run("overlap2d zfight --config some.json a.obj")->status, 1);
    assert_int_equal(run("overlap2d zfight --config all.json a.obj")->status, 0);
}

TEST(names_give_levels_and_leave_helpers_out) {
    static const struct {
        const char *first, *second;
        int status;
    } cases[] = {{"g Rock_LOD_0", "g Rock_LOD1", 0},
                 {"o LOD_0", "o lod_1", 0},
                 {"g High LOD_0 Tree", "g Tree LOD_1 Low", 0},
                 {"g Rock_LOD0", "g Tree_LOD1", 1},
                 {"g Rock_LOD__0", "g Rock_LOD__1", 1},
                 {"g Rock", "g Level UCX_Rock", 0},
                 {"g UCX_Rock\nf 1 2 3\no Rock", "", 1},
                 {"o Floor", "o Floor-navmesh.001", 0},
                 {"o Floor", "o Floor_OccOnly", 0},
                 {"o Floor", "g Sketch-noimp Floor", 0},
                 {"o Floor", "o Floor-occ", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, TRIANGLE "%s\nf 1 2 3\n%s\nf 1 2 3\n", cases[i].first,
                 cases[i].second);
        put_text("a.obj", text);
        assert_int_equal(run("overlap2d zfight a.obj")->status, cases[i].status);
    }
    put_text("high.obj", TRIANGLE "g Rock_LOD0\nf 1 2 3\ng UCX_Rock\nf 1 2 3\n");
    put_text("low.obj", TRIANGLE "g Rock_LOD1\nf 1 2 3\n");
    assert_int_equal(run("overlap2d zfight --together high.obj low.obj")->status, 0);
}

TEST(a_repair_passes_over_the_groups_that_are_left_out) {
    put_text("a.obj",
             TRIANGLE "v 0.1 0.1 0\nv 0.5 0.1 0\nv 0.1 0.5 0\ng UCX_Wall\nf 1 2 3\n"
                      "f 1 2 3\ng Wall\nf 1 2 3\ng UCX_Poster\nf 1 2 3\ng Poster\nf 4 5 6\n");
    ov2_plan *plan;
    assert_int_equal(ov2_repair_plan(&load("a.obj")->scene, NULL, NULL, &plan, NULL), OV2_OK);
    const ov2_plan_summary *summary = ov2_plan_summary_of(plan);
    assert_true(summary->mended == 1 && summary->left == 0 && summary->moved_vertices == 3);
    assert_indices(ov2_plan_edit(plan, 0)->vertices, NUMBERS(3, 4, 5));
    ov2_plan_free(plan);
}

TEST(the_audit_refuses_sections_and_variants_that_are_not_the_meshs) {
    put_text("a.obj", FIGHTING);
    ov2_scene scene = load("a.obj")->scene;
    ov2_mesh mesh = scene.meshes[0];
    scene.meshes = &mesh;
    ov2_report *report;
    ov2_error error;
    mesh.sections = (const ov2_section[]){{.first_face = 0}, {.first_face = 2}};
    mesh.section_count = 2;
    assert_int_equal(ov2_audit(&scene, NULL, &report, &error), OV2_ERROR_ARGUMENT);
    assert_contains(error.message, "mesh 0, section 1");
    mesh.section_count = 1;
    mesh.material_variants = (const uint32_t *[]){NULL, (const uint32_t[]){OV2_NONE, 0}};
    mesh.material_variant_count = 2;
    assert_int_equal(ov2_audit(&scene, NULL, &report, &error), OV2_ERROR_ARGUMENT);
    assert_contains(error.message, "variant 2, face 1: there is no material 0");
}

TEST(a_header_gives_the_unit_unless_a_flag_does) {
    assert_int_equal(run("overlap2d zfight --unit m " CASE("centimetre_header.obj"))->status, 0);
    put_text("inches.obj",
             "# This file uses inches as units for non-parametric coordinates.\n" MAPPED);
    assert_placed(load_in_units("inches.obj", 0), 0, 1, 0.0254, 0, 0);
    put_text("late.obj", MAPPED CENTIMETRES);
    assert_placed(load_in_units("late.obj", 0), 0, 1, 1, 0, 0);
}

TEST(a_released_baseline_is_in_the_files_own_units) {
    put_text("maya.obj", CENTIMETRES "v 500 0 0\nv 700 0 0\nv 500 200 0\nf 1 2 3\nf 1 2 3\n");
    put_text("known.jsonl",
             "{\"overlap2d_baseline\": 1}\n{\"file\": \"maya.obj\", \"kind\": \"zfight\", "
             "\"meshes\": [\"\"], \"materials\": [\"\"], \"low\": [500, 0, 0], "
             "\"high\": [700, 200, 0], \"area\": 2e+04, \"severity\": \"error\"}\n");
    assert_int_equal(run("overlap2d zfight --baseline known.jsonl maya.obj")->status, 0);
    run("overlap2d zfight --write-baseline known.jsonl maya.obj");
    assert_int_equal(run("overlap2d zfight --baseline known.jsonl maya.obj")->status, 0);
    put_text("maya.obj", CENTIMETRES "v 0 0 0\nv 200 0 0\nv 0 200 0\nf 1 2 3\nf 1 2 3\n");
    assert_int_equal(run("overlap2d zfight --baseline known.jsonl maya.obj")->status, 1);
}

TEST(a_baseline_names_the_materials_of_a_meshs_first_instance) {
    put_json("twins.fbx", "Objects: {\nGeometry: 1, 'Geometry::Sign', 'Mesh' {\n"
                          "Vertices: 0,0,0, 100,0,0, 0,100,0\nPolygonVertexIndex: 0,1,-3\n}\n"
                          "Model: 2, 'Model::A', 'Mesh' {\n}\nModel: 3, 'Model::B', 'Mesh' {\n}\n"
                          "Material: 4, 'Material::Red', '' {\n}\n"
                          "Material: 5, 'Material::Blue', '' {\n}\n}\n"
                          "Connections: {\nC: 'OO',2,0\nC: 'OO',3,0\nC: 'OO',1,2\nC: 'OO',1,3\n"
                          "C: 'OO',4,2\nC: 'OO',5,3\n}\n");
    assert_int_equal(run("overlap2d zfight --json twins.fbx")->status, 1);
    assert_json("files/0/findings/0/parts/1/material_index", "1");
    put_json("twins.jsonl", "{'overlap2d_baseline': 1}\n{'file': 'twins.fbx', 'kind': 'zfight', "
                            "'meshes': ['Sign'], 'materials': ['Red'], 'low': [0, 0, 0], "
                            "'high': [1, 1, 0], 'area': 0.5, 'severity': 'error'}\n");
    assert_int_equal(run("overlap2d zfight --baseline twins.jsonl twins.fbx")->status, 0);
}

/* A triangle of half a square metre, as the z-fight of a baseline with those rules. */
static void put_known_fight(const char *file, const char *names, int side, const char *severity,
                            int rules) {
    char text[512];
    snprintf(text, sizeof text,
             "{'overlap2d_baseline': 1}\n{'file': '%s', 'kind': 'zfight', %s, 'low': [0, 0, 0], "
             "'high': [%d, %d, 0], 'area': %g, 'severity': '%s', 'rules': %d}\n",
             file, names, side, side, side * side / 2.0, severity, rules);
    put_json("known.jsonl", text);
}

TEST(a_line_is_in_an_objs_own_units_until_rules_3) {
    put_text("maya.obj", CENTIMETRES "v 0 0 0\nv 100 0 0\nv 0 100 0\nf 1 2 3\nf 1 2 3\n");
    put_text("large.obj", CENTIMETRES "v 0 0 0\nv 900 0 0\nv 0 900 0\nf 1 2 3\nf 1 2 3\n");
    const char *names = "'meshes': [''], 'materials': ['']";
    for (int rules = 2; rules <= 3; rules++) {
        put_known_fight("maya.obj", names, 1, "error", rules);
        assert_int_equal(run("overlap2d zfight --baseline known.jsonl maya.obj")->status,
                         rules == 2);
        put_known_fight("large.obj", names, 100, "error", rules);
        assert_int_equal(run("overlap2d zfight --baseline known.jsonl large.obj")->status,
                         rules == 2);
    }
    put_known_fight("maya.obj", names, 100, "error", 2);
    assert_int_equal(run("overlap2d zfight --baseline known.jsonl maya.obj")->status, 0);
    assert_contains(run("overlap2d zfight --baseline known.jsonl --json maya.obj")->out,
                    "\"accepted\": 1");
}

static void put_twin_signs(const char *mesh, const char *layer, const char *material) {
    char text[1024];
    snprintf(text, sizeof text,
             "Objects: {\nGeometry: 1, 'Geometry::%s', 'Mesh' {\n"
             "Vertices: 0,0,0, 100,0,0, 0,100,0\nPolygonVertexIndex: 0,1,-3\n%s}\n"
             "Model: 2, 'Model::A', 'Mesh'\nModel: 3, 'Model::B', 'Mesh'\n"
             "Material: 4, 'Material::%s', ''\nMaterial: 5, 'Material::Blue', ''\n}\n"
             "Connections: {\nC: 'OO',2,0\nC: 'OO',3,0\nC: 'OO',1,2\nC: 'OO',1,3\n"
             "C: 'OO',4,2\nC: 'OO',5,3\n}\n",
             mesh, layer, material);
    put_json("signs.fbx", text);
}

TEST(a_line_has_assimps_names_and_grades_until_rules_3) {
    const char *layer = "LayerElementMaterial: 0 {\nMappingInformationType: 'AllSame'\n"
                        "Materials: 0\n}\n";
    const struct {
        const char *mesh, *layer, *material, *names, *severity;
        bool is_accepted;
    } cases[] = {
        {"2&quot;", layer, "M&quot;", "'meshes': ['2&quot;'], 'materials': ['M&quot;']", "error",
         true},
        {"Sign", layer, "DefaultMaterial", "'meshes': ['Sign'], 'materials': ['']", "error", true},
        {"Sign", "", "Red", "'meshes': ['Sign'], 'materials': ['']", "error", true},
        {"Sign", layer, "Red", "'meshes': ['Sign'], 'materials': ['Red']", "warning", true},
        {"Sign", layer, "Red", "'meshes': ['Sign'], 'materials': ['']", "error", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_twin_signs(cases[i].mesh, cases[i].layer, cases[i].material);
        for (int rules = 2; rules <= 3; rules++) {
            put_known_fight("signs.fbx", cases[i].names, 1, cases[i].severity, rules);
            assert_int_equal(run("overlap2d zfight --baseline known.jsonl signs.fbx")->status,
                             !(cases[i].is_accepted && rules == 2));
        }
    }
}

TEST(hidden_nodes_are_mentioned) {
    assert_contains(run("overlap2d zfight " CASE("hidden_node.fbx"))->out,
                    "Not checked for z-fighting: 1 hidden node\n");
    begin_gltf();
    put_gltf(TRIANGLE_MESH ",'scenes':[{'nodes':[0,3]}],'nodes':[{'children':[1,2],'extensions':"
                           "{'KHR_node_visibility':{'visible':false}}},{'mesh':0},{'mesh':0},"
                           "{'mesh':0},{'mesh':0}]");
    assert_int_equal(run("overlap2d zfight --json " GLTF_PATH)->status, 0);
    assert_json("files/0/hidden_nodes", "2");
    begin_gltf();
    put_gltf(TRIANGLE_MESH ",'nodes':[{'mesh':0,'extensions':"
                           "{'KHR_node_visibility':{'visible':false}}}]");
    assert_contains(run("overlap2d zfight " GLTF_PATH)->err, "every mesh of the scene is hidden");
}

TEST(a_pattern_is_idle_only_if_it_matches_in_no_file_of_the_run) {
    put_folder("kit");
    put_text("kit/a.obj", "o Wall\n" MAPPED);
    put_text("kit/b.obj", "o Sky\n" MAPPED);
    const ran *result = run("overlap2d check --exclude Sky --exclude Skye kit");
    assert_int_equal(result->status, 0);
    assert_string_equal(result->err, "overlap2d: the pattern \"Skye\" matches nothing: no mesh, "
                                     "node or group has such a name\n");
    put_json("kit/overlap2d.json", "{'version':1,'options':{'exclude':'Sun'}}");
    assert_contains(run("overlap2d check kit")->err, "\"Sun\" matches nothing");
    assert_string_equal(run("overlap2d check kit/a.obj")->err, "");
}

TEST(a_folder_has_its_avatars_checked) {
    run("mkdir avatars && cp " CASE("msft_lod.gltf") " avatars/a.vrm");
    assert_int_equal(run("overlap2d check --json avatars")->status, 0);
    assert_json("files/0/summary/faces", "4");
}

TEST(a_lower_level_stands_in_for_its_node) {
    begin_gltf();
    const ov2_model *loaded = load_gltf(
        TRIANGLE_MESH ",'scenes':[{'nodes':[0]}],'nodes':[{'translation':[0,0,5],'children':[1]},"
                      "{'mesh':0,'extensions':{'MSFT_lod':{'ids':[2]}}},{'mesh':0}]");
    assert_placed(loaded, 1, 0, 1, 0, 5);
    assert_int_equal(loaded->objects_with_levels, 1);
    assert_int_equal(run("overlap2d zfight " GLTF_PATH)->status, 0);
}

#define TWICE_WITH_VARIANTS                                                                      \
    "'materials':[{},{'doubleSided':true}],'extensions':{'KHR_materials_variants':{'variants':"  \
    "[{'name':'Same'},{'name':'Cloth'},{'name':'Silk'}]}},'meshes':[{'primitives':[{"            \
    "'attributes':{'POSITION':0},'material':0},{'attributes':{'POSITION':0},'indices':1,"        \
    "'material':0,'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':" \
    "[1,2]}]}}}]}]"

TEST(a_fault_under_any_variant_counts_once) {
    begin_gltf();
    add_accessor("SCALAR", UINT8, NUMBERS(0, 2, 1));
    put_gltf(TWICE_WITH_VARIANTS);
    assert_int_equal(run("overlap2d zfight --strict --json " GLTF_PATH)->status, 1);
    assert_json("files/0/summary/errors", "1");
    assert_json("files/0/findings/0/material_variant_index", "1");
    const ran *result = run("overlap2d check --svg a.svg --html a.html --together " CASE(
        "root_with_parent.gltf") " " CASE("material_variants.gltf"));
    assert_contains(result->out, "under material variant \"Printed\"");
    assert_contains(result->out, "root_with_parent.gltf: nodes[1] \"banana\"");
}

TEST(flaws_that_leave_no_doubt_are_warnings) {
    static const bad_input flaws[] = {
        {TRIANGLE_MESH ",'scenes':[{'nodes':[0,1]}],'nodes':[{'children':[1]},{'mesh':0}]",
         "nodes[1]: a root of the scene is also a child of nodes[0]"},
        {TRIANGLE_MESH
         ",'scenes':[{'nodes':[1]}],'nodes':[{'children':[1],'scale':[2,2,2]},{'mesh':0}]",
         "placed once, as a root"},
        {TRIANGLE_MESH ",'scenes':[{'nodes':[0,0]}],'nodes':[{'mesh':0}]", "lists it twice"},
        {TRIANGLE_MESH ",'nodes':[{'children':[1,1]},{'mesh':0}]", "lists nodes[1] twice"},
        {TRIANGLE_MESH ",'nodes':[{'mesh':0,'rotation':[0,0,0,0]}]", "all zeros"},
        {TRIANGLE_MESH
         ",'nodes':[{'mesh':0,'scale':[1,1,1],'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}]",
         "adds nothing to its matrix"},
        {TRIANGLE_MESH ",'nodes':[{'mesh':0,'extensions':{'MSFT_lod':{'ids':[7]}}}]", "MSFT_lod"},
        {MESH("{'attributes':{'POSITION':0},'material':-1}"), "its material does not exist"},
        {MESH("{'attributes':{'POSITION':0},'indices':3}"), "the 4 elements of indices"},
        {"'meshes':[{'weights':[0,0],'primitives':[{'attributes':{'POSITION':0},'targets':[{}]}]}]",
         "2 weights for 1 morph targets"},
        {"'meshes':[{'name':'Arm','primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,"
         "'WEIGHTS_0':2}}]}],'skins':[{'joints':[1,2]}],"
         "'nodes':[{'mesh':0,'skin':0},{},{'translation':[9,9,9]}]",
         "meshes[0] \"Arm\", primitive 0: WEIGHTS_0 has NaN"}};
    begin_gltf();
    add_accessor("VEC4", UINT8, NUMBERS(0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    add_accessor("VEC4", FLOAT, NUMBERS(1, NAN, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    add_accessor("SCALAR", UINT8, NUMBERS(0, 1, 2, 0));
    for (size_t i = 0; i < COUNT_OF(flaws); i++) {
        const ov2_model *loaded = load_gltf(flaws[i].text);
        assert_int_equal(loaded->scene.instance_count, 1);
        assert_int_equal(loaded->scene.meshes[0].face_count, 1);
        assert_placed(loaded, 0, 0, 1, 0, 0);
        assert_non_null(loaded->warnings);
        assert_contains(loaded->warnings->message, flaws[i].fragment);
    }
    add_accessor("VEC3", FLOAT, NUMBERS(0, 0, 0, NAN, 0, 0, 0, 1, 0));
    assert_gltf_fails("'meshes':[{'name':'Arm','primitives':[{'attributes':{'POSITION':4}}]}]",
                      "element 1 is NaN or infinite, in POSITION of meshes[0] \"Arm\"");
}

TEST(warnings_reach_every_report_without_flooding_it) {
    begin_gltf();
    put_gltf(TRIANGLE_MESH
             ",'scenes':[{'nodes':[0,1,2,3,4,5]}],"
             "'nodes':[{'children':[1,2,3,4,5]},{'mesh':0,'name':'<b>'},{},{},{},{}]");
    const ran *result = run("overlap2d zfight " GLTF_PATH);
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "0 errors, 5 warnings");
    assert_contains(result->out, "(and 2 more like it)");
    assert_lacks(result->out, "nodes[4]:");
    run("overlap2d zfight --json " GLTF_PATH);
    assert_json("files/0/file_warnings/2/more", "2");
    assert_contains(run("overlap2d zfight --junit - " GLTF_PATH)->out, "&#60;b&#62;");
    run("overlap2d zfight --sarif - " GLTF_PATH);
    assert_contains(json_string_value(json_at(
                        output_json(), "runs/0/invocations/0/toolExecutionNotifications/0/level")),
                    "warning");
    assert_int_equal(run("overlap2d zfight --fail-on warning " GLTF_PATH)->status, 1);
    run("overlap2d zfight --write-baseline flaws.jsonl " GLTF_PATH);
    assert_int_equal(
        run("overlap2d zfight --fail-on warning --baseline flaws.jsonl " GLTF_PATH)->status, 0);
    assert_contains(run("overlap2d check --junit - absent.obj")->out, "directory\n</error>");
}

static size_t count_overlapping(const double *uvs, size_t faces, const ov2_material *material) {
    static const double positions[3 * 3 * 8] = {0};
    static const uint32_t materials[8] = {0};
    ov2_uv_set set = {.coordinates = {uvs, 3 * faces, 0, OV2_DOUBLE}};
    ov2_mesh mesh = {.size = sizeof mesh,
                     .positions = {positions, 3 * faces, 0, OV2_DOUBLE},
                     .face_count = faces,
                     .face_materials = material ? materials : NULL,
                     .uv_sets = &set,
                     .uv_set_count = 1};
    ov2_scene scene = {.size = sizeof scene,
                       .meshes = &mesh,
                       .mesh_count = 1,
                       .materials = material,
                       .material_count = material != NULL};
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.checks = OV2_CHECK_UV;
    options.wrap = material != NULL;
    options.padding = 2;
    ov2_report *report;
    assert_int_equal(ov2_audit(&scene, &options, &report, NULL), OV2_OK);
    size_t count = ov2_report_summary(report)->uv_overlapping_faces;
    ov2_report_free(report);
    return count;
}

/* Triangles on a coarse lattice, where many only touch, are moved out to tiles that show the same
 * texels. The same ones must overlap as before. */
TEST(wrapping_follows_the_sampler_exactly) {
    static const ov2_uv_transform transforms[] = {{{1, 0, 0, 0, 1, 0}}, {{0, 2, 0.25, 4, 0, -1.5}}};
    rng random = {17};
    for (int round = 0; round < 900; round++) {
        ov2_wrap wraps[2] = {(ov2_wrap)(round % 3), (ov2_wrap)(round / 3 % 3)};
        bool is_turned = round / 9 % 2;
        double shown[2 * 3 * 3], stored[2 * 3 * 3];
        for (int face = 0; face < 3; face++) {
            for (int axis = 0; axis < 2; axis++) {
                int tile = random_int(&random, -3, 3);
                for (int at = 6 * face; at < 6 * face + 6; at += 2) {
                    double place = random_int(&random, 0, 4) / 4.0;
                    bool mirrors = wraps[axis] == OV2_WRAP_MIRROR && tile % 2 != 0;
                    double uv = wraps[axis] == OV2_WRAP_CLAMP
                                    ? place + (tile > 1)
                                    : tile + (mirrors ? 1 - place : place);
                    shown[at + axis] = wraps[axis] == OV2_WRAP_CLAMP ? uv : place;
                    stored[at + (axis ^ is_turned)] = !is_turned ? uv
                                                      : axis     ? (uv + 1.5) / 4
                                                                 : (uv - 0.25) / 2;
                }
            }
        }
        ov2_texture texture = {.size = sizeof texture, .wrap_u = wraps[0], .wrap_v = wraps[1]};
        ov2_material material = {.size = sizeof material,
                                 .uv_transforms = &transforms[is_turned],
                                 .uv_transform_count = 1,
                                 .textures = &texture,
                                 .texture_count = 1};
        assert_int_equal(count_overlapping(stored, 3, &material),
                         count_overlapping(shown, 3, NULL));
    }
}

TEST(a_lightmap_is_no_larger_than_its_cap) {
    assert_int_equal(run("overlap2d uv --profile lightmap " CASE("large_lightmap.obj"))->status, 0);
    put_json("cap.json", "{'version':1,'options':{'profile':'lightmap','max_lightmap_size':512}}");
    run("overlap2d uv --json --config cap.json " CASE("large_lightmap.obj"));
    assert_json("files/0/uv_groups/0/resolution/0", "512");
    run("overlap2d uv --json --max-lightmap-size 512 " CASE("large_lightmap.obj"));
    assert_json("files/0/uv_groups/0/resolution/0", "2048");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(padding_ends_a_text_but_a_long_run_of_zeros_is_damage),
        cmocka_unit_test(padding_may_straddle_the_pieces_that_an_obj_is_read_in),
        cmocka_unit_test(a_no_break_space_is_a_blank_in_an_stl),
        cmocka_unit_test(groups_name_faces_and_leave_their_numbers_alone),
        cmocka_unit_test(names_give_levels_and_leave_helpers_out),
        cmocka_unit_test(a_repair_passes_over_the_groups_that_are_left_out),
        cmocka_unit_test(the_audit_refuses_sections_and_variants_that_are_not_the_meshs),
        cmocka_unit_test(a_header_gives_the_unit_unless_a_flag_does),
        cmocka_unit_test(a_released_baseline_is_in_the_files_own_units),
        cmocka_unit_test(a_baseline_names_the_materials_of_a_meshs_first_instance),
        cmocka_unit_test(a_line_is_in_an_objs_own_units_until_rules_3),
        cmocka_unit_test(a_line_has_assimps_names_and_grades_until_rules_3),
        cmocka_unit_test(hidden_nodes_are_mentioned),
        cmocka_unit_test(a_pattern_is_idle_only_if_it_matches_in_no_file_of_the_run),
        cmocka_unit_test(a_folder_has_its_avatars_checked),
        cmocka_unit_test(a_lower_level_stands_in_for_its_node),
        cmocka_unit_test(a_fault_under_any_variant_counts_once),
        cmocka_unit_test(flaws_that_leave_no_doubt_are_warnings),
        cmocka_unit_test(warnings_reach_every_report_without_flooding_it),
        cmocka_unit_test(wrapping_follows_the_sampler_exactly),
        cmocka_unit_test(a_lightmap_is_no_larger_than_its_cap),
    };
    return RUN_IN_FOLDER(tests);
}
