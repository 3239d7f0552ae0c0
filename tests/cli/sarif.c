/* --sarif, against what the standard and GitHub's code scanning require. */
#include "tests/cli/audit_scenes.h"
#include "tests/formats/gltf_fixture.h"

#include <stdlib.h>
#include <string.h>

#define RESULTS "runs/0/results"
#define NOTICES "runs/0/invocations/0/toolExecutionNotifications"
#define URI "locations/0/physicalLocation/artifactLocation/uri"

static const char *text_at(json_t *root, const char *path) {
    const char *text = json_string_value(json_at(root, path));
    if (!text || !*text) {
        fail_msg("%s has no text", path);
    }
    return text;
}

static size_t count_results(void) {
    assert_true(json_is_array(json_at(output_json(), RESULTS)));
    return json_array_size(json_at(output_json(), RESULTS));
}

TEST(a_log_has_all_that_code_scanning_requires) {
    run("cp " DEMO " room.obj");
    assert_int_equal(run("overlap2d check room.obj --all --sarif -")->status, 1);
    assert_int_equal(count_results(), 6);
    json_t *log = output_json(), *one;
    assert_string_equal(text_at(log, "version"), "2.1.0");
    assert_contains(text_at(log, "$schema"), "sarif-2.1.0");
    assert_string_equal(text_at(log, "runs/0/tool/driver/name"), "overlap2d");
    json_t *rules = json_at(log, "runs/0/tool/driver/rules");
    size_t i;
    json_array_foreach(rules, i, one) {
        text_at(one, "shortDescription/text");
        text_at(one, "fullDescription/text");
        text_at(one, "help/text");
    }
    json_array_foreach(json_at(log, RESULTS), i, one) {
        json_t *rule = json_array_get(rules, (size_t)json_integer_value(json_at(one, "ruleIndex")));
        assert_string_equal(text_at(one, "ruleId"), text_at(rule, "id"));
        assert_string_equal(text_at(one, "level"), i < 3 ? "error" : "note");
        assert_contains(text_at(one, "message/text"), text_at(one, "properties/advice"));
        assert_string_equal(text_at(one, URI), "room.obj");
        text_at(one, "partialFingerprints/primaryLocationLineHash");
        json_t *line = json_at(one, "locations/0/physicalLocation/region/startLine");
        assert_int_equal(json_integer_value(line), 1);
    }
    assert_contains(text_at(log, RESULTS "/0/message/text"), "mesh \"Poster\"");
    assert_json("runs/0/invocations/0/executionSuccessful", "true");
}

TEST(notes_and_accepted_findings_raise_no_alert) {
    run("overlap2d check " DEMO " --sarif -");
    assert_int_equal(count_results(), 3);
    run("overlap2d check " DEMO " --fail-on note --sarif -");
    assert_int_equal(count_results(), 6);
    put_json("rules.json", "{'version':1,'rules':[{'kind':'zfight','accept':true,'why':'bias'}]}");
    run("overlap2d check " DEMO " --config rules.json --sarif -");
    assert_int_equal(count_results(), 2);
    run("overlap2d check " DEMO " --config rules.json --all --sarif -");
    assert_json(RESULTS "/0/suppressions",
                "[{\"kind\": \"external\", \"status\": \"accepted\", \"justification\": "
                "\"accepted by rule 1 of rules.json: bias\"}]");
    assert_json(RESULTS "/1/suppressions", "[]");
    run("cp " DEMO " room.obj; overlap2d check room.obj --write-baseline known.jsonl");
    assert_int_equal(run("overlap2d check room.obj --baseline known.jsonl --sarif -")->status, 0);
    assert_int_equal(count_results(), 0);
}

TEST(a_path_is_a_uri_from_the_working_directory) {
    put_folder("my art");
    put_text("my art/\xc3\xa9 #1%.obj", "o [a](b){0}\n" FIGHTING);
    const char *uri = "\"my%20art/%C3%A9%20%231%25.obj\"";
    run("overlap2d zfight './my art' --sarif -");
    assert_json(RESULTS "/0/" URI, uri);
    assert_contains(text_at(output_json(), RESULTS "/0/message/text"), "\\[a\\](b){{0}}");
    run("overlap2d zfight \"$PWD/my art\" --sarif -");
    assert_json(RESULTS "/0/" URI, uri);
    run("overlap2d zfight " DEMO " --sarif -");
    assert_contains(text_at(output_json(), RESULTS "/0/" URI), "file:///");
}

TEST(a_fault_between_files_is_put_on_the_one_to_mend) {
    put_panels("wall.obj", PANELS({"Wall", .place = {0, 0, 4, 3}}));
    put_panels("poster.obj", PANELS({"Poster", .place = {1, 1, 1, 1}}));
    run("overlap2d zfight --together wall.obj poster.obj --sarif -");
    assert_json(RESULTS "/0/" URI, "\"poster.obj\"");
}

TEST(what_was_not_checked_is_a_notification) {
    put_folder("art");
    put_text("art/a.blend", "");
    put_text("art/b.obj", "f 1 2 3\n");
    put_text("art/c.obj", MAPPED "o UCX_Rock\nf 1 2 3\n");
    put_text("art/d.obj", MAPPED);
    assert_int_equal(run("overlap2d check art --sarif -")->status, 2);
    assert_json("runs/0/invocations/0/executionSuccessful", "false");
    assert_json(NOTICES "/0/level", "\"warning\"");
    assert_json(NOTICES "/1/level", "\"error\"");
    assert_json(NOTICES "/1/" URI, "\"art/b.obj\"");
    assert_contains(text_at(output_json(), NOTICES "/1/message/text"), "line 1: ");
    assert_contains(text_at(output_json(), NOTICES "/2/message/text"), "UCX_Rock");
    assert_json(NOTICES "/3", "absent");
}

static const char *fingerprints(void) {
    return run("{ overlap2d zfight a.obj --sarif - | grep -o 'LineHash\": \"[^\"]*' | sort -u; }")
        ->out;
}

TEST(an_alert_outlasts_a_new_export) {
    const panel panels[] = {{"Wall", .place = {0, 0, 9, 3}},
                            {"Poster", .place = {1, 1, 1, 1}},
                            {"Poster", .place = {4, 1, 2, 1}}};
    put_panels("a.obj", panels, COUNT_OF(panels));
    char *first = strdup(fingerprints());
    assert_contains(first, ":2\n");
    put_panels_again("a.obj", panels, COUNT_OF(panels));
    assert_string_equal(fingerprints(), first);
    put_panels("a.obj", PANELS(panels[0], {"Sign", .place = panels[1].place}));
    assert_lacks(first, fingerprints());
    free(first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_has_all_that_code_scanning_requires),
        cmocka_unit_test(notes_and_accepted_findings_raise_no_alert),
        cmocka_unit_test(a_path_is_a_uri_from_the_working_directory),
        cmocka_unit_test(a_fault_between_files_is_put_on_the_one_to_mend),
        cmocka_unit_test(what_was_not_checked_is_a_notification),
        cmocka_unit_test(an_alert_outlasts_a_new_export),
    };
    return RUN_IN_FOLDER(tests);
}
