/* Which faces make the scene, and that what is left unchecked is said. */
#include "tests/cli/audit_scenes.h"
#include "tests/formats/gltf_fixture.h"

TEST(an_unsupported_model_in_a_folder_is_listed_as_skipped) {
    run("mkdir -p art source");
    put_text("art/a.obj", MAPPED);
    put_text("art/b.USDZ", "PK");
    put_text("art/c.blend", "BLENDER");
    put_text("art/notes.txt", "no model");
    const ran *result = run("overlap2d check art --svg a.svg --junit a.xml");
    assert_int_equal(result->status, 0);
    assert_contains(result->out,
                    "art/b.USDZ: skipped, .usdz files are not supported here; the Python");
    assert_contains(result->out, "3 files: 1 passed, 0 failed, 0 could not be checked, 2 skipped");
    assert_contains(run("cat a.svg")->out, "</svg>");
    assert_contains(run("cat a.xml")->out, "<skipped message=\".blend files are not supported");
    run("overlap2d check art --json");
    assert_json("files/2/path", "\"art/c.blend\"");
    assert_json("files/2/status", "\"skipped\"");

    assert_int_equal(run("overlap2d check art/c.blend")->status, 2);
    put_text("source/c.blend", "BLENDER");
    result = run("overlap2d check source");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "source: the folder has no models that can be read");
}

TEST(other_scenes_are_mentioned_and_can_be_chosen) {
    begin_gltf();
    put_gltf(TRIANGLE_MESH ",'nodes':[{'mesh':0},{'mesh':0},{'mesh':0}],'scene':0,"
                           "'scenes':[{'nodes':[0]},{'nodes':[1,2]}]");
    const ran *result = run("overlap2d zfight model.gltf");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "Not checked for z-fighting: 1 other scene; --scene N chooses");
    run("mkdir scenes; cp model.* scenes");
    assert_contains(run("overlap2d zfight scenes")->out, "1 other scene");
    assert_int_equal(run("overlap2d zfight model.gltf --scene 1 --jsonl")->status, 1);
    assert_json("other_scenes", "1");
    assert_refused("overlap2d zfight model.gltf --scene 2", "scene");
}

static void put_house(void) {
    put_panels("wall.obj", PANELS({"Wall", {0, 0, 4, 3}, 0, {0, 0, 0.5, 0.5}}));
    put_panels("poster.obj", PANELS({"Poster", {1, 1, 1, 0.5}, 0, {0.25, 0.25, 0.5, 0.5}}));
}

TEST(files_together_are_one_scene) {
    put_house();
    assert_int_equal(run("overlap2d check wall.obj poster.obj")->status, 0);
    assert_int_equal(run("overlap2d check --together wall.obj poster.obj --json")->status, 1);
    assert_json("files/0/path", "\"wall.obj + poster.obj\"");
    assert_json("files/0/together", "[\"wall.obj\", \"poster.obj\"]");
    assert_json("files/0/summary/faces", "2");
    assert_json("files/0/summary/uv_overlapping_faces", "0");
    assert_json("files/0/findings/0/area", "0.5");
    assert_json("files/0/findings/0/parts/1/file", "\"poster.obj\"");
    assert_json("files/1", "absent");
    assert_contains(run("overlap2d zfight --together wall.obj poster.obj --overlay o.glb")->out,
                    "mesh \"poster.obj: Poster\"");
    assert_int_equal(run("test -s o.glb")->status, 0);
}

TEST(a_file_that_is_named_twice_does_not_fight_itself) {
    put_house();
    assert_int_equal(run("overlap2d zfight --together wall.obj ./wall.obj --json")->status, 0);
    assert_json("files/0/summary/faces", "1");
}

TEST(a_file_that_cannot_take_part_is_told_of) {
    put_house();
    put_text("bad.obj", "f 1 2 3\n");
    put_text("points.obj", TRIANGLE);
    assert_int_equal(
        run("overlap2d zfight --together wall.obj bad.obj points.obj poster.obj --json")->status,
        2);
    assert_json("files/0/status", "\"unreadable\"");
    assert_json("files/1/error", "\"the file has no faces to check\"");
    assert_json("files/2/status", "\"failed\"");
}

TEST(a_baseline_accepts_a_fault_between_files) {
    put_house();
    const char *check = "overlap2d zfight --together wall.obj poster.obj";
    assert_int_equal(run("%s --write-baseline known.jsonl", check)->status, 0);
    const ran *result = run("%s --baseline known.jsonl", check);
    assert_int_equal(result->status, 0);
    assert_string_equal(result->err, "");
}

TEST(an_empty_scene_is_called_the_default_only_if_none_was_chosen) {
    begin_gltf();
    put_gltf(TRIANGLE_MESH ",'nodes':[{'mesh':0}],'scene':0,'scenes':[{},{'nodes':[0]},{}]");
    assert_int_equal(run("overlap2d zfight model.gltf --jsonl")->status, 2);
    assert_json("error", "\"the file's default scene has no faces to check\"");
    assert_int_equal(run("overlap2d zfight model.gltf --scene 2 --jsonl")->status, 2);
    assert_json("error", "\"the chosen scene has no faces to check\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unsupported_model_in_a_folder_is_listed_as_skipped),
        cmocka_unit_test(other_scenes_are_mentioned_and_can_be_chosen),
        cmocka_unit_test(files_together_are_one_scene),
        cmocka_unit_test(a_file_that_is_named_twice_does_not_fight_itself),
        cmocka_unit_test(a_file_that_cannot_take_part_is_told_of),
        cmocka_unit_test(a_baseline_accepts_a_fault_between_files),
        cmocka_unit_test(an_empty_scene_is_called_the_default_only_if_none_was_chosen),
    };
    return RUN_IN_FOLDER(tests);
}
