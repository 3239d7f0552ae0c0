/* overlap2d fix, as a user meets it. The patchers have tests of their own, in tests/formats. */
#include "tests/cli/audit_scenes.h"
#include "tests/formats/gltf_fixture.h"

#include <string.h>

#define WALL "o Wall\nv 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nf 1 2 3 4\n"
#define POSTER "o Poster\nv 1 1 0\nv 2 1 0\nv 2 2 0\nv 1 2 0\nf 5 6 7 8\n"
#define MATERIALS "newmtl Paint\nKd 1 0 0\n"

static void assert_runs(int status, const char *command) {
    const ran *result = run("%s", command);
    if (result->status != status) {
        fail_msg("%s: status %d\n%s%s", command, result->status, result->out, result->err);
    }
}

static const char *output_of(const char *command) {
    return run("%s", command)->out;
}

/* A small triangle on a large one, in one buffer, so that mending must change the buffer. */
static void put_decal_gltf(const char *more) {
    char members[512];
    begin_gltf();
    add_accessor("VEC3", FLOAT, NUMBERS(0, 0, 0, 4, 0, 0, 0, 4, 0, 1, 1, 0, 2, 1, 0, 1, 2, 0));
    snprintf(members, sizeof members, MESH("{'attributes':{'POSITION':1}}") "%s", more);
    put_gltf(members);
}

TEST(a_decal_is_lifted_and_nothing_else_changes) {
    put_text("room.obj", "# a room\n" WALL POSTER);
    const ran *result = run("overlap2d fix room.obj -o mended.obj");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "room.obj: mended 1 of 1 finding\n");
    assert_contains(result->out, "lifted 4 vertices of mesh \"Poster\" by ");
    assert_contains(result->out, "mended.obj: passed");
    assert_runs(0, "overlap2d zfight mended.obj");
    assert_runs(1, "overlap2d zfight room.obj");
    /* The wall faces +z, and the poster must be past the gap and within fifty of them. */
    assert_string_equal(
        output_of("awk '$1 == \"v\" && $4 > 0.0001 && $4 <= 0.005 { $4 = 0; n++ } 1; "
                  "END { print n }' mended.obj"),
        "# a room\n" WALL POSTER "4\n");
    assert_contains(output_of("overlap2d fix mended.obj -o again.obj"), "nothing to mend");
    assert_runs(0, "cmp mended.obj again.obj");
}

TEST(what_is_left_is_named_and_the_status_is_1) {
    put_text("room.obj", WALL POSTER);
    const ran *result = run("overlap2d fix room.obj -o left.obj --max-move 0.00001");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "mended 0 of 1 finding");
    assert_contains(result->out, "\"Poster\"");
    assert_contains(result->out, "a larger move than --max-move allows");
    assert_runs(0, "cmp room.obj left.obj");
    assert_runs(1, "overlap2d fix room.obj --dry-run --max-move 0.00001 --json");
    assert_json("files/0/status", "\"failed\"");
    assert_json("files/0/fix/findings/0/obstacle", "\"too-far\"");
    assert_json("files/0/fix/left", "1");
}

TEST(a_dry_run_writes_only_its_reports) {
    put_folder("dry");
    put_text("dry/room.obj", WALL POSTER);
    assert_runs(0, "overlap2d fix dry/room.obj -o dry/new.obj --dry-run --json --html dry/a.html "
                   "--junit dry/a.xml");
    assert_json("files/0/path", "\"dry/new.obj\"");
    assert_json("files/0/status", "\"passed\"");
    assert_json("files/0/fix/dry_run", "true");
    assert_json("files/0/fix/findings/0/mended", "true");
    assert_json("files/0/fix/edits/0/reason", "\"decal\"");
    assert_json("files/0/fix/edits/0/mesh", "\"Poster\"");
    assert_string_equal(output_of("ls dry"), "a.html\na.xml\nroom.obj\n");
    assert_string_equal(output_of("grep -c '^<script type=.application' dry/a.html"), "2\n");
}

TEST(settings_and_baselines_say_what_is_mended) {
    put_folder("ruled");
    put_text("ruled/room.obj", WALL POSTER);
    assert_runs(0, "overlap2d zfight ruled/room.obj --write-baseline known.jsonl");
    assert_contains(output_of("overlap2d fix ruled/room.obj -o b.obj --baseline known.jsonl"),
                    "nothing to mend\nb.obj: passed");
    put_json("ruled/overlap2d.json", "{'version':1,'options':{'gap':0.002}}");
    assert_runs(0, "overlap2d fix ruled/room.obj -o wide.obj");
    assert_runs(0, "overlap2d zfight --gap 0.002 wide.obj");
    assert_runs(0, "overlap2d fix ruled/room.obj -o narrow.obj --no-config");
    assert_runs(1, "overlap2d zfight --gap 0.002 narrow.obj");
    assert_contains(output_of("overlap2d fix ruled/room.obj --dry-run --exclude Poster --wrap"),
                    "nothing to mend");
}

TEST(a_gltf_keeps_its_old_buffer_even_in_place) {
    put_decal_gltf("");
    assert_runs(0, "cp model.bin old.bin && cp model.gltf old.gltf");
    assert_contains(output_of("overlap2d fix model.gltf -o model.gltf"), "buffer is model-2.bin");
    assert_runs(0, "cmp model.bin old.bin && overlap2d zfight model.gltf");
    assert_runs(1, "overlap2d zfight old.gltf");
    /* The same run again finds its own buffer there. */
    assert_runs(0, "overlap2d fix old.gltf -o model.gltf && test ! -e model-3.bin");
}

TEST(a_gltf_takes_its_files_to_another_folder) {
    put_decal_gltf(",'images':[{'uri':'maps/old%20paint.png'},{'uri':'../common/sky.png'}]");
    assert_runs(0, "mkdir -p from/maps far/to && mv model.gltf model.bin from && "
                   "echo paint >'from/maps/old paint.png'");
    assert_runs(0, "overlap2d fix from/model.gltf -o 'far/to/a b.gltf'");
    assert_string_equal(output_of("cd far/to && find . -type f | sort"),
                        "./a b.bin\n./a b.gltf\n./maps/old paint.png\n");
    assert_contains(output_of("cat far/to/*.gltf"), "\"a%20b.bin\"");
    assert_contains(output_of("cat far/to/*.gltf"), "\"../../common/sky.png\"");
    assert_runs(0, "overlap2d zfight far/to");

    put_folder("clean");
    assert_contains(output_of("overlap2d fix 'far/to/a b.gltf' -o clean/c.gltf"),
                    "names \"../../common/sky.png\", which leads elsewhere");
    assert_runs(0, "cmp 'far/to/a b.gltf' clean/c.gltf && overlap2d zfight clean/c.gltf");
}

TEST(an_obj_takes_its_libraries_and_their_images) {
    assert_runs(0, "mkdir -p kit/src/lib kit/deep/out && echo a >kit/src/lib/a.png");
    put_text("kit/src/room.obj", "mtllib lib/own.mtl ../shared.mtl\nusemtl Paint\n" WALL POSTER);
    put_text("kit/src/lib/own.mtl", MATERIALS "map_Kd -s 2 2 a.png\r\nbump ..\\..\\b.png\n");
    assert_runs(0, "overlap2d fix --strict kit/src/room.obj -o kit/deep/out/room.obj");
    assert_string_equal(output_of("head -n 1 kit/deep/out/room.obj"),
                        "mtllib lib/own.mtl ../../shared.mtl\n");
    assert_string_equal(output_of("cat kit/deep/out/lib/own.mtl kit/deep/out/lib/a.png"),
                        MATERIALS "map_Kd -s 2 2 a.png\r\nbump ../../../b.png\na\n");
}

TEST(no_other_file_is_replaced_and_a_failure_leaves_nothing) {
    assert_runs(0, "mkdir -p mine/lib theirs/lib empty && echo theirs >theirs/lib/own.mtl");
    put_text("mine/room.obj", "mtllib lib/own.mtl odd.obj\n" WALL POSTER);
    put_text("mine/lib/own.mtl", MATERIALS);
    put_text("mine/odd.obj", MATERIALS);
    assert_refused("overlap2d fix mine/room.obj -o theirs/room.obj", "is a different file");
    assert_string_equal(output_of("find theirs -type f | xargs cat"), "theirs\n");
    assert_refused("overlap2d fix mine/room.obj -o mine/odd.obj", "a file that it names");
    assert_refused("overlap2d fix mine/room.obj -o a.obj --html mine/lib/own.mtl", "overwrite");
    assert_refused("overlap2d fix mine/room.obj -o empty/a.obj --html empty/odd.obj", "overwrite");
    assert_string_equal(output_of("ls empty"), "");
}

TEST(the_check_tells_of_fix_only_when_a_z_fight_fails) {
    put_text("room.obj", WALL POSTER);
    assert_contains(output_of("overlap2d zfight room.obj"), "overlap2d fix MODEL -o OUT");
    assert_null(strstr(output_of("overlap2d zfight --fail-on never room.obj"), "fix"));
    assert_null(strstr(output_of("overlap2d uv room.obj"), "fix"));
    assert_contains(output_of("overlap2d fix room.obj --dry-run"), "room.obj, once mended: passed");
}

TEST(a_group_that_doubles_another_is_not_deleted) {
    put_text("rack.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\ng Sword\nf 1 2 3\ng Axe\nf 1 2 3\n");
    assert_runs(0, "overlap2d fix --strict rack.obj -o rack.obj --json");
    assert_json("files/0/summary/faces", "2");
}

/* Among them are a header's unit, levels of detail, variants, and findings that must be left. */
TEST(fix_and_zfight_agree_before_and_after) {
    assert_string_equal(
        output_of("for model in $PROJECT/tests/data/verdicts/*.obj "
                  "$PROJECT/tests/data/verdicts/*.gltf; do "
                  "out=agreed.${model##*.}; overlap2d zfight --strict $model >said; was=$?; "
                  "overlap2d fix --strict $model -o $out >said; is=$?; "
                  "grep -q 'nothing to mend' said; [ $? = $was ] || echo before $model; "
                  "[ $was = 1 ] || cmp $model $out; "
                  "overlap2d zfight --strict $out >said; [ $? = $is ] || echo after $model; done"),
        "");
}

static void put_quantised_decal(const char *scale) {
    char members[512];
    begin_gltf();
    add_accessor(
        "VEC3", INT16,
        NUMBERS(0, 0, 0, 9000, 0, 0, 0, 9000, 0, 2000, 2000, 0, 4000, 2000, 0, 2000, 4000, 0));
    snprintf(members, sizeof members,
             MESH("{'attributes':{'POSITION':1}}") ",'nodes':[{'mesh':0,'scale':[%s]}]", scale);
    put_gltf(members);
}

TEST(quantised_positions_move_by_whole_steps_or_are_left) {
    put_quantised_decal("0.001,0.001,0.001");
    assert_runs(0, "overlap2d fix model.gltf -o fine.gltf --json");
    assert_json("files/0/fix/largest_move", "0.001");
    assert_string_equal(output_of("od -An -v -td2 -j54 fine.bin | xargs"),
                        "2000 2000 1 4000 2000 1 2000 4000 1\n");
    put_quantised_decal("0.01,0.01,0.01");
    const ran *result = run("overlap2d fix model.gltf -o coarse.gltf");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "steps that are too coarse");
    assert_runs(0, "cmp model.gltf coarse.gltf");
}

TEST(placements_stay_placements) {
    begin_gltf();
    put_gltf(TRIANGLE_MESH ",'nodes':[{'mesh':0},{'mesh':0,'name':'Twin'}]");
    assert_runs(0, "overlap2d fix --strict model.gltf -o moved.gltf --json");
    assert_json("files/0/fix/moved_instances", "1");
    assert_json("files/0/fix/outputs", "[\"moved.gltf\"]");
    assert_json("files/0/summary/faces", "1");
}

TEST(a_skinned_decal_is_lifted_in_its_pose) {
    begin_gltf();
    add_accessor("VEC3", FLOAT, NUMBERS(0, 0, 0, 4, 0, 0, 0, 4, 0, 1, 1, 0, 2, 1, 0, 1, 2, 0));
    add_accessor("VEC4", UINT8, (const double[24]){0}, 24);
    add_accessor("VEC4", FLOAT,
                 (const double[24]){1, [4] = 1, [8] = 1, [12] = 1, [16] = 1, [20] = 1}, 24);
    put_gltf(MESH(
        "{'attributes':{'POSITION':1,'JOINTS_0':2,'WEIGHTS_0':3}}") ",'skins':[{'joints':[1]}],'"
                                                                    "nodes':[{'mesh':0,'skin':0},"
                                                                    "{'rotation':[0.6,0,0,0.8],'"
                                                                    "scale':[1,1,0.01]}]");
    assert_runs(0, "overlap2d fix --strict model.gltf -o posed.gltf");
    assert_runs(0, "overlap2d zfight --strict posed.gltf");
}

TEST(compressed_geometry_is_refused_only_if_it_needs_mending) {
    put_decal_gltf("");
    assert_runs(0, "sed 's/\"buffer\":0,/&\"extensions\":{\"EXT_meshopt_compression\":{}},/' "
                   "model.gltf >packed.gltf");
    assert_refused("overlap2d fix packed.gltf -o unpacked.gltf", "gltf-transform cp IN OUT");
    assert_runs(0, "test ! -e unpacked.gltf");
    assert_runs(
        0, "overlap2d fix packed.gltf -o same.gltf --fail-on never && cmp packed.gltf same.gltf");
}

TEST(a_full_disk_leaves_the_model_and_no_new_buffer) {
    put_decal_gltf("");
    assert_runs(
        0, "mkdir full && cp model.bin full && printf '%5000s' >>model.gltf && cp model.gltf full");
    assert_refused("ulimit -f 2; overlap2d fix full/model.gltf -o full/model.gltf", "cannot write");
    assert_string_equal(output_of("ls -A full && cmp model.gltf full/model.gltf"),
                        "model.bin\nmodel.gltf\n");
}

TEST(a_link_to_nowhere_leaves_nothing) {
    assert_runs(0, "mkdir -p linked/lib void && ln -s nowhere/a.obj void/a.obj");
    put_text("linked/room.obj", "mtllib lib/own.mtl\n" WALL POSTER);
    put_text("linked/lib/own.mtl", MATERIALS);
    assert_refused("overlap2d fix linked/room.obj -o void/a.obj", "cannot write");
    assert_string_equal(output_of("ls void"), "a.obj\n");
}

TEST(mistakes_are_explained) {
    put_text("room.obj", WALL POSTER);
    put_text("part.stl", "solid a\nendsolid\n");
    put_text("rig.fbx", "; FBX 7.4.0 project file\n");
    put_text("bad.obj", "v 0 0\n");
    assert_refused("overlap2d fix room.obj", "needs -o OUT");
    assert_refused("overlap2d fix room.obj bad.obj -o a.obj", "takes one model");
    assert_refused("overlap2d fix room.obj -o -", "standard output");
    assert_refused("overlap2d fix room.obj -o room.glb", "must end with \".obj\"");
    assert_refused("overlap2d fix room.obj -o absent/a.obj", "folder of absent/a.obj");
    assert_refused("overlap2d fix room.obj -o a.obj --max-move 0", "--max-move takes");
    assert_refused("overlap2d fix . --dry-run", "this is a folder");
    assert_refused("overlap2d fix absent.obj -o a.obj", "absent.obj: cannot open");
    assert_refused("overlap2d fix bad.obj -o a.obj", "bad.obj: line 1");
    assert_refused("overlap2d fix part.stl -o a.stl", "export the model as glTF, GLB or OBJ");
    assert_runs(2, "overlap2d fix rig.fbx -o a.fbx --json");
    assert_json("files/0/status", "\"unreadable\"");
    assert_runs(0, "test ! -e a.obj -a ! -e a.stl -a ! -e a.fbx");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decal_is_lifted_and_nothing_else_changes),
        cmocka_unit_test(what_is_left_is_named_and_the_status_is_1),
        cmocka_unit_test(a_dry_run_writes_only_its_reports),
        cmocka_unit_test(settings_and_baselines_say_what_is_mended),
        cmocka_unit_test(a_gltf_keeps_its_old_buffer_even_in_place),
        cmocka_unit_test(a_gltf_takes_its_files_to_another_folder),
        cmocka_unit_test(an_obj_takes_its_libraries_and_their_images),
        cmocka_unit_test(no_other_file_is_replaced_and_a_failure_leaves_nothing),
        cmocka_unit_test(the_check_tells_of_fix_only_when_a_z_fight_fails),
        cmocka_unit_test(quantised_positions_move_by_whole_steps_or_are_left),
        cmocka_unit_test(placements_stay_placements),
        cmocka_unit_test(a_skinned_decal_is_lifted_in_its_pose),
        cmocka_unit_test(compressed_geometry_is_refused_only_if_it_needs_mending),
        cmocka_unit_test(a_full_disk_leaves_the_model_and_no_new_buffer),
        cmocka_unit_test(a_link_to_nowhere_leaves_nothing),
        cmocka_unit_test(a_group_that_doubles_another_is_not_deleted),
        cmocka_unit_test(fix_and_zfight_agree_before_and_after),
        cmocka_unit_test(mistakes_are_explained),
    };
    return RUN_IN_FOLDER(tests);
}
