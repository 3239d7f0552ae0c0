/* check, uv and zfight. The demo scene's comments give the sizes expected here. */
#include "tests/cli/audit_scenes.h"
#include "tests/support/crowds.h"

#include <stdlib.h>
#include <string.h>

TEST(the_demo_names_each_planted_fault) {
    const ran *result = run("overlap2d check " DEMO);
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "room.obj: FAILED, 3 errors, 0 warnings, 3 notes\n");
    assert_contains(result->out, "zfight: 0.96 m² at (");
    assert_contains(result->out,
                    "0.02 mm apart, visibility 100% (decal)\n"
                    "           mesh \"Wall\", material \"Plaster\": face 0 (to keep)\n"
                    "           mesh \"Poster\", material \"Paper\": face 0 (to mend)\n"
                    "           This flickers. Lift the decal");
    assert_contains(result->out, "uv-overlap: 2 islands share 65536 texels at UV (");
    assert_contains(result->out, "mesh \"Crate\", material \"Wood\": faces 1, 4\n");
    assert_contains(result->out, "uv-fold: 1 island folds over 262144 texels");
    assert_contains(result->out, "  note     back-to-back: 1 place, ");
    assert_contains(result->out, "  note     uv-stack: 2 faces in matching islands");
    result = run("overlap2d check --all " DEMO);
    assert_contains(result->out, "back-to-back: 1 m² at (");
    assert_contains(result->out, "uv-stack: 2 islands coincide on 262144 texels");
}

/* The last vertex is no face's. */
TEST(json_has_the_scene_with_what_is_left_out) {
    put_text("a.obj", "v 0 0 0\nv 100 0 0\nv 0 100 0\nv 0 0 -50\nv 900 900 900\n"
                      "o Rock\nf 1 2 3\no UCX_Rock\nf 1 2 4\n");
    run("overlap2d zfight --json --unit cm a.obj");
    assert_json("files/0/scene",
                "{\"placed_faces\": 2, \"low\": [0, 0, -0.5], \"high\": [1, 1, 0]}");
    run("overlap2d uv --json a.obj");
    assert_json("files/0/scene", "absent");
}

TEST(json_has_the_counts_of_the_checks_that_ran) {
    assert_int_equal(run("overlap2d check --json " DEMO)->status, 1);
    assert_json("schema_version", "1");
    assert_json("files/0/status", "\"failed\"");
    assert_json("files/0/summary",
                "{\"faces\": 11, \"uv_overlapping_faces\": 6, \"uv_degenerate_faces\": 0, "
                "\"zfight_faces\": 2, \"back_to_back_faces\": 2, \"errors\": 3, \"warnings\": 0, "
                "\"notes\": 3}");
    assert_json("files/0/findings/0/area", "0.96");
    assert_json("files/0/findings/0/cause", "\"decal\"");
    assert_json("files/0/findings/0/visibility", "0.96");
    assert_json("files/0/findings/0/parts/0/sides", "[0]");
    assert_json("files/0/findings/0/parts/1/sides", "[1]");
    assert_json("files/0/findings/1/parts",
                "[{\"mesh\": \"Crate\", \"mesh_index\": 3, \"node\": null, "
                "\"material\": \"Wood\", \"material_index\": 3, \"faces\": [1, 4]}]");
    run("overlap2d uv --json --resolution=1024 " DEMO);
    assert_json("files/0/summary/zfight_faces", "absent");
    assert_json("files/0/findings/0/texels", "16384");
    run("overlap2d zfight " DEMO " --jsonl --unit cm");
    assert_json("summary/uv_overlapping_faces", "absent");
    assert_json("findings/0/area", "9.6e-5");
}

TEST(options_reach_the_audit) {
    assert_int_equal(run("overlap2d zfight --gap 0.00001 " DEMO)->status, 0);
    assert_int_equal(run("overlap2d zfight --min-width 2 " DEMO)->status, 0);
    assert_int_equal(run("overlap2d uv --min-area 300000 " DEMO)->status, 0);
    assert_contains(run("overlap2d uv --uv-set 1 " DEMO)->out,
                    "warning  uv-missing: 11 faces with no UVs in set 1");
    run("overlap2d uv --scope file --json " DEMO);
    assert_json("files/0/summary/uv_overlapping_faces", "11");
}

TEST(an_unreadable_file_wins_but_stops_nothing) {
    put_text("good.obj", MAPPED);
    put_text("bad.obj", TRIANGLE "f 1 2 4\n");
    assert_int_equal(run("overlap2d check good.obj")->status, 0);
    const ran *result = run("overlap2d check --json bad.obj " DEMO " good.obj");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "bad.obj: line 4: ");
    assert_json("files/0/status", "\"unreadable\"");
    assert_json("files/1/status", "\"failed\"");
    assert_json("files/2/status", "\"passed\"");
    assert_json("files/2/error", "absent");
    assert_contains(run("overlap2d check bad.obj good.obj")->out,
                    "2 files: 1 passed, 0 failed, 1 could not be checked");
}

TEST(unchecked_never_means_passed) {
    put_text("bare.obj", TRIANGLE "f 1 2 3\n");
    put_text("points.obj", TRIANGLE);
    assert_int_equal(run("overlap2d check bare.obj")->status, 0);
    assert_int_equal(run("overlap2d uv bare.obj")->status, 1);
    assert_refused("overlap2d check points.obj", "points.obj: the file has no faces");
    assert_refused("overlap2d check absent.glb", "absent.glb: ");
    assert_refused("{ overlap2d check bare.obj >/dev/full; }", "cannot write the output");
}

TEST(mistakes_in_usage_say_what_is_wanted) {
    assert_refused("overlap2d", "Usage:");
    assert_refused("overlap2d model.glb", "\"model.glb\" is not a command");
    assert_refused("overlap2d check", "check needs a model file");
    assert_refused("overlap2d uv --jsno a.obj", "uv has no option --jsno");
    assert_refused("overlap2d uv a.obj --jobs", "--jobs needs a value");
    assert_refused("overlap2d uv --jobs 1.5 a.obj", "--jobs takes a whole number from 1 to 256");
    assert_refused("overlap2d zfight --gap 0,1 a.obj", "not \"0,1\"");
    assert_refused("overlap2d uv --scope 0 a.obj", "--scope takes material, mesh or file");
    assert_contains(run("overlap2d check --help")->out, "Examples:");
    assert_contains(run("overlap2d --version")->out, "overlap2d " OV2_VERSION);
}

TEST(names_stay_text) {
    put_text("a\"b\\.obj",
             "o caf\xe9 \"\x1b[2J\\ \xe2\x80\xae\xf0\x9f\x8e\xb2\n" MAPPED "f 1/1 2/2 3/3\n");
    assert_contains(run("overlap2d check a?b?.obj")->out, "café \"\\u001b[2J\\ \\u202e🎲");
    run("overlap2d check --json a?b?.obj");
    assert_string_equal(json_string_value(json_at(output_json(), "files/0/path")), "a\"b\\.obj");
    assert_string_equal(
        json_string_value(json_at(output_json(), "files/0/findings/0/parts/0/mesh")),
        "café \"\x1b[2J\\ \xe2\x80\xae🎲"); /* NOLINT(misc-misleading-bidirectional) */
}

static void put_crowd(const char *path, crowd_kind kind, size_t count) {
    FILE *out = fopen(path, "w");
    assert_non_null(out);
    for (size_t i = 0; i < 3 * count; i++) {
        ov2_vec2 at = crowd_corner(kind, count, i / 3, i % 3);
        fprintf(out, "o part%zu\nv %f %f 0\nvt %f %f\n%s", i / 30, at.x, at.y, at.x, at.y,
                i % 3 == 2 ? "f -3/-3 -2/-2 -1/-1\n" : "");
    }
    assert_int_equal(fclose(out), 0);
}

TEST(a_large_report_is_short_and_the_same_on_any_number_of_threads) {
    put_crowd("mixed.obj", CROWD_MIXED, 9000);
    assert_int_equal(run("overlap2d check --scope file --json --jobs 1 mixed.obj")->status, 1);
    char *alone = strdup(run("overlap2d check --scope file --json --jobs 1 mixed.obj")->out);
    assert_string_equal(run("overlap2d check --scope file --json --jobs 7 mixed.obj")->out, alone);
    free(alone);
    size_t lines = 0;
    for (const char *at = run("overlap2d check mixed.obj")->out; *at; at++) {
        lines += *at == '\n';
    }
    assert_in_range(lines, 10, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_names_each_planted_fault),
        cmocka_unit_test(json_has_the_scene_with_what_is_left_out),
        cmocka_unit_test(json_has_the_counts_of_the_checks_that_ran),
        cmocka_unit_test(options_reach_the_audit),
        cmocka_unit_test(an_unreadable_file_wins_but_stops_nothing),
        cmocka_unit_test(unchecked_never_means_passed),
        cmocka_unit_test(mistakes_in_usage_say_what_is_wanted),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(a_large_report_is_short_and_the_same_on_any_number_of_threads),
    };
    return RUN_IN_FOLDER(tests);
}
