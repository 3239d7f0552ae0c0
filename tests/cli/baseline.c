/* --baseline and --write-baseline. */
#include "tests/cli/audit_scenes.h"

#include <stdlib.h>
#include <string.h>

#define HEADER "{\"overlap2d_baseline\": 1}\n"

static const panel wall = {"Wall", .place = {0, 0, 10, 10}};
static const panel poster = {"Poster", .place = {1, 1, 2, 1}};
static const panel sign = {"Sign", .place = {6, 6, 1, 1}};

static void accept(const char *arguments) {
    remove("known.jsonl");
    assert_int_equal(run("overlap2d %s --write-baseline known.jsonl", arguments)->status, 0);
}

static int status_of(const panel *panels, size_t count) {
    put_panels("a.obj", panels, count);
    return run("overlap2d zfight a.obj --baseline known.jsonl --jsonl")->status;
}

static long count_lines(const char *fragment) {
    return strtol(run("grep -c -F '%s' known.jsonl", fragment)->out, NULL, 10);
}

TEST(accepted_findings_are_quiet_and_still_counted) {
    put_panels("a.obj", PANELS(wall, poster));
    accept("zfight a.obj");
    assert_string_equal(
        run("cat known.jsonl")->out,
        HEADER "{\"file\": \"a.obj\", \"kind\": \"zfight\", \"meshes\": [\"Poster\", \"Wall\"], "
               "\"materials\": [\"Paint\"], \"low\": [1, 1, 0], \"high\": [3, 2, 0], \"area\": 2, "
               "\"severity\": \"error\", \"rules\": 3}\n");
    assert_int_equal(status_of(PANELS(wall, poster, sign)), 1);
    assert_json("summary/zfight_faces", "3");
    assert_json("summary/errors", "2");
    assert_json("baseline", "{\"accepted\": 1, \"unmatched\": 0}");
    assert_json("findings/0/accepted", "true");
    assert_json("findings/1/accepted", "absent");
    const char *text = run("overlap2d zfight a.obj --baseline known.jsonl")->out;
    assert_contains(text, "FAILED, 1 error, 0 warnings, 0 notes; 1 accepted by the baseline");
    assert_contains(text, "Sign");
    assert_lacks(text, "Poster");
    assert_contains(run("overlap2d zfight a.obj --baseline known.jsonl --all")->out, "(accepted)");
}

TEST(another_export_changes_neither_the_verdict_nor_the_file) {
    put_panels("a.obj", PANELS(wall, poster, sign));
    accept("check a.obj");
    char *before = strdup(run("cat known.jsonl")->out);
    put_panels_again("a.obj", PANELS(wall, poster, sign));
    assert_int_equal(run("overlap2d check a.obj --baseline known.jsonl --fail-on note")->status, 0);
    run("overlap2d check a.obj ./a.obj --write-baseline known.jsonl");
    assert_string_equal(run("cat known.jsonl")->out, before);
    free(before);
}

TEST(a_finding_that_grows_moves_or_spreads_fails) {
    put_panels("a.obj", PANELS(wall, poster));
    accept("zfight a.obj");
    assert_int_equal(status_of(PANELS(wall, {"Poster", .place = {1.01, 1, 2, 1.01}})), 0);
    assert_int_equal(status_of(PANELS(wall, {"Poster", .place = {1, 1, 3, 1}})), 1);
    assert_int_equal(status_of(PANELS(wall, {"Poster", .place = {1.5, 1, 2, 1}})), 1);
    assert_int_equal(status_of(PANELS(wall, {"Flyer", .place = {1, 1, 2, 1}})), 1);
    assert_int_equal(status_of(PANELS(wall, poster, {"Flyer", .place = {1, 1, 1, 1}})), 1);
    assert_int_equal(status_of(PANELS(wall, poster, {"Poster", .place = {5, 1, 2, 1}})), 1);
    assert_int_equal(status_of(PANELS(wall, poster)), 0);
    run("sed -i 's/\"area\": 2/\"area\": 1/' known.jsonl");
    assert_int_equal(status_of(PANELS(wall, poster)), 1);
    accept("zfight a.obj");
    run("sed -i s/error/warning/ known.jsonl");
    assert_int_equal(status_of(PANELS(wall, poster)), 1);
}

TEST(what_is_left_after_a_repair_stays_accepted) {
    const panel left = {"Poster", .place = {1, 1, 0.5, 1}},
                right = {"Poster", .place = {2.5, 1, 0.5, 1}};
    put_panels("a.obj", PANELS(wall, poster));
    accept("zfight a.obj");
    assert_int_equal(status_of(PANELS(wall, left, right)), 0);
    assert_json("baseline", "{\"accepted\": 2, \"unmatched\": 0}");
    assert_int_equal(status_of(PANELS(wall)), 0);
    assert_json("baseline", "{\"accepted\": 0, \"unmatched\": 1}");
    assert_contains(run("overlap2d zfight a.obj --baseline known.jsonl")->out,
                    "1 entry no longer matches anything");
    run("overlap2d zfight a.obj --write-baseline known.jsonl");
    assert_string_equal(run("cat known.jsonl")->out, HEADER);
}

TEST(findings_that_come_to_touch_stay_accepted) {
    put_panels("a.obj", PANELS(wall, poster, {"Sign", .place = {3.01, 1, 1, 1}}));
    accept("zfight a.obj");
    assert_int_equal(count_lines("zfight"), 2);
    assert_int_equal(status_of(PANELS(wall, poster, {"Sign", .place = {2.99, 1, 1, 1}})), 0);
    assert_json("baseline", "{\"accepted\": 1, \"unmatched\": 0}");
    assert_int_equal(status_of(PANELS(wall, poster, {"Sign", .place = {2.99, 1, 2, 1}})), 1);
}

TEST(paths_survive_another_folder_and_another_checkout) {
    run("mkdir -p old/ci old/art drive deep/er");
    put_text("old/art/caf\xe9.obj", "o \xe9\\\"\n" FIGHTING);
    put_text("drive/b.obj", FIGHTING);
    run("ln -s \"$PWD/drive\" old/linked");
    assert_int_equal(run("(cd old; overlap2d zfight . --write-baseline ci/known.jsonl)")->status,
                     0);
    assert_contains(run("cat old/ci/known.jsonl")->out, "{\"file\": \"../art/café.obj\"");
    run("mv old deep/er/new; ln -s deep/er/new/art shortcut");
    assert_int_equal(
        run("(cd deep/er/new/art; overlap2d zfight .. --baseline ../ci/known.jsonl)")->status, 0);
    assert_int_equal(
        run("overlap2d zfight shortcut --baseline \"$PWD/deep/er/new/ci/known.jsonl\"")->status, 0);
    run("cp drive/b.obj shortcut/");
    assert_int_equal(run("overlap2d zfight shortcut --baseline deep/er/new/ci/known.jsonl")->status,
                     1);
}

TEST(writing_keeps_what_the_run_did_not_look_at) {
    put_panels("a.obj", PANELS(wall, poster, sign));
    put_text("b.obj", FIGHTING);
    put_text("c.obj", FIGHTING);
    accept("check c.obj b.obj a.obj");
    assert_int_equal(count_lines("zfight"), 4);
    assert_int_equal(run("{ sed 1d known.jsonl | LC_ALL=C sort -c; }")->status, 0);
    run("sed -i '/\"error\"/s/}$/, \"why\": \"a decal\"}/' known.jsonl");
    char *before = strdup(run("cat known.jsonl")->out);
    put_text("b.obj", "f 1 2 3\n");
    remove("c.obj");
    static const char *const partial[] = {"check a.obj b.obj", "zfight a.obj",
                                          "check --ignore zfight a.obj",
                                          "zfight --exclude Sign a.obj"};
    for (size_t i = 0; i < COUNT_OF(partial); i++) {
        const ran *result = run("overlap2d %s --write-baseline known.jsonl", partial[i]);
        assert_int_equal(result->status, i == 0 ? 2 : 0);
        assert_contains(result->err, "1 file that cannot be found (c.obj)");
        assert_string_equal(run("cat known.jsonl")->out, before);
    }
    free(before);
    assert_lacks(run("overlap2d uv --ignore uv-missing a.obj --baseline known.jsonl")->out,
                 "no longer");
    run("overlap2d uv a.obj --write-baseline known.jsonl");
    assert_int_equal(count_lines("a decal"), 4);
}

static const panel lid = {"Lid", {0, 0, 1, 1}, 0, {0, 0, 0.5, 0.5}};

TEST(a_uv_finding_is_known_at_any_resolution_until_it_grows) {
    const panel side = {"Side", {2, 0, 1, 1}, 0, {0.49, 0.25, 0.25, 0.125}};
    put_panels("a.obj", PANELS(lid, side));
    accept("uv a.obj");
    put_panels_again("a.obj", PANELS(lid, side));
    assert_int_equal(run("overlap2d uv a.obj --baseline known.jsonl --resolution 8192")->status, 0);
    assert_int_equal(run("overlap2d uv a.obj --baseline known.jsonl --profile bake")->status, 1);
    run("overlap2d uv a.obj --write-baseline known.jsonl --profile bake");
    assert_int_equal(count_lines("uv-overlap"), 2);
    /* The box hardly changes, but the overlap doubles. */
    put_panels("a.obj", PANELS(lid, {"Side", {2, 0, 1, 1}, 0, {0.48, 0.25, 0.25, 0.125}}));
    assert_int_equal(run("overlap2d uv a.obj --baseline known.jsonl")->status, 1);
}

/* Sixty islands in ten stacks, each of a hundredth of the texture. */
TEST(stacks_on_a_palette_may_vary_more) {
    panel swatches[60];
    for (int i = 0; i < 60; i++) {
        swatches[i] = (panel){"Prop", {2 * i, 0, 1, 1}, 0, {0.1 + i % 10 * 0.002, 0.1, 0.1, 0.1}};
    }
    put_panels("a.obj", swatches, COUNT_OF(swatches));
    const char *check = "overlap2d uv a.obj --ignore uv-overlap --fail-on note";
    accept("uv a.obj --ignore uv-overlap");
    /* The stacks cover 0.1 by 0.118. */
    run("sed -i 's/\"area\": [^,]*/\"area\": 0.007/' known.jsonl");
    assert_int_equal(run("%s --baseline known.jsonl", check)->status, 0);
    run("sed -i s/0.007/0.004/ known.jsonl");
    assert_int_equal(run("%s --baseline known.jsonl", check)->status, 1);
}

TEST(padding_that_shrinks_fails) {
    put_panels("a.obj", PANELS(lid, {"Side", {2, 0, 1, 1}, 0, {0.503, 0, 0.25, 0.5}}));
    accept("uv a.obj --padding 8");
    run("overlap2d uv a.obj --write-baseline known.jsonl");
    assert_int_equal(run("overlap2d uv a.obj --padding 8 --baseline known.jsonl")->status, 0);
    put_panels("a.obj", PANELS(lid, {"Side", {2, 0, 1, 1}, 0, {0.501, 0, 0.25, 0.5}}));
    assert_int_equal(run("overlap2d uv a.obj --padding 8 --baseline known.jsonl")->status, 1);
}

/* That file stands for those in users' repositories: never change it. */
TEST(version_1_is_still_read) {
    run("cp \"$PROJECT/tests/cli/baseline_v1.jsonl\" known.jsonl");
    put_panels("a.obj", PANELS(lid, {"Side", {0.5, 0, 1, 1}, 0, {0.25, 0.25, 0.5, 0.125}}));
    put_panels("b.obj", PANELS(lid, {"Side", {2, 0, 1, 1}, 0, {0.501, 0, 0.25, 0.5}}));
    assert_int_equal(run("overlap2d check a.obj --baseline known.jsonl --jsonl")->status, 0);
    assert_json("baseline", "{\"accepted\": 2, \"unmatched\": 0}");
    run("overlap2d check b.obj --profile bake --baseline known.jsonl --jsonl");
    assert_json("baseline", "{\"accepted\": 1, \"unmatched\": 0}");
    run("overlap2d check a.obj --write-baseline known.jsonl");
    assert_int_equal(count_lines("a-later-kind"), 1);
    assert_int_equal(count_lines("overlap2d_baseline"), 1);
}

TEST(a_file_that_is_no_baseline_is_refused_and_left_alone) {
    static const bad_input files[] = {
        {"{\"overlap2d_baseline\": 2}\nanything\n", "line 1: the baseline is of version 2"},
        {"my notes\n", "known.jsonl: line 1: not a baseline"},
        {HEADER "\n<<<<<<< HEAD\n", "line 3: a merge conflict"},
        {HEADER "{\"file\": \"a.obj\", \"kind\n", "line 2: not JSON"},
        {HEADER "[]\n", "line 2: \"file\" must be a string"},
        {HEADER "{\"file\": \"a.obj\", \"kind\": \"zfight\", \"severity\": \"error\", \"meshes\": "
                "[\"\"], \"materials\": [\"\"], \"low\": [0, 0]}\n",
         "line 2: \"low\" must be three numbers"}};
    put_text("a.obj", FIGHTING);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        put_text("known.jsonl", files[i].text);
        assert_refused("overlap2d check a.obj --baseline known.jsonl", files[i].fragment);
        assert_refused("overlap2d check a.obj --write-baseline known.jsonl", files[i].fragment);
        assert_string_equal(run("cat known.jsonl")->out, files[i].text);
    }
    assert_refused("overlap2d check a.obj --baseline absent.jsonl", "absent.jsonl: cannot open");
    assert_refused("overlap2d check a.obj --baseline /dev/null", "the file is empty");
    assert_refused("overlap2d check a.obj --write-baseline absent/known.jsonl", "cannot write");
}

TEST(a_baseline_may_be_saved_again_by_another_program) {
    const char *filters[] = {"tr '\\n' '\\r'", "sed 's/$/\\r/'", "iconv -t UTF-16",
                             "sed 's/: 1}/: 1.0}/; s/\"uv_set\": 0/&.0/'"};
    run("rm -f known.jsonl; cp " DEMO " a.obj; overlap2d check a.obj --write-baseline known.jsonl");
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        const ran *result =
            run("%s <known.jsonl >again.jsonl; overlap2d check a.obj --baseline again.jsonl "
                "--fail-on note",
                filters[i]);
        assert_int_equal(result->status, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepted_findings_are_quiet_and_still_counted),
        cmocka_unit_test(another_export_changes_neither_the_verdict_nor_the_file),
        cmocka_unit_test(a_finding_that_grows_moves_or_spreads_fails),
        cmocka_unit_test(what_is_left_after_a_repair_stays_accepted),
        cmocka_unit_test(findings_that_come_to_touch_stay_accepted),
        cmocka_unit_test(paths_survive_another_folder_and_another_checkout),
        cmocka_unit_test(writing_keeps_what_the_run_did_not_look_at),
        cmocka_unit_test(a_uv_finding_is_known_at_any_resolution_until_it_grows),
        cmocka_unit_test(stacks_on_a_palette_may_vary_more),
        cmocka_unit_test(padding_that_shrinks_fails),
        cmocka_unit_test(version_1_is_still_read),
        cmocka_unit_test(a_file_that_is_no_baseline_is_refused_and_left_alone),
        cmocka_unit_test(a_baseline_may_be_saved_again_by_another_program),
    };
    return RUN_IN_FOLDER(tests);
}
